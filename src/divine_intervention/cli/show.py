"""A reply, for people."""

from ..table.catalog.reply import Reply
from ..table.views.base import View
from ..table.views.prayers import PrayedView
from .terminal import say, tell


def reply(shown: Reply[View]) -> None:
    # The Concord's warning bears on how a prayer is judged, so it is read before the dice.
    if isinstance(shown.data, PrayedView):
        _warn(shown)
        _tell(shown)
    else:
        _tell(shown)
        _warn(shown)
    for tip in shown.tips:
        say(tip, "accent")


def _warn(shown: Reply[View]) -> None:
    for warning in shown.warnings:
        say(warning, "warn")


def _tell(shown: Reply[View]) -> None:
    tell(shown.lines)
    # An action is all told in sentences, and need not load the rest.
    if not shown.public:
        _draw(shown.data)


def _draw(view: View) -> None:
    from ..table.views.status import StatusView

    if isinstance(view, StatusView):
        from . import status

        status.draw(view)
    else:
        from . import tables

        tables.draw(view)
