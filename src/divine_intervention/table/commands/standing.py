"""A character's past with the gods."""

from typing import Annotated

from ..catalog.command import About, Command, Context
from ..catalog.fields import VIEWER, WHO
from ..catalog.reply import Reply
from ..views import standing
from .lookups import anyone


class Standing(Command, frozen=True):
    """Show a character's past with each god: piety, prayers, debts, relics and points spent."""

    about = About(
        "standing", "The table", "standing Davion", "anyone", writes=False, reads_log=True
    )
    who: Annotated[str, WHO]
    as_: Annotated[str | None, VIEWER] = None

    def run(self, context: Context) -> Reply[standing.StandingView]:
        seat = context.viewer(self.as_)
        pasts = standing.Pasts(context.store.containing(*standing.EVENTS), context.state, seat)
        return Reply(pasts.of(anyone(context.state, seat, self.who)))
