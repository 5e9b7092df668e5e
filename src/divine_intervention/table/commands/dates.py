"""The game's date."""

from typing import Annotated

from ...rules import dates
from ...rules.calendars import known
from ...rules.calendars.calendar import Calendar, Date
from ...rules.records import Debt
from ...rules.refusals import Refusal
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..text.line import head
from ..views.base import View


class DateView(View, frozen=True):
    """`fallen_due` has the open debts whose day a move reached, and is the GM's."""

    date: Date | None
    fallen_due: list[int] | None


class GameDate(Command, frozen=True):
    """Show the game's date, or move it. A campaign that never sets one sees nothing of it.

    Give a date such as 15 Nuzyael 720, a span such as +3 days or in 2 tendays, or in Hârn the next
    new moon or full moon.
    """

    about = About("date", "The table", "date 15 Nuzyael 720", "anyone")
    when: Annotated[
        str | None,
        Field("phrase", "The new date, or how far to move.", positional=True, gm_only=True),
    ] = None
    calendar: Annotated[
        str | None,
        Field(
            "choice",
            "The calendar, if the date does not show it.",
            choices=known.NAMES,
            gm_only=True,
        ),
    ] = None
    months: Annotated[
        str | None, Field("text", "Or your own months, such as Frost:30, Thaw:28.", gm_only=True)
    ] = None

    @property
    def writes(self) -> bool:
        return self.when is not None

    def run(self, context: Context) -> Reply[DateView]:
        if self.calendar and self.months:
            raise Refusal("invalid", "Name a calendar or list your own months, but not both.")
        if self.when is None and (self.calendar or self.months):
            raise Refusal("invalid", "Give the date in that calendar too.")
        fallen = []
        if self.when is not None:
            fallen = dates.move(context.decision, self.when, self._calendar())
        state, gm = context.state, context.seat.gm
        view = DateView(state.date, fallen if gm else None)
        if state.date is None:
            tips = ["To set one: divine date 15 Nuzyael 720"] if gm else []
            return Reply(view, [head("This campaign has no date.")], tips=tips)
        lines = [] if context.decision.events else [head(f"It is {state.date.text}.")]
        return Reply(view, lines, tips=[_to_settle(state.debts[id]) for id in fallen[:3]])

    def _calendar(self) -> Calendar | None:
        if self.months:
            return known.own(self.months)
        return known.named(self.calendar) if self.calendar else None


def _to_settle(debt: Debt) -> str:
    settle = f"divine debt {debt.id} --settle"
    if debt.kind == "curse":
        return f"To lift it: {settle} fulfilled. To make it last: --due WHEN"
    return f"To settle it: {settle} fulfilled|refused|forgiven. For more time: --due WHEN"
