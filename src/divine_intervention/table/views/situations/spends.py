"""What the points at a seat could buy, found with the rules' own guards."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from ....rules import stamps
from ....rules.points import balance, invoke, paper_rolls, reroll, stabilize, stakes
from ....rules.records import Roll
from ....rules.refusals import Choice, Refusal, refusal_of
from ....rules.state import Character, State
from ....rules.structs import replace
from ...text import phrases
from ...text import stakes as words
from ...text.audience import Audience
from ..offer import Arguments, Offer, OfferKind, PriceView, Withheld

T = TypeVar("T", Roll, Character)
Found = Iterator[Offer | Withheld]

# Past this many pairs of a payer and a die, each is offered only the rolls that concern them,
# and those that a life hangs on.
_MOST_PAIRS = 400

_ALLOW_ALLIES = Offer(
    "allies",
    "set",
    "Let allies help one another",
    "Allow allies",
    {"option": "allies", "value": "on"},
)


class Spends:
    """The GM spends for anyone, and a player for their own character."""

    def __init__(self, audience: Audience) -> None:
        state = audience.state
        self._state, self._audience = state, audience
        self._payers: list[Character] = []
        self._pointless: list[Withheld] = []
        for character in state.roster:
            if not (state.options.points and audience.seat.acts_for(character)):
                continue
            refusal = refusal_of(invoke.require_point, state, character)
            if refusal is None:
                self._payers.append(character)
            elif not character.npc:
                # Most NPCs have no point, and nobody looks for their button.
                self._pointless.append(_withheld("reroll", character, refusal))
        self._lives = [life for life in stakes.lives(state, audience.gm) if life.roll]
        pairs = len(self._payers) * sum(_faces(roll, audience) for roll in state.open_rolls)
        self._crowded = pairs > _MOST_PAIRS

    def rerolls(self, roll: Roll) -> Found:
        """Those whom the roll concerns come first."""
        concerned = [who.id for who in (roll.target, roll.roller, *roll.callers) if who]
        vital = any(life.roll == roll for life in self._lives)
        at_stake = words.of_reroll(roll, self._audience) if self._payers else ""
        for payer in sorted(self._payers, key=lambda payer: payer.id not in concerned):
            if self._crowded and not vital and payer.id not in concerned:
                continue
            if barred := self._barred("reroll", reroll.require_allowed, payer, roll):
                yield barred
                continue
            for offer in self._rerolls(payer, roll):
                yield self._paid_by(payer, replace(offer, stakes=at_stake))
        yield from self._with_no_point(concerned)

    def rescues(self, patient: Character) -> Found:
        for payer in sorted(self._payers, key=lambda payer: payer.id != patient.id):
            barred = self._barred("stabilize", stabilize.require_allowed, payer, patient)
            if barred is None:
                yield self._paid_by(payer, self._stabilizing(patient))
            elif not payer.dead:
                yield barred
        yield from self._with_no_point([patient.id])

    def rerolls_of_harm(self, victim: Character) -> Found:
        """Of the roll on paper that caused their latest harm."""
        for payer in sorted(self._payers, key=lambda payer: payer.id != victim.id):
            could_mend = paper_rolls.could_mend(payer, victim, self._audience.gm)
            if could_mend and not self._paper_refusal(payer):
                paper = self._paper_reroll(payer)
                yield replace(
                    paper,
                    kind="paper_harm",
                    label=f"Reroll the paper roll that harmed {victim.name}",
                    arguments=paper.arguments | {"harmed": victim.name},
                    subject=victim.name,
                    stakes=f"If the result changes, so does {victim.name}’s last harm.",
                )

    def on_paper(self) -> Found:
        """For a roll or a fall that nobody has entered."""
        choices = paper_rolls.harmed_choices(self._state, self._audience.gm)
        needs = ["harmed"] if choices else []
        for payer in self._payers:
            if refusal := self._paper_refusal(payer):
                yield _withheld("paper", payer, refusal)
            elif not payer.dead:
                yield replace(self._paper_reroll(payer), needs=needs, choices=choices)
            yield from self._stabilizing_on_paper(payer)
        yield from self._pointless

    def _with_no_point(self, ids: list[int]) -> list[Withheld]:
        names = [self._state.characters[id].name for id in ids if id in self._state.characters]
        return [barred for barred in self._pointless if barred.who in names]

    def _barred(
        self,
        kind: OfferKind,
        guard: Callable[[State, Character, T], None],
        payer: Character,
        about: T,
    ) -> Withheld | None:
        state = self._state
        refusal = refusal_of(guard, state, payer, about)
        if refusal is None:
            return None
        with_allies = replace(state, options=replace(state.options, allies=True))
        allies_help = self._audience.gm and not refusal_of(guard, with_allies, payer, about)
        return replace(
            _withheld(kind, payer, refusal),
            roll=about.id if isinstance(about, Roll) else None,
            subject=about.name if isinstance(about, Character) else None,
            remedy=_ALLOW_ALLIES if allies_help else None,
        )

    def _paid_by(self, payer: Character, offer: Offer) -> Offer:
        arguments: Arguments = {"who": payer.name, **offer.arguments}
        cost = price(self._state, payer)
        return replace(offer, arguments=arguments, who=payer.name, price=cost)

    def _rerolls(self, payer: Character, roll: Roll) -> Iterator[Offer]:
        """One for each die to choose from, the most helpful first."""
        title = phrases.roll_title(roll, self._audience)
        given: Arguments = {"roll": roll.id, "die": 1, "stamp": stamps.of_reroll(roll)}
        brief = "Reroll it"
        if reroll.is_a_friends(self._state, payer, roll):
            friend = self._audience.name(roll.callers[0])
            title, brief = f"{title} again, after {friend}", f"Reroll it again, after {friend}"
        offer = Offer("reroll", "reroll", f"Reroll {title}", brief, given, roll=roll.id)
        if len(roll.d20s) == 1 or not self._audience.sees_roll(roll):
            yield offer
            return
        for choice in reroll.die_choices(payer, roll):
            label = f"{choice.label} in {title}"
            arguments = given | choice.arguments
            yield replace(offer, label=label, brief=choice.label, arguments=arguments)

    def _stabilizing(self, patient: Character) -> Offer:
        name = patient.name
        return Offer(
            "stabilize",
            "stabilize",
            f"Stabilise {name}",
            "Stabilise",
            {"patient": name, "stamp": stamps.of_fall(patient)},
            subject=name,
            stakes=f"{name} stops dying. It heals nothing.",
        )

    def _stabilizing_on_paper(self, payer: Character) -> Iterator[Offer]:
        if stabilize.could_save_on_paper(self._state, payer, payer):
            own = self._stabilizing(payer)
            yield self._at_their_hp(payer, replace(own, label=f"{own.label}, dying on paper"))
        if friends := self._friends_on_paper(payer):
            offer = Offer(
                "stabilize",
                "stabilize",
                "Stabilise a friend, dying on paper",
                "Stabilise a friend",
                {},
                needs=["patient"],
                choices=[Choice(ally.name, self._stabilizing(ally).arguments) for ally in friends],
                stakes="They stop dying. It heals nothing.",
            )
            yield self._at_their_hp(payer, offer)

    def _friends_on_paper(self, payer: Character) -> list[Character]:
        state = self._state
        if not state.options.allies or len(self._payers) * len(state.characters) > _MOST_PAIRS:
            return []
        others = (other for other in state.roster if other.id != payer.id)
        return [other for other in others if stabilize.could_save_on_paper(state, payer, other)]

    def _at_their_hp(self, payer: Character, offer: Offer) -> Offer:
        """It asks for the hp, unless all who are dying in this game have the same."""
        offer = self._paid_by(payer, replace(offer, kind="paper_stabilize"))
        hp = self._state.game.only_dying_hp
        if hp is None:
            return replace(offer, needs=[*offer.needs, "at"])
        return replace(offer, arguments=offer.arguments | {"at": hp})

    def _paper_refusal(self, payer: Character) -> Refusal | None:
        return refusal_of(paper_rolls.require_an_option, self._state, payer, self._audience.gm)

    def _paper_reroll(self, payer: Character) -> Offer:
        offer = Offer(
            "paper",
            "reroll",
            "Reroll a d20 rolled on paper",
            "Reroll",
            {"paper": True, "stamp": stamps.of_paper(self._state)},
            stakes="The new face stands, even if it is worse.",
        )
        return self._paid_by(payer, offer)


def _faces(roll: Roll, audience: Audience) -> int:
    """How many dice there are to choose from. Unseen dice are all alike."""
    faces = {die.face for die in roll.dice if die.sides == 20}
    return len(faces) if faces and audience.sees_roll(roll) else 1


def _withheld(kind: OfferKind, payer: Character, refusal: Refusal) -> Withheld:
    return Withheld(kind, payer.name, None, None, refusal.code, refusal.reason)


def price(state: State, payer: Character) -> PriceView:
    due = balance.price(state, payer)
    return PriceView(1, due, phrases.cost(due), phrases.cost(due, brief=True))
