"""Looking at the table."""

from typing import Annotated

from ..catalog.command import About, Command, Context
from ..catalog.fields import VIEWER
from ..catalog.reply import Reply
from ..views.status import StatusView, status


class Status(Command, frozen=True):
    """Show the table at a glance: what matters now, the party, the last d20 and what is owed."""

    about = About("status", "The table", "status --as Lars", "anyone", writes=False)
    as_: Annotated[str | None, VIEWER] = None

    def run(self, context: Context) -> Reply[StatusView]:
        return Reply(status(context.state, context.viewer(self.as_)))
