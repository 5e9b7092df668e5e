"""Pleas, which wait for the GM to judge them."""

from .. import limits
from ..decision import Decision
from ..events import Pleaded, PleaDismissed
from ..gods import God
from ..records import Plea
from ..refusals import Next, Refusal
from ..state import Character, State
from . import pantheon


def plead(decision: Decision, caller: Character, god: God, text: str, pledge: str) -> Plea:
    state = decision.state
    if not text:
        raise Refusal("invalid", "A plea needs words. Say what they ask for.")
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
            Next("status"),
        )
    return state.pleas[id]


def addressed(state: State, plea: Plea) -> God:
    """The very god that was pleaded with, never one of a like name in a new pantheon."""
    god = pantheon.of(state).exactly(plea.god)
    if god is None:
        raise Refusal(
            "unknown_god",
            f"{plea.god} has left the pantheon since this plea was made.",
            Next("dismiss", number=plea.id),
        )
    return god


def dismiss(decision: Decision, id: int, withdrawn: bool = False) -> Plea:
    plea = waiting(decision.state, id)
    decision.record(PleaDismissed(plea, withdrawn))
    return plea
