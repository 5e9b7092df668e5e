"""Asking a god to answer, and paying if they do."""

from msgspec import Struct

from .. import debts
from ..decision import Decision
from ..events import Asked, PointSpent
from ..gods import Pronoun
from ..records import Who
from ..refusals import Next, Refusal
from ..state import Character, State
from . import balance

LEAST_BLUFF = 35
NO_GOD = "the gods"


class Invocation(Struct, frozen=True):
    """How a request came about. `by_gm` is false when a player entered it.

    `pronoun` is their god's, for the telling.
    """

    caller: Character
    favor_roll: int | None = None
    compelled: bool = False
    bluff: int | None = None
    by_gm: bool = True
    pronoun: Pronoun | None = None
    why: str = ""


def require_free_will(state: State, invocation: Invocation) -> None:
    state.require("points")
    if invocation.compelled:
        raise Refusal(
            "compelled",
            f"No magic can make {invocation.caller.name} call on a god. "
            f"Only a Bluff of {LEAST_BLUFF} or more can trick them into it.",
        )
    if invocation.bluff is not None and invocation.bluff < LEAST_BLUFF:
        raise Refusal(
            "bluff_too_low",
            f"A Bluff of {invocation.bluff} does not fool {invocation.caller.name}. "
            f"It takes {LEAST_BLUFF} or more.",
        )


def require_point(state: State, caller: Character) -> None:
    if not balance.points(state, caller):
        raise Refusal(
            "no_points",
            f"{caller.name} has no points left.",
            Next("grant", caller.name),
        )


def allied(state: State, one: Who, other: Who) -> bool:
    return one.id == other.id or (state.options.allies and one.npc == other.npc)


def is_answered(favor: int | None, die: int) -> bool:
    return favor is None or die <= favor


def ask(
    decision: Decision,
    invocation: Invocation,
    *,
    roll: int | None = None,
    patient: Who | None = None,
) -> bool:
    """Make the Favor check, if the caller has a rating. Silence costs nothing."""
    caller = invocation.caller
    die = None
    if caller.favor is not None:
        die = invocation.favor_roll or decision.dice.roll_behind_screen(100)
    answered = die is None or is_answered(caller.favor, die)
    typed = die is not None and invocation.favor_roll is not None
    decision.record(
        Asked(
            caller.who,
            answered,
            caller.god,
            roll,
            patient,
            caller.favor,
            die,
            typed,
            invocation.bluff,
            invocation.pronoun,
            invocation.why,
        )
    )
    return answered


def pay(decision: Decision, caller: Character) -> None:
    """A character's own points go before an artifact's."""
    artifact = None if caller.points else balance.lenders(decision.state, caller)[0].name
    left, cost = balance.points(decision.state, caller) - 1, decision.state.options.cost
    decision.record(PointSpent(caller.who, left, artifact, cost))
    if balance.price(decision.state, caller) == "debt":
        debts.incur(decision, caller.who, caller.god or NO_GOD, "price")
