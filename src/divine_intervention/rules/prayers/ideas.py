"""Suggestions for the GM. They turn with the prayer's or debt's number, and use no dice."""

from ..records import Cause, DebtKind
from ..state import State
from . import debts, pantheon


def for_aid(state: State, god: str, number: int) -> list[str]:
    return _draw(state, god, "aid", number, 2)


def for_debt(state: State, god: str, cause: Cause, number: int) -> list[tuple[DebtKind, str]]:
    kinds = debts.KINDS[cause]
    each = 4 // len(kinds)
    return [(kind, idea) for kind in kinds for idea in _draw(state, god, kind, number, each)]


def _draw(state: State, name: str, kind: str, number: int, count: int) -> list[str]:
    gods = pantheon.of(state)
    god = gods.exactly(name)
    ideas = (
        [idea for each in gods.lineage(god) for idea in getattr(each.ideas, kind)] if god else []
    )
    first = (number - 1) * count
    return [ideas[(first + step) % len(ideas)] for step in range(min(count, len(ideas)))]
