"""Writing down what happened."""

from .decision import Decision
from .events import Noted
from .records import Prayer


def write(decision: Decision, text: str, prayer: Prayer | None, secret: bool) -> Noted:
    """What came of a secret prayer is secret too."""
    note = Noted(text, None, secret)
    if prayer:
        note = Noted(text, prayer.id, secret or prayer.secret, prayer.who)
    decision.record(note)
    return note
