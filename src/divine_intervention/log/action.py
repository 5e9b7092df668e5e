"""One row of the log."""

import re

import msgspec
from msgspec import Struct

from ..rules.events import Event
from ..rules.refusals import Refusal

FORMAT = 1


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`seat` is the id of the player's character, or 0 for the GM. An undo `retracts` a `seq`."""

    seq: int
    time: str
    seat: int
    command: str
    events: tuple[Event, ...]
    retracts: int | None = None


def require_known_format(name: str, format: int) -> None:
    if format > FORMAT:
        raise Refusal(
            "newer_format",
            f"{name} is in format {format}, and this version reads up to format {FORMAT}. "
            "Upgrade Divine Intervention to open it.",
        )


def unknown_event(name: str, error: msgspec.DecodeError) -> Refusal | None:
    """The refusal to give if decoding failed on an event that this version has never heard of."""
    found = re.fullmatch(r"Invalid value '(.{1,100})' - at `.*\.(event|step)`", str(error))
    if found is None:
        return None
    return Refusal(
        "newer_format",
        f"{name} holds an event called “{found[1]}”, which this version does not know. "
        "Upgrade Divine Intervention to open it.",
    )
