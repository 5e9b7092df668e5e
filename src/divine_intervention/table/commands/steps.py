"""What undo and redo would do. It is in no registry, so it is no part of the promise."""

from ..catalog.command import About, Command, Context
from ..catalog.reply import Reply
from ..views.steps import StepsView, steps


class Steps(Command, frozen=True):
    """What undo would take and redo would put back."""

    about = About("steps", "The table", "", writes=False, reads_log=True)

    def run(self, context: Context) -> Reply[StepsView]:
        return Reply(steps(context.store, context.state))
