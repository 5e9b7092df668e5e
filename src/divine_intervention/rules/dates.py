"""The game's date, and what falls due as it moves."""

from .calendars.calendar import Calendar
from .decision import Decision
from .events import DateSet
from .records import Debt
from .refusals import Next, Refusal
from .state import State
from .structs import replace


def move(decision: Decision, when: str, calendar: Calendar | None) -> list[int]:
    """Gives the open debts whose day was reached. The first date may imply its calendar."""
    from .calendars import known, reading

    state = decision.state
    try:
        calendar = calendar or state.calendar or known.implied(when)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.reason, Next("calendar")) from refusal
    if calendar != state.calendar:
        day = reading.when(calendar, when, None)
        decision.record(DateSet(day, calendar.date(day).text, None, calendar, day - state.day))
        return []
    day = reading.when(calendar, when, state.day)
    left = {debt.id: days_left(state, debt) for debt in state.debts.values()}
    fallen = sorted(id for id, days in left.items() if days and 0 < days <= day - state.day)
    if day != state.day:
        decision.record(
            DateSet(day, calendar.date(day).text, day - state.day, fallen_due=tuple(fallen))
        )
    return fallen


def days_left(state: State, debt: Debt) -> int | None:
    """Of an open debt with a fixed day. Negative when it is overdue."""
    return None if debt.due_day is None or debt.status != "open" else debt.due_day - state.day


def with_deadline(state: State, debt: Debt, due: str) -> Debt:
    """Words that name a day are fixed to it, once the campaign has a date."""
    if state.calendar and due:
        from .calendars import reading

        if (day := reading.due(state.calendar, due, state.day)) is not None:
            return replace(debt, due=due, due_day=day, due_on=state.calendar.date(day).text)
    return replace(debt, due=due, due_day=None, due_on="")
