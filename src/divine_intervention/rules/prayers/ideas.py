"""Suggestions for the GM. None comes twice while that god has fresh ones, and they use no dice."""

from typing import Literal

from .. import debts
from ..names import same
from ..records import Cause, Debt, DebtKind, Prayer
from ..refusals import Next, Refusal
from ..state import State
from . import pantheon

IdeaKind = Literal["aid", DebtKind]


def for_aid(state: State, prayer: Prayer) -> list[str]:
    if not prayer.aided:
        return []
    if prayer.id is None:
        return draw(state, prayer.god, "aid", _turn(prayer), 2)
    earlier = sum(id < prayer.id and same(aid.god, prayer.god) for id, aid in state.aids.items())
    return draw(state, prayer.god, "aid", earlier, 2)


def for_one_off(state: State, prayer: Prayer) -> list[tuple[DebtKind, str]]:
    """For the debt that a prayer would have brought, had anyone made it."""
    cause = debts.CAUSES.get(prayer.outcome)
    return for_cause(state, prayer.god, cause, _turn(prayer)) if cause else []


def _turn(one_off: Prayer) -> int:
    """Nothing is kept of a one-off prayer, so its ideas turn with its die."""
    return one_off.second - 1


def for_debt(state: State, debt: Debt) -> list[tuple[DebtKind, str]]:
    alike = (other for other in state.debts.values() if _kinds(other.cause) == _kinds(debt.cause))
    earlier = sum(other.id < debt.id and same(other.god, debt.god) for other in alike)
    return for_cause(state, debt.god, debt.cause, earlier)


def take(state: State, debt: Debt, number: int) -> tuple[DebtKind, str]:
    found = for_debt(state, debt)
    if number > len(found):
        raise Refusal("invalid", f"There is no idea {number}.", Next("debt", number=debt.id))
    return found[number - 1]


def for_cause(state: State, god: str, cause: Cause, earlier: int) -> list[tuple[DebtKind, str]]:
    kinds = _kinds(cause)
    return [
        (kind, idea) for kind in kinds for idea in draw(state, god, kind, earlier, 4 // len(kinds))
    ]


def _kinds(cause: Cause) -> tuple[DebtKind, ...]:
    return debts.KINDS["condition" if cause == "vow" else cause]


def draw(state: State, god: str, kind: IdeaKind, earlier: int, count: int) -> list[str]:
    """The next few, after so many `earlier` draws. Once all are used, they begin again."""
    ideas = _pool(state, god, kind)
    turns = range(earlier * count, (earlier + 1) * count)
    return list(dict.fromkeys(ideas[turn % len(ideas)] for turn in turns))


def _pool(state: State, name: str, kind: IdeaKind) -> list[str]:
    gods = pantheon.of(state)
    god = gods.exactly(name)
    if god and (own := getattr(gods.in_full(god).ideas, kind)):
        return list(own)
    from . import domains

    return list(getattr(domains.general(), kind))
