"""What the points at a seat could buy, found with the rules' own guards."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import TypeVar

from ....rules import dying
from ....rules.points import balance, invoke, reroll, stabilize, stakes
from ....rules.records import Roll
from ....rules.refusals import Refusal, refusal_of
from ....rules.stamps import stamp
from ....rules.state import Character, State
from ....rules.structs import replace
from ...text import phrases
from ...text import stakes as words
from ...text.audience import Audience
from ..offer import Arguments, Cost, Offer, OfferKind, Withheld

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
        for character in state.roster if state.options.points else ():
            if not audience.seat.acts_for(character):
                continue
            refusal = refusal_of(invoke.require_point, state, character)
            if refusal is None:
                self._payers.append(character)
            elif not character.npc:
                # Most NPCs have no point, and nobody looks for their button.
                self._pointless.append(_withheld("reroll", character, refusal))
        self._lives = [life for life in stakes.lives(state, audience.gm) if life.roll]
        self._dice = {roll.id: _dice(roll, audience) for roll in state.open_rolls}
        pairs = len(self._payers) * sum(map(len, self._dice.values()))
        self._crowded = pairs > _MOST_PAIRS

    @property
    def at_stake(self) -> str:
        """The warning for whatever would close the open rolls."""
        return words.closing(self._lives, self._audience)

    def rerolls(self, roll: Roll) -> Found:
        """Those whom the roll concerns come first."""
        concerned = [who.id for who in (roll.target, roll.roller, *roll.callers) if who]
        vital = any(life.roll == roll for life in self._lives)
        offers = list(self._rerolls(roll)) if self._payers else []
        for payer in sorted(self._payers, key=lambda payer: payer.id not in concerned):
            if self._crowded and not vital and payer.id not in concerned:
                continue
            if barred := self._barred("reroll", reroll.require_allowed, payer, roll):
                yield barred
                continue
            warning = words.before_reroll(payer, roll, self._audience)
            for offer in offers:
                yield self._paid_by(payer, replace(offer, warning=warning))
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
            could_mend = reroll.paper_could_mend(payer, victim, self._audience.gm)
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
        for payer in self._payers:
            if refusal := self._paper_refusal(payer):
                yield _withheld("paper", payer, refusal)
            elif not refusal_of(dying.require_alive, payer):
                yield self._paper_reroll(payer)
            if stabilize.could_be_dying_on_paper(payer):
                yield self._paid_by(payer, self._stabilizing_on_paper(payer))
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
        return replace(offer, arguments=arguments, who=payer.name, cost=cost.text, price=cost)

    def _rerolls(self, roll: Roll) -> Iterator[Offer]:
        title = phrases.roll_title(roll, self._audience)
        at_stake = words.of_reroll(roll, self._audience)
        for face, die in self._dice[roll.id].items():
            yield Offer(
                "reroll",
                "reroll",
                f"Reroll the {face} in {title}" if face else f"Reroll {title}",
                f"Reroll the {face}" if face else "Reroll it",
                {"roll": roll.id, "die": die, "stamp": stamp(self._state, "reroll", roll)},
                roll=roll.id,
                stakes=at_stake,
            )

    def _stabilizing(self, patient: Character) -> Offer:
        name = patient.name
        return Offer(
            "stabilize",
            "stabilize",
            f"Stabilise {name}",
            "Stabilise",
            {"patient": name, "stamp": stamp(self._state, "stabilize", patient)},
            subject=name,
            stakes=f"{name} stops dying. It heals nothing.",
        )

    def _stabilizing_on_paper(self, patient: Character) -> Offer:
        offer = replace(
            self._stabilizing(patient),
            kind="paper_stabilize",
            label=f"Stabilise {patient.name}, dying on paper",
        )
        if patient.vitals.while_down:
            again = f"{patient.name} is already stable. Spend only for a new fall."
            offer = replace(offer, warning=again)
        hp = self._state.game.only_dying_hp
        if hp is None:
            return replace(offer, needs=["at"])
        return replace(offer, arguments=offer.arguments | {"at": hp})

    def _paper_refusal(self, payer: Character) -> Refusal | None:
        return refusal_of(reroll.require_paper_is_an_option, self._state, payer, self._audience.gm)

    def _paper_reroll(self, payer: Character) -> Offer:
        offer = Offer(
            "paper",
            "reroll",
            "Reroll a d20 rolled on paper",
            "Reroll",
            {"paper": True, "stamp": stamp(self._state, "paper")},
            stakes="The new face stands, even if it is worse.",
            warning=self._paper_warning(payer),
        )
        return self._paid_by(payer, offer)

    def _paper_warning(self, payer: Character) -> str:
        """A second paper reroll may well be of the very same die."""
        closes = self.at_stake or words.no_rescue(self._audience)
        callers = (who for roll in self._state.open_rolls if roll.paper for who in roll.callers)
        other = next((who for who in callers if who.id != payer.id), None)
        if other is None:
            return closes
        name = phrases.sentence(self._audience.name(other))
        return f"{name} has just rerolled on paper. Is this another roll? {closes}".strip()


def _dice(roll: Roll, audience: Audience) -> dict[int | None, int]:
    """Which d20 a reroll names for each face, or for None where there is no choice to make."""
    # Unseen dice are all alike, and their number is part of the secret.
    faces = [die.face for die in roll.dice if die.sides == 20] if audience.sees_roll(roll) else []
    return dict(zip(faces, count(1))) if len(faces) > 1 else {None: 1}


def _withheld(kind: OfferKind, payer: Character, refusal: Refusal) -> Withheld:
    return Withheld(kind, payer.name, None, None, refusal.code, refusal.reason)


def price(state: State, payer: Character) -> Cost:
    due = balance.price(state, payer)
    return Cost(1, due, phrases.cost(due), phrases.cost(due, brief=True))
