"""A call to a god, and the answer."""

from msgspec import Struct

from .. import debts, limits
from ..decision import Decision
from ..dice import Dice
from ..events import Countered, Pleaded, PleaDismissed, Prayed
from ..gods import God
from ..names import same
from ..records import WORTH, Outcome, Plea, Prayer, Worth
from ..refusals import Refusal
from ..state import Character, State
from ..structs import replace
from . import pantheon

RELIC = 2

CONCORD = (
    "A god acts only when asked.",
    "The gods work mostly through their mortal followers.",
    "A morally opposed god can counter the aid.",
    "Help should pass for luck wherever it can.",
    "No god may strike at or conscript another god’s worshippers directly.",
    "No god ever goes against their own morals.",
)


class Call(Struct, frozen=True):
    god: God
    piety: int = 0
    worth: Worth = "neutral"
    ceremony: int = 0
    relic: bool = False
    amulet: bool = False
    stack_relics: bool = False
    other: int = 0

    def modifiers(self) -> tuple[tuple[str, int], ...]:
        bonuses = {"piety": self.piety, self.worth: WORTH[self.worth], "ceremony": self.ceremony}
        if self.relic and self.amulet and not self.stack_relics:
            bonuses["relic and amulet"] = RELIC
        else:
            bonuses |= {"relic": RELIC * self.relic, "amulet": RELIC * self.amulet}
        bonuses["other"] = self.other
        return tuple((name, bonus) for name, bonus in bonuses.items() if bonus)


def succeeds(call: Call, face: int) -> bool:
    """A natural 1 or 20 means nothing special."""
    modifier = sum(bonus for _, bonus in call.modifiers())
    return call.worth != "forbidden" and face + modifier >= call.god.target


def outcome(god: God, success: bool, second: int) -> Outcome:
    if success:
        return "conditional" if second <= god.conditions else "granted"
    return "retribution" if second <= god.retribution else "unanswered"


def resolve(call: Call, dice: Dice) -> Prayer:
    god = call.god
    first = None if call.worth == "forbidden" else dice.roll(20)
    success = first is not None and succeeds(call, first)
    second = dice.roll(20)
    return Prayer(
        god=god.name,
        outcome=outcome(god, success, second),
        worth=call.worth,
        modifiers=call.modifiers(),
        target=god.target,
        first=first,
        second=second,
        within=god.conditions if success else god.retribution,
    )


def piety(state: State, character: Character, god: God) -> int:
    """A servant gets the piety held for its master, unless it has its own."""
    for each in pantheon.of(state).lineage(god):
        for name, held in character.piety.items():
            if same(name, each.name):
                return held
    return 0


def relics(state: State, character: Character, god: God) -> list[str]:
    """Artifacts that they carry of this god or its master, which the GM may count as a relic."""
    line = [each.name for each in pantheon.of(state).lineage(god)]
    carried = (each for each in state.artifacts.values() if each.bearer == character.id)
    return [each.name for each in carried if any(same(each.god, name) for name in line)]


def pray(
    decision: Decision, caller: Character, prayer: Prayer, plea: Plea | None, spare: bool
) -> Prayer:
    """Record a resolved prayer, and any debt that it brings. A hidden NPC's is secret."""
    prayer = replace(
        prayer,
        id=decision.state.ids.prayer + 1,
        who=caller.who,
        plea=prayer.plea or (plea.text if plea else ""),
        pledge=prayer.pledge or (plea.pledge if plea else ""),
        secret=prayer.secret or caller.hidden,
    )
    prayer = replace(prayer, pledge_waits=bool(prayer.pledge))
    decision.record(Prayed(prayer, plea.id if plea else None))
    if cause := debts.CAUSES.get(prayer.outcome):
        terms = debts.Terms(spare=spare and cause == "retribution")
        debts.incur(
            decision, caller.who, prayer.god, cause, prayer.id, terms=terms, secret=prayer.secret
        )
    return prayer


def concord_warnings(state: State, god: God, against: Character | None) -> list[str]:
    if against is None or against.god is None:
        return []
    gods = pantheon.of(state)
    theirs = gods.exactly(against.god)
    if theirs and gods.lineage(theirs)[-1] == gods.lineage(god)[-1]:
        return []
    return [f"{against.name} worships {against.god}, so any aid from {god.name} must be indirect."]


def plead(decision: Decision, caller: Character, god: God, text: str, pledge: str) -> Plea:
    state = decision.state
    if sum(plea.who.id == caller.id for plea in state.pleas.values()) >= limits.PLEAS_EACH:
        raise Refusal(
            "too_large",
            f"{caller.name} already has {limits.PLEAS_EACH} pleas waiting. Let the GM judge them.",
        )
    plea = Plea(state.ids.plea + 1, caller.who, god.name, text, pledge)
    decision.record(Pleaded(plea))
    return plea


def waiting(state: State, id: int) -> Plea:
    if id not in state.pleas:
        raise Refusal(
            "unknown_request",
            f"No plea {id} is waiting. It may already have been judged.",
            "To see those that are: divine status",
        )
    return state.pleas[id]


def addressed(state: State, plea: Plea) -> God:
    """The very god that was pleaded with, never one of a like name in a new pantheon."""
    god = pantheon.of(state).exactly(plea.god)
    if god is None:
        raise Refusal(
            "unknown_god",
            f"{plea.god} has left the pantheon since this plea was made.",
            f"To set it aside: divine dismiss {plea.id}",
        )
    return god


def dismiss(decision: Decision, id: int, withdrawn: bool = False) -> Plea:
    plea = waiting(decision.state, id)
    decision.record(PleaDismissed(plea, withdrawn))
    return plea


def counter(decision: Decision, id: int, by: God) -> list[str]:
    """Cancel a prayer's aid and its condition. Gives a warning if the gods are not known foes."""
    state = decision.state
    aid = state.aids.get(id)
    if aid is None:
        raise Refusal(
            "unknown_prayer",
            f"No prayer {id} brought any aid to counter.",
            "To find its number: divine log",
        )
    if aid.countered_by:
        raise Refusal("already_countered", f"Prayer {id} has already been countered.")
    if same(aid.god, by.name):
        raise Refusal("invalid", f"The aid came from {by.name}. Name the god who opposes it.")
    decision.record(Countered(id, state.characters[aid.caller].who, aid.god, by.name, aid.secret))
    debts.cancel_for_counter(decision, id)
    gods = pantheon.of(state)
    helper = gods.exactly(aid.god)
    if helper and gods.opposed(helper, by):
        return []
    return [f"{by.name} is not known to oppose {aid.god}. The counter stands on the GM’s word."]
