"""Finding a campaign's actions and seats in its second record, its backups and its file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from ..rules.refusals import Refusal
from . import codec, faults, layout, record, replies, seats
from .codec import StoredAction
from .home import Home
from .replies import KeptReply
from .seats import Seating
from .store import Remains

# How many unreadable places to step over in one file.
_TRIES = 2000


class Readable(Struct):
    """A file's sound rows, the last number seen in it, and whether its end was read."""

    rows: dict[int, StoredAction] = {}
    head: int = 0
    whole: bool = False


class Found(Struct):
    """`head` is the last action known to have been made, and `sure` that there was no later one.

    It has `diverged` if some file holds other actions under the same numbers.
    """

    rows: dict[int, StoredAction] = {}
    head: int = 0
    sure: bool = False
    diverged: bool = False
    revision: int = -1
    seating: Seating | None = None
    replies: list[KeptReply] = []

    def unbroken(self) -> list[StoredAction]:
        end = next(seq for seq in range(1, len(self.rows) + 2) if seq not in self.rows)
        return [self.rows[seq] for seq in range(1, end)]

    def add(self, rows: dict[int, StoredAction], head: int) -> bool:
        """Unless they are another campaign's, or have gone another way."""
        if any(rows[seq] != self.rows[seq] for seq in rows.keys() & self.rows.keys()):
            self.diverged = True
            return False
        self.rows = rows | self.rows
        if head > self.head:
            self.head, self.sure = head, False
        return True


def file_of(home: Home, name: str) -> Path:
    """A campaign's file, which lies among its backups once it has been deleted."""
    path = home.file(name)
    return layout.folder_of(path) / layout.DELETED if home.is_deleted(name) else path


def gather(home: Home, name: str) -> Found:
    path = home.file(name)
    found = _from_record(layout.record_of(path))
    had = len(found.unbroken())
    for backup in layout.backups_of(path):
        if backup.actions > had:
            found.add(read(backup.path).rows, backup.actions)
            had = len(found.unbroken())
        elif backup.checksum not in (None, found.rows[backup.actions].checksum):
            found.diverged = True
    # The record is from elsewhere if it differs from a backup, or from what a program here saw.
    last = record.position(layout.record_of(path))
    overwritten = last.head in found.rows and found.rows[last.head].checksum != last.checksum
    foreign = found.diverged or overwritten
    file = read(file_of(home, name))
    if found.add(file.rows, file.head):
        found.sure = found.sure or (file.whole and file.head == found.head)
        _read_the_rest(found, path)
    found.sure = found.sure and not overwritten
    # Where the latest changes made here are unknown, so is whether a seat has been revoked since.
    if home.is_deleted(name) or foreign or (not found.sure and file.head < found.head):
        found.seating = None
    return found


def _from_record(path: Path) -> Found:
    found = Found()
    for entry in record.entries(path):
        faults.require_known_format(path.parent.name, entry.format)
        found.head, found.sure = max(found.head, entry.at.head), True
        if entry.action:
            found.rows[entry.action.seq] = entry.action
        # Seats that have since changed are not given back, lest one of them was revoked.
        if entry.seating or entry.at.revision > found.revision:
            found.revision, found.seating = entry.at.revision, entry.seating
    return found


def read(path: Path) -> Readable:
    """Whatever can be had from a file in any condition."""
    found, after = Readable(), 0
    query = "SELECT * FROM actions WHERE seq > ? ORDER BY seq"
    try:
        with closing(Remains(path)) as file, file.transaction():
            for _ in range(_TRIES):
                try:
                    for columns in file.db.execute(query, (after,)):
                        if columns[0] == found.head + 1:
                            found.head += 1
                        with suppress(codec.Damaged):
                            row = codec.from_columns(columns)
                            found.rows[row.seq] = row
                            after, found.head = row.seq, max(found.head, row.seq)
                except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
                    after += 1
                else:
                    found.whole = after <= found.head
                    break
    except Refusal as refusal:
        if refusal.code == "locked":
            raise
    return found


def _read_the_rest(found: Found, path: Path) -> None:
    with suppress(Refusal), closing(Remains(path)) as file, file.transaction():
        revision = file.revision()
        if revision > found.revision or (revision == found.revision and not found.seating):
            found.revision, found.seating = revision, seats.seating(file)
        found.replies = replies.listed(file)
