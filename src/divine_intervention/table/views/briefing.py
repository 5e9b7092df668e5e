"""What a table needs to hear first after a month away."""

from collections.abc import Iterator

from ...rules import dates
from ...rules.names import listed
from ...rules.state import State
from ..text.line import Line
from .prayers import DebtView

_MOST_DEBTS = 10


def briefing(state: State, owing: list[DebtView]) -> Iterator[Line]:
    """The date, what is overdue or near, who has paid for this encounter, and XP still unpaid.

    `owing` are the open debts, nearest first.
    """
    if date := state.date:
        moon = state.calendar.moon(state.day) if state.calendar else None
        yield Line(f"{date.text}, the {moon} moon" if moon else date.text, label="Today")
    near = [debt for debt in owing if debt.due_in is not None and debt.due_in <= dates.NEAR]
    for debt in near[:_MOST_DEBTS]:
        yield Line(debt.sentence, "bad" if debt.fallen_due else "plain", debt.deadline.capitalize())
    pcs = [character for character in state.roster if not character.npc]
    forfeits = [pc.name for pc in pcs if pc.id in state.forfeits]
    if forfeits and state.options.earns_xp:
        yield Line(f"{listed(forfeits)} will earn no XP for it", label="This encounter")
    if indebted := [pc.name for pc in pcs if pc.id in state.indebted]:
        text = f"until it is ended, another point costs {listed(indebted)} no further debt"
        yield Line(text, label="This encounter")
    if state.options.xp and state.unpaid:
        unpaid = [fight.name or f"encounter {fight.id}" for fight in state.unpaid.values()]
        named = unpaid[::-1][:3]
        if older := len(unpaid) - len(named):
            named.append(f"{older:,} older")
        yield Line(listed(named), label="XP not yet paid")
