"""What a table needs to hear first after a month away."""

from collections.abc import Iterator

from ...rules import dates
from ...rules.names import listed
from ...rules.state import State
from ..text.line import Line
from .prayers import DebtView

_MOST_DEBTS = 10


def briefing(state: State, owing: list[DebtView]) -> Iterator[Line]:
    """The date, what is overdue or near, who forfeits, and XP still unpaid.

    `owing` are the open debts, nearest first.
    """
    if date := state.date:
        moon = state.calendar.moon(state.day) if state.calendar else None
        yield Line(f"{date.text}, the {moon} moon" if moon else date.text, label="Today")
    near = [each for each in owing if each.due_in is not None and each.due_in <= dates.NEAR]
    for debt in near[:_MOST_DEBTS]:
        yield Line(debt.sentence, "bad" if debt.fallen_due else "plain", debt.deadline.capitalize())
    if not state.options.earns_xp:
        return
    if forfeits := [
        each.name for each in state.roster if each.id in state.forfeits and not each.npc
    ]:
        yield Line(f"{listed(forfeits)} will earn no XP for it", label="This encounter")
    if state.options.xp and state.unpaid:
        latest = [each.name or f"encounter {each.id}" for each in list(state.unpaid.values())[-3:]]
        older = [f"{len(state.unpaid) - 3:,} older"] * (len(state.unpaid) > 3)
        yield Line(listed([*latest[::-1], *older]), label="XP not yet paid")
