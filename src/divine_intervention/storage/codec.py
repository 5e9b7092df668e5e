"""The one way in and out of stored actions, for the file, the second record and the export.

What cannot be read is either `Damaged` or `Newer`. A checksum, or an export's seal, says which.
"""

import zlib
from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from ..rules.events import Event
from ..rules.games import GAMES
from ..rules.structs import replace
from .action import Action

FORMAT = 3
# No checksum is negative, so a row that has this stays damaged.
_SPOILT = -1
_FORMAT_1_COLUMNS = 6
_EVENTS = msgspec.json.Decoder(tuple[Event, ...])


class Damaged(Exception):
    """Not as any version wrote it."""


class Newer(Exception):
    """As a later version wrote it. The argument says what this one does not know."""


class StoredAction(Struct, frozen=True, array_like=True):
    """An action as it is stored: its events are JSON, and `checksum` covers all the rest."""

    seq: int
    time: str
    seat: int
    command: str
    events: str
    retracts: int | None = None
    redoes: int | None = None
    checksum: int = _SPOILT


def to_row(action: Action) -> StoredAction:
    events = msgspec.json.encode(action.events).decode()
    columns = (action.seq, action.time, action.seat, action.command, events)
    return _summed(StoredAction(*columns, action.retracts, action.redoes))


def from_columns(columns: Sequence[object]) -> StoredAction:
    """A row of any format, checked, as a row of the present one."""
    try:
        row = msgspec.convert(columns, StoredAction)
    except msgspec.ValidationError as error:
        raise Damaged from error
    if len(columns) == _FORMAT_1_COLUMNS:
        return _from_format_1(row)
    if row.checksum != _checksum(row):
        raise Damaged
    return row


def from_row(row: StoredAction) -> Action:
    """The row has passed its checksum, so whatever cannot be read is a later version's."""
    try:
        events = _events(row.events)
    except msgspec.DecodeError as error:
        raise Newer(str(error)) from error
    return Action(row.seq, row.time, row.seat, row.command, events, row.retracts, row.redoes)


def from_line(value: object) -> Action:
    """An export's line, parsed. `Newer` holds only if the export's seal then proves right."""
    try:
        action = msgspec.convert(value, Action)
    except msgspec.ValidationError as error:
        # One with a cause is an event that was understood, and found to contradict itself.
        if error.__cause__:
            raise Damaged from error
        raise Newer(str(error)) from error
    _require_known_games(action.events)
    _require_time(action.time)
    return action


def _events(text: str) -> tuple[Event, ...]:
    # Formats have only added to events so far. One that reshapes an event upgrades it here and in
    # `from_line`, never in the stored text, which its checksum holds to.
    events = _EVENTS.decode(text)
    _require_known_games(events)
    return events


def _from_format_1(row: StoredAction) -> StoredAction:
    """It had no checksum. But no later version writes it, so what cannot be read is damage."""
    _require_time(row.time)
    try:
        _events(row.events)
    except (msgspec.DecodeError, Newer) as error:
        raise Damaged from error
    return _summed(row)


def _require_known_games(events: Sequence[Event]) -> None:
    for event in events:
        game = getattr(event, "game", None)
        if game is not None and game not in GAMES:
            raise Newer(f"the game {game}")


def _require_time(text: str) -> None:
    try:
        year = datetime.fromisoformat(text).year
    except ValueError as error:
        raise Damaged from error
    if year == 1:
        raise Damaged


def _summed(row: StoredAction) -> StoredAction:
    return replace(row, checksum=_checksum(row))


def _checksum(row: StoredAction) -> int:
    """CRC-32 finds every change to one byte, or to four in a run."""
    head = f"{row.seq}\n{row.time}\n{row.seat}\n{row.command}\n{row.retracts}\n{row.redoes}\n"
    return zlib.crc32(f"{head}{row.events}".encode())
