"""What waits for the GM alone, each with the buttons that settle it."""

from collections.abc import Iterable

from ..table.text.line import Line, head
from ..table.views.situations import Situation
from . import buttons
from .messages import Message
from .session import Session

_MOST_MESSAGES = 5
# Besides questions. The rest are plain from the reply that raised them, and wait in /status.
_TOLD_AT_ONCE = ("pledge", "death", "due", "unpaid", "god")


def messages(raised: Iterable[Situation], session: Session, direct: bool = False) -> list[Message]:
    """One each, so that settling one leaves the others. A `direct` message names the campaign."""
    told = [
        situation for situation in raised if situation.question or situation.kind in _TOLD_AT_ONCE
    ]
    found = []
    for situation in told[:_MOST_MESSAGES]:
        title = f"{session.link.title}: {situation.title}" if direct else situation.title
        lines = [head(title), Line(situation.text)]
        found.append(Message(lines, session.buttons(buttons.of(situation))))
    if more := len(told) - len(found):
        found.append(Message([Line(f"And {more} more, in /status.", "quiet")]))
    return found
