"""A reply, for people."""

from ..table.catalog.reply import Reply
from ..table.views.base import View
from .terminal import say, tell


def reply(shown: Reply[View]) -> None:
    tell(shown.lines)
    # An action is all told in sentences, and need not load the rest.
    if not shown.public:
        _draw(shown.data)
    for warning in shown.warnings:
        say(warning, "warn")
    for tip in shown.tips:
        say(tip, "accent")


def _draw(view: View) -> None:
    from ..table.views.status import StatusView

    if isinstance(view, StatusView):
        from . import status

        status.draw(view)
    else:
        from . import tables

        tables.draw(view)
