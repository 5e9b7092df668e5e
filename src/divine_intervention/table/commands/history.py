"""Looking at what has happened, and at what is owed."""

from itertools import islice
from typing import Annotated

from ...rules.state import Character, State
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import VIEWER, Field
from ..catalog.reply import Reply
from ..seats import Seat
from ..views import prayers
from ..views.history import LogView, entries
from ..views.prayers import DebtsView


class Log(Command, frozen=True):
    """Show recent history, oldest first. What was undone is struck through."""

    about = About("log", "The table", "log --limit 50", "anyone", writes=False, reads_log=True)
    as_: Annotated[str | None, VIEWER] = None
    limit: Annotated[int, Field("number", "How many actions to show.", (1, 1000))] = 20

    def run(self, context: Context) -> Reply[LogView]:
        found = entries(context.store.newest_first(), context.state, context.viewer(self.as_))
        return Reply(LogView(list(islice(found, self.limit))[::-1]))


class Debts(Command, frozen=True):
    """List what is owed, by whom, since when and by when."""

    about = About("debts", "The table", "debts Davion --all", "anyone", writes=False)
    who: Annotated[str | None, fields.character("Only this character’s.", positional=True)] = None
    all: Annotated[bool, fields.flag("Include those that are settled.")] = False
    as_: Annotated[str | None, VIEWER] = None

    def run(self, context: Context) -> Reply[DebtsView]:
        state, seat = context.state, context.viewer(self.as_)
        debtor = anyone(state, seat, self.who) if self.who else None
        wanted = (
            debt
            for debt in state.debts.values()
            if (self.all or debt.status == "open") and (not debtor or debt.who.id == debtor.id)
        )
        return Reply(DebtsView(prayers.known_debts(state, seat, wanted)))


def anyone(state: State, seat: Seat, typed: str) -> Character:
    """Someone whom the seat knows of, retired or not."""
    known = state if seat.gm else state.as_players_know_it()
    return known.named(typed) or known.character(typed)
