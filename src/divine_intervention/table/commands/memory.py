"""The game's date, notes of what happened, and each character's standing with the gods."""

from itertools import chain
from typing import Annotated

from ...rules import dates, notes
from ...rules.calendars import known
from ...rules.calendars.calendar import Date
from ...rules.events import Prayed
from ...rules.records import Prayer
from ...rules.refusals import Refusal
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import ID, VIEWER, WHO, Field
from ..catalog.reply import Reply
from ..text.line import head
from ..views import prayers, standing
from ..views.base import View
from ..views.offer import Offer
from ..views.reminders import Reminder, due
from .history import anyone


class DateView(View, frozen=True):
    """`fallen_due` has the open debts whose day a move reached, and is the GM's.

    `reminders` has each of them with its own offers, and `offers` has all of those together.
    """

    date: Date | None
    fallen_due: list[int] | None
    offers: list[Offer]
    reminders: list[Reminder]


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
        calendar = (
            known.own(self.months)
            if self.months
            else known.named(self.calendar)
            if self.calendar
            else None
        )
        fallen = [] if self.when is None else dates.move(context.decision, self.when, calendar)
        state, gm = context.state, context.seat.gm
        owed = [due(state, prayers.debt(state, state.debts[id], context.seat)) for id in fallen]
        offers = [offer for each in owed for offer in each.offers]
        view = DateView(state.date, fallen if gm else None, offers, owed)
        if state.date is None:
            return Reply(
                view,
                [head("This campaign has no date.")],
                tips=["To set one: divine date 15 Nuzyael 720"] * gm,
            )
        lines = [] if context.decision.events else [head(f"It is {state.date.text}.")]
        tips = [
            f"To settle it: divine debt {id} --settle fulfilled|refused|forgiven, or --due WHEN"
            for id in fallen[:1]
        ]
        return Reply(view, lines, tips=tips)


def past_prayer(context: Context, id: int) -> Prayer:
    latest = (each.last_prayer for each in context.state.characters.values())
    events = (event for action in context.store.containing(Prayed) for event in action.events)
    for prayer in chain(latest, (event.prayer for event in events if isinstance(event, Prayed))):
        if prayer and prayer.id == id:
            return prayer
    raise Refusal("unknown_prayer", f"There is no prayer {id}.", "To find its number: divine log")


class NoteView(View, frozen=True):
    note: str
    prayer: int | None
    secret: bool


class Note(Command, frozen=True):
    """Write down what happened, for the log and the chronicle."""

    about = About("note", "The table", 'note "The bandits are hanged." --prayer 5')
    text: Annotated[str, Field("text", "What happened.", positional=True)]
    prayer: Annotated[
        int | None, Field("number", "The prayer that it came of.", ID, feature="prayers")
    ] = None
    secret: Annotated[bool, fields.flag("Only the GM may read it.")] = False

    def run(self, context: Context) -> Reply[NoteView]:
        if not self.text:
            raise Refusal("invalid", "A note needs words. Say what happened.")
        prayer = past_prayer(context, self.prayer) if self.prayer else None
        note = notes.write(context.decision, self.text, prayer, self.secret)
        return Reply(NoteView(self.text, self.prayer, note.secret))


class Standing(Command, frozen=True):
    """Show a character's past with each god: piety, prayers, debts, relics and reasons."""

    about = About(
        "standing", "The table", "standing Davion", "anyone", writes=False, reads_log=True
    )
    who: Annotated[str, WHO]
    as_: Annotated[str | None, VIEWER] = None

    def run(self, context: Context) -> Reply[standing.StandingView]:
        seat = context.viewer(self.as_)
        pasts = standing.Pasts(context.store.containing(*standing.EVENTS), context.state, seat)
        return Reply(pasts.of(anyone(context.state, seat, self.who)))
