"""A button carries the count that it was made at, so a late or second press finds it moved on."""

from typing import Literal

from .records import Roll
from .refusals import Refusal
from .state import Character, State

Deed = Literal["reroll", "paper", "judge", "stabilize", "bleed", "amend", "end"]

# More than any roll has rerolls, so that no verdict shares a stamp with an unjudged roll.
_VERDICT = 100_000


def stamp(state: State, deed: Deed, subject: Roll | Character | None = None) -> int:
    """Buttons in old Discord messages hold these numbers, so what they count must not change."""
    match deed, subject:
        case "reroll", Roll(callers=callers):
            return len(callers)
        case "judge", Roll(callers=callers, success=success):
            return len(callers) + (0 if success is None else _VERDICT * (1 + success))
        case "stabilize", Character(falls=falls):
            return falls
        case "bleed", Character(checks=checks):
            return checks
        case "amend", Character(trail=trail):
            return sum(moment.in_question for moment in trail)
        case "end", None:
            return state.ids.encounter
        case "paper", None:
            return state.last_d20
    raise TypeError(f"{deed} has no stamp for {subject}")


def require_fresh(
    given: int | None, state: State, deed: Deed, subject: Roll | Character | None = None
) -> None:
    if given is not None and given != stamp(state, deed, subject):
        raise Refusal(
            "stale_roll", "The table has moved on since that button was made. Nothing has changed."
        )
