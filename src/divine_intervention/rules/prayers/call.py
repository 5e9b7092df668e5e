"""A call to a god, and the answer."""

from msgspec import Struct

from .. import debts
from ..decision import Decision
from ..dice import Dice
from ..events import Countered, Prayed
from ..gods import God
from ..names import same
from ..records import WORTH, Debt, Outcome, Prayer, Worth
from ..refusals import Next, Refusal
from ..state import Character, State
from ..structs import replace
from . import pantheon, pleas
from .modifiers import Values, bonuses

CONCORD = (
    "A god acts only when asked.",
    "The gods work mostly through their mortal followers.",
    "A morally opposed god can counter the aid.",
    "Help should pass for luck wherever it can.",
    "No god may strike at or conscript another god’s worshippers directly.",
    "No god ever goes against their own morals.",
)


class Call(Struct, frozen=True):
    """All that decides the chances. `bonuses` are by name, and leave out that for its worth."""

    god: God
    worth: Worth = "neutral"
    bonuses: dict[str, int] = {}

    @property
    def modifiers(self) -> tuple[tuple[str, int], ...]:
        named = {self.worth: WORTH[self.worth], **self.bonuses}
        return tuple((name, bonus) for name, bonus in named.items() if bonus)


class Petition(Struct, frozen=True):
    """A prayer as the GM puts it: by a `caller` or nobody `to` a god, or else a waiting `plea`."""

    caller: Character | None = None
    to: str | None = None
    plea: int | None = None
    words: str = ""
    pledge: str = ""
    on_behalf: str = ""
    against: Character | None = None
    worth: Worth = "neutral"
    modifiers: Values = {}
    why: str = ""
    secret: bool = False
    spare: bool = False


class Answer(Struct, frozen=True):
    prayer: Prayer
    debt: Debt | None
    warnings: list[str]


def succeeds(call: Call, face: int) -> bool:
    """A natural 1 or 20 means nothing special."""
    modifier = sum(bonus for _, bonus in call.modifiers)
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
        modifiers=call.modifiers,
        target=god.target,
        first=first,
        second=second,
        within=god.conditions if success else god.retribution,
    )


def pray(decision: Decision, petition: Petition) -> Answer:
    """Roll a prayer, and record it with any debt that it brings. Nobody's prayer is not kept."""
    state = decision.state
    state.require("prayers")
    petition, god = _addressed(state, petition)
    caller, against = petition.caller, petition.against
    call = Call(god, petition.worth, bonuses(state, caller, god, petition.modifiers))
    prayer = replace(
        resolve(call, decision.dice),
        plea=petition.words,
        pledge=petition.pledge,
        pledge_waits=bool(petition.pledge),
        on_behalf=petition.on_behalf,
        why=petition.why,
        against=against.who if against else None,
        secret=petition.secret,
    )
    warnings = concord_warnings(state, god, against)
    if caller is None:
        return Answer(prayer, None, warnings)
    secret = petition.secret or caller.hidden
    prayer = replace(prayer, id=state.ids.prayer + 1, who=caller.who, secret=secret)
    decision.record(Prayed(prayer, petition.plea))
    debt = None
    if cause := debts.CAUSES.get(prayer.outcome):
        terms = debts.Terms(spare=petition.spare and cause == "retribution")
        debt = debts.incur(
            decision, caller.who, god.name, cause, prayer.id, terms=terms, secret=secret
        )
    return Answer(prayer, debt, warnings)


def _addressed(state: State, petition: Petition) -> tuple[Petition, God]:
    """A waiting plea says who prays, to whom, and in what words."""
    if petition.plea is None:
        return petition, pantheon.called_on(state, petition.to, petition.caller)
    plea = pleas.waiting(state, petition.plea)
    pleader = state.of(plea.who)
    if petition.caller and petition.caller.id != pleader.id:
        raise Refusal("invalid", f"Plea {plea.id} is {pleader.name}’s. Leave out the name.")
    words, pledge = petition.words or plea.text, petition.pledge or plea.pledge
    god = pleas.addressed(state, plea)
    return replace(petition, caller=pleader, words=words, pledge=pledge), god


def concord_warnings(state: State, god: God, against: Character | None) -> list[str]:
    if against is None or against.god is None:
        return []
    gods = pantheon.of(state)
    theirs = gods.exactly(against.god)
    if theirs and gods.lineage(theirs)[-1] == gods.lineage(god)[-1]:
        return []
    return [f"{against.name} worships {against.god}, so any aid from {god.name} must be indirect."]


def counter(decision: Decision, id: int, by: God) -> list[str]:
    """Cancel a prayer's aid and its condition. Gives a warning if the gods are not known foes."""
    state = decision.state
    aid = state.aids.get(id)
    if aid is None:
        raise Refusal(
            "unknown_prayer",
            f"No prayer {id} brought any aid to counter.",
            Next("log"),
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
