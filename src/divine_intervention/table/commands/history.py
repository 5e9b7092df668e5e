"""Looking at what has happened."""

from itertools import islice
from typing import Annotated

from ..catalog.command import About, Command, Context
from ..catalog.fields import VIEWER, Field
from ..catalog.reply import Reply
from ..views.history import LogView, entries


class Log(Command, frozen=True):
    """Show recent history, oldest first. What was undone is struck through."""

    about = About("log", "The table", "log --limit 50", "anyone", writes=False, reads_log=True)
    as_: Annotated[str | None, VIEWER] = None
    limit: Annotated[int, Field("number", "How many actions to show.", (1, 1000))] = 20

    def run(self, context: Context) -> Reply[LogView]:
        found = entries(context.store.newest_first(), context.state, context.viewer(self.as_))
        return Reply(LogView(list(islice(found, self.limit))[::-1]))
