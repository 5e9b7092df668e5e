"""What a seat may do now, found with the rules' own guards."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import TypeVar

from msgspec import Struct

from ...rules import dying
from ...rules.points import balance, invoke, reroll, stabilize, stakes
from ...rules.records import Roll
from ...rules.refusals import Refusal, refusal_of
from ...rules.stamps import stamp
from ...rules.state import Character, State
from ...rules.structs import replace
from ..seats import Seat
from ..text import phrases
from ..text import stakes as words
from ..text.audience import Audience
from . import gm_offers
from .offer import Arguments, Cost, Offer, OfferKind, Withheld

T = TypeVar("T", Roll, Character)

# Past this many pairs of a payer and a die, each is offered only the rolls that concern them,
# and those that a life hangs on.
_MOST_PAIRS = 400
# Never one press, even with nothing to ask.
_CONFIRMED = ("slay", "paper_stabilize")
_ALLOW_ALLIES = Offer(
    "allies",
    "set",
    "Let allies help one another",
    "Allow allies",
    {"option": "allies", "value": "on"},
)


class Offers(Struct, frozen=True):
    """`ready` can be sent as they are, and `forms` ask for something first."""

    ready: list[Offer]
    forms: list[Offer]
    withheld: list[Withheld]


class Offering:
    """Finds the offers of the GM, or of any number of players, who are all told the same.

    `at_stake` is the warning for whatever would close the open rolls.
    """

    def __init__(self, audience: Audience) -> None:
        self._state, self._audience = audience.state, audience
        self._roster = audience.state.roster
        self._harmed = [each for each in self._roster if each.trail]
        self._choices = {each.id: _choices(each, audience) for each in self._state.open_rolls}
        self._rerolls_of: dict[int, list[Offer]] = {}
        lives = [each for each in stakes.lives(audience.state, audience.gm) if each.roll]
        self.at_stake = words.closing(lives, audience)
        self._vital = {each.roll.id for each in lives if each.roll}
        self._closes = self.at_stake or words.no_rescue(audience)

    def to(self, seat: Seat) -> Offers:
        assert seat.gm == self._audience.gm
        actors = [each for each in self._roster if seat.gm or each.id == seat.character]
        crowded = len(actors) * sum(map(len, self._choices.values())) > _MOST_PAIRS
        found = [each for actor in actors for each in self._for_actor(actor, crowded)]
        found += self._for_gm() if seat.gm else self._withdrawals(seat)
        offers = Offers([], [], [])
        for each in found:
            if isinstance(each, Withheld):
                offers.withheld.append(each)
            elif each.needs or each.kind in _CONFIRMED:
                offers.forms.append(each)
            else:
                offers.ready.append(each)
        return offers

    def _for_actor(self, actor: Character, crowded: bool) -> Iterator[Offer | Withheld]:
        state = self._state
        if state.options.points:
            if refusal := refusal_of(invoke.require_point, state, actor):
                yield from _withheld("reroll", actor, refusal)
            else:
                cost = price(state, actor)
                for each in self._spends(actor, crowded):
                    yield _paid_by(actor, cost, each) if isinstance(each, Offer) else each
        yield from self._while_dying(actor)

    def _for_gm(self) -> Iterator[Offer]:
        state = self._state
        for roll in state.open_rolls:
            yield from gm_offers.verdicts(roll, self._audience)
            yield from gm_offers.harms(state, roll)
        for offer in gm_offers.area(state):
            yield replace(offer, warning=words.already_harmed(state))
        for victim in self._harmed:
            yield from gm_offers.amounts(state, victim)
        yield from gm_offers.for_unmade_gods(state)

    def _withdrawals(self, seat: Seat) -> Iterator[Offer]:
        for plea in self._state.pleas.values():
            if plea.who.id == seat.character:
                label, name = f"Withdraw the plea to {plea.god}", self._state.of(plea.who).name
                yield Offer("withdraw", "withdraw", label, "Withdraw", {"request": plea.id}, name)

    def _spends(self, caller: Character, crowded: bool) -> Iterator[Offer | Withheld]:
        state = self._state
        for roll in state.open_rolls:
            if crowded and not (_concerns(roll, caller) or roll.id in self._vital):
                continue
            if barred := self._barred("reroll", reroll.require_allowed, caller, roll):
                yield barred
                continue
            if roll.id not in self._rerolls_of:
                self._rerolls_of[roll.id] = list(self._rerolls(roll))
            warning = words.before_reroll(caller, roll, self._audience)
            yield from (replace(each, warning=warning) for each in self._rerolls_of[roll.id])
        for patient in self._roster:
            if patient.vitals.sinking and self._audience.sees_sheet(patient.who):
                barred = self._barred("stabilize", stabilize.require_allowed, caller, patient)
                yield barred or self._stabilizing(patient)
        if refusal := refusal_of(
            reroll.require_paper_is_an_option, state, caller, self._audience.gm
        ):
            yield from _withheld("paper", caller, refusal)
        else:
            yield from self._paper_rerolls(caller)
        if stabilize.could_be_dying_on_paper(caller):
            yield self._stabilizing_on_paper(caller)

    def _barred(
        self,
        kind: OfferKind,
        guard: Callable[[State, Character, T], None],
        caller: Character,
        about: T,
    ) -> Withheld | None:
        state = self._state
        refusal = refusal_of(guard, state, caller, about)
        if refusal is None:
            return None
        with_allies = replace(state, options=replace(state.options, allies=True))
        helps = self._audience.gm and not refusal_of(guard, with_allies, caller, about)
        roll = about.id if isinstance(about, Roll) else None
        subject = about.name if isinstance(about, Character) else None
        remedy = _ALLOW_ALLIES if helps else None
        return Withheld(kind, caller.name, roll, subject, refusal.code, refusal.reason, remedy)

    def _rerolls(self, roll: Roll) -> Iterator[Offer]:
        title, fresh = phrases.roll_title(roll, self._audience), stamp(self._state, "reroll", roll)
        stakes = words.of_reroll(roll, self._audience)
        for face, die in self._choices[roll.id].items():
            yield Offer(
                "reroll",
                "reroll",
                f"Reroll the {face} in {title}" if face else f"Reroll {title}",
                f"Reroll the {face}" if face else "Reroll it",
                {"roll": roll.id, "die": die, "stamp": fresh},
                roll=roll.id,
                stakes=stakes,
            )

    def _stabilizing(self, patient: Character) -> Offer:
        name = patient.name
        given: Arguments = {"patient": name, "stamp": stamp(self._state, "stabilize", patient)}
        stakes = f"{name} stops dying. It heals nothing."
        return Offer(
            "stabilize",
            "stabilize",
            f"Stabilise {name}",
            "Stabilise",
            given,
            subject=name,
            stakes=stakes,
        )

    def _stabilizing_on_paper(self, caller: Character) -> Offer:
        offer, at = self._stabilizing(caller), self._state.game.only_dying_hp
        again = f"{caller.name} is already stable. Spend only for a new fall."
        return replace(
            offer,
            kind="paper_stabilize",
            label=f"Stabilise {caller.name}, dying on paper",
            arguments=offer.arguments if at is None else offer.arguments | {"at": at},
            needs=["at"] if at is None else (),
            warning=again * caller.vitals.while_down,
        )

    def _paper_rerolls(self, caller: Character) -> Iterator[Offer]:
        given: Arguments = {"paper": True, "stamp": stamp(self._state, "paper")}
        stakes, warning = "The new face stands, even if it is worse.", self._paper_warning(caller)
        paper = Offer(
            "paper",
            "reroll",
            "Reroll a d20 rolled on paper",
            "Reroll",
            given,
            stakes=stakes,
            warning=warning,
        )
        if not refusal_of(dying.require_alive, caller):
            yield paper
        for victim in self._harmed:
            if reroll.paper_could_mend(caller, victim, self._audience.gm):
                yield replace(
                    paper,
                    kind="paper_harm",
                    label=f"Reroll the paper roll that harmed {victim.name}",
                    arguments=given | {"harmed": victim.name},
                    subject=victim.name,
                    stakes=f"If the result changes, so does {victim.name}’s last harm.",
                )

    def _paper_warning(self, caller: Character) -> str:
        """A second paper reroll may well be of the very same die."""
        callers = (who for roll in self._state.open_rolls if roll.paper for who in roll.callers)
        other = next((self._audience.name(who) for who in callers if who.id != caller.id), None)
        same_die = (
            other and f"{phrases.sentence(other)} has just rerolled on paper. Is this another roll?"
        )
        return " ".join(filter(None, (same_die, self._closes)))

    def _while_dying(self, patient: Character) -> Iterator[Offer]:
        if refusal_of(dying.require_dying, patient):
            return
        state, name, gm = self._state, patient.name, self._audience.gm
        noun = phrases.roll_noun(state.game.check_kind)
        given: Arguments = {"who": name, "stamp": stamp(state, "bleed", patient)}
        check = Offer(
            "bleed",
            "bleed",
            f"Make {name}’s {noun}",
            noun.capitalize(),
            given,
            name,
            None,
            name,
            warning=self.at_stake,
        )
        if not refusal_of(dying.require_aidable, patient):
            yield check
            if gm:
                aid: Arguments = {"who": name, "stamp": stamp(state, "stabilize", patient)}
                yield Offer("aid", "aid", f"Give {name} first aid", "First aid", aid, subject=name)
        elif gm:
            yield replace(
                check, kind="succumb", label=f"Let {name} die", brief="Let them die", who=None
            )


def _choices(roll: Roll, audience: Audience) -> dict[int | None, int]:
    """Which d20 a reroll names for each face, or for None where there is no choice to make."""
    # Unseen dice are all alike, and their number is part of the secret.
    faces = [die.face for die in roll.dice if die.sides == 20] if audience.sees_roll(roll) else []
    return dict(zip(faces, count(1))) if len(faces) > 1 else {None: 1}


def _concerns(roll: Roll, character: Character) -> bool:
    return any(who and who.id == character.id for who in (roll.roller, roll.target))


def _withheld(kind: OfferKind, caller: Character, refusal: Refusal) -> Iterator[Withheld]:
    # Most NPCs have no point, and nobody looks for their button.
    if not caller.npc:
        yield Withheld(kind, caller.name, None, None, refusal.code, refusal.reason)


def _paid_by(caller: Character, cost: Cost, offer: Offer) -> Offer:
    arguments: Arguments = {"who": caller.name, **offer.arguments}
    return replace(offer, arguments=arguments, who=caller.name, cost=cost.text, price=cost)


def price(state: State, caller: Character) -> Cost:
    due = balance.price(state, caller)
    return Cost(1, due, phrases.cost(due), phrases.cost(due, brief=True))
