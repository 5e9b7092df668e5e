"""Finding a campaign's actions and seats in its second record, its backups and its file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ..rules.refusals import Refusal
from . import backups, codec, faults, layout, record, replies
from .codec import Row
from .home import Home
from .record import Seating
from .replies import KeptReply
from .store import Remains

# How many unreadable places to step over in one file.
_TRIES = 2000


class Found:
    """`head` is the last action known to have been made, and `sure` that there was no later one."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.head = 0
        self.sure = False
        self.revision = -1
        self.seating: Seating | None = None
        self.replies: list[KeptReply] = []

    def unbroken(self) -> list[Row]:
        end = next(seq for seq in range(1, len(self.rows) + 2) if seq not in self.rows)
        return [self.rows[seq] for seq in range(1, end)]


def gather(home: Home, name: str) -> Found:
    path, found = home.file(name), Found()
    folder = layout.backups_of(path)
    _read_record(found, folder / layout.RECORD)
    made = backups.listed(home.folder, name)
    found.head = max(found.head, made[0].actions if made else 0)
    for backup in made:
        if len(found.unbroken()) >= found.head:
            break
        _add(found, *_rows(backup.path)[:2])
    deleted = home.is_deleted(name)
    rows, head, whole = _rows(folder / layout.DELETED if deleted else path)
    if _add(found, rows, head):
        found.sure |= whole and head == found.head
        _read_the_rest(found, path)
    if deleted:
        found.seating = Seating()
    return found


def _read_record(found: Found, path: Path) -> None:
    for entry in record.entries(path):
        faults.require_known_format(path.parent.name, entry.format)
        found.head, found.sure = max(found.head, entry.at.head), True
        if entry.action:
            found.rows[entry.action.seq] = entry.action
        # Seats that have since changed are not given back, lest one of them was revoked.
        if entry.seating or entry.at.revision > found.revision:
            found.revision, found.seating = entry.at.revision, entry.seating


def _add(found: Found, rows: dict[int, Row], head: int) -> bool:
    """Unless they are another campaign's, or have gone another way."""
    shared = max(rows.keys() & found.rows.keys(), default=None)
    if shared is not None and rows[shared] != found.rows[shared]:
        return False
    found.rows, found.head = rows | found.rows, max(found.head, head)
    return True


def _rows(path: Path) -> tuple[dict[int, Row], int, bool]:
    """A file's sound rows, the last number seen in it, and whether its end was read."""
    rows: dict[int, Row] = {}
    after, head, whole = 0, 0, False
    query = "SELECT * FROM actions WHERE seq > ? ORDER BY seq"
    try:
        with closing(Remains(path)) as file, file.transaction():
            for _ in range(_TRIES):
                try:
                    for columns in file.db.execute(query, (after,)):
                        head += columns[0] == head + 1
                        with suppress(codec.Damaged, codec.Newer):
                            row = codec.from_columns(columns)
                            rows[row.seq], after, head = row, row.seq, max(head, row.seq)
                except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
                    after += 1
                else:
                    whole = after <= head
                    break
    except Refusal as refusal:
        if refusal.code == "locked":
            raise
    return rows, head, whole


def _read_the_rest(found: Found, path: Path) -> None:
    with suppress(Refusal), closing(Remains(path)) as file, file.transaction():
        revision = file.revision()
        if revision > found.revision or (revision == found.revision and not found.seating):
            found.revision, found.seating = revision, file.seating()
        found.replies = replies.listed(file)
