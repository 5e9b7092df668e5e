"""The parts of the web table."""

from collections.abc import Iterable
from typing import TypeVar

from . import encounters, fight, gods, host, party, prayers, spending

K = TypeVar("K")
V = TypeVar("V")

PARTS = (host.PART, prayers.PART, fight.PART, spending.PART, encounters.PART, gods.PART, party.PART)


def merged(pairs: Iterable[tuple[K, V]]) -> dict[K, V]:
    found: dict[K, V] = {}
    for key, value in pairs:
        assert key not in found, f"Two parts declare {key}."
        found[key] = value
    return found


DIALOGS = merged(
    (name, (f"{part.name}/dialogs/{name}", dialog))
    for part in PARTS
    for name, dialog in part.dialogs.items()
)
DIALOG_FOR_COMMAND = merged(
    (command.about.name, name)
    for name, (_, dialog) in DIALOGS.items()
    for command in dialog.replaces
)
REPLIES = merged(
    (view, f"{part.name}/replies/{name}") for part in PARTS for view, name in part.replies.items()
)
