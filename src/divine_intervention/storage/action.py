"""One entry in the log."""

from msgspec import Struct

from ..rules.events import Event


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`seat` is the id of the player's character, or 0 for the GM.

    An undo `retracts` a `seq`. A redo holds that action's events again, and `redoes` is the undo.
    """

    seq: int
    time: str
    seat: int
    command: str
    events: tuple[Event, ...]
    retracts: int | None = None
    redoes: int | None = None
