"""The log of actions in a campaign's file."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import astuple

from ..rules.events import Event
from . import codec, faults
from .action import Action
from .codec import StoredAction
from .connection import Connection
from .record import NOWHERE, Position

_PAGE = 500
_SCREEN = 25
_SEARCHED = 2000
# As of the head at which a read began: an undo may come while it has let the file go.
_RETRACTED = "EXISTS (SELECT 1 FROM actions AS u WHERE u.retracts = actions.seq AND u.seq <= ?)"


class Actions(Connection):
    """Each of these is for use inside a transaction.

    Rows are fetched by the page, since a statement that is left unfinished keeps the file locked.
    A long read holds no writer up: the file is let go between pages.
    """

    def head(self) -> int:
        """The number of the latest action. It grows with every change, an undo included."""
        return int(self.value("SELECT max(seq) FROM actions") or 0)

    def revision(self) -> int:
        """How many times its seats have changed."""
        found = self.value("SELECT revision FROM seating") if self.format > 1 else 0
        return msgspec.convert(found, int)

    def position(self) -> Position:
        last = self.row(self.head())
        if last is None:
            raise faults.damaged(self.path, "it holds no campaign")
        return Position(last.seq, last.checksum, self.revision())

    def holds(self, seq: int, checksum: int | None) -> bool:
        """Whether it has that very action, or with no checksum any action of that number."""
        if seq > self.head():
            return False
        row = self.row(seq)
        if row is None:
            raise faults.damaged_action(self.path, seq, "is missing")
        return checksum in (None, row.checksum)

    def has_reached(self, position: Position) -> bool:
        if position == NOWHERE:
            return True
        return self.holds(position.head, position.checksum) and self.revision() >= position.revision

    def append(self, action: Action) -> None:
        self.insert(codec.to_row(action))

    def insert(self, row: StoredAction) -> None:
        self.db.execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(row))

    def row(self, seq: int) -> StoredAction | None:
        columns = self.db.execute("SELECT * FROM actions WHERE seq = ?", (seq,)).fetchone()
        return self._row(columns) if columns else None

    def action(self, seq: int) -> Action:
        return next(self.between(seq - 1, seq))

    def between(self, after: int, last: int) -> Iterator[Action]:
        query = "SELECT * FROM actions WHERE seq > ? AND seq <= ? ORDER BY seq"
        for start in range(after, last, _PAGE):
            end = min(start + _PAGE, last)
            page = iter(self.db.execute(query, (start, end)).fetchall())
            for seq in range(start + 1, end + 1):
                yield self._numbered(seq, next(page, None))

    def oldest_first(self, after: int = 0) -> Iterator[tuple[Action, bool]]:
        """Each action so far, and whether it has been retracted."""
        return self._in_order(range(after + 1, self.head() + 1), _PAGE)

    def newest_first(self, head: int | None = None) -> Iterator[tuple[Action, bool]]:
        return self._in_order(range(head or self.head(), 0, -1), _SCREEN)

    def _in_order(self, seqs: range, page_size: int) -> Iterator[tuple[Action, bool]]:
        query = f"SELECT *, {_RETRACTED} FROM actions WHERE seq BETWEEN ? AND ?"
        for start in range(0, len(seqs), page_size):
            wanted, head = seqs[start : start + page_size], max(seqs[0], seqs[-1])
            page = {row[0]: row for row in self.db.execute(query, (head, min(wanted), max(wanted)))}
            self.pause()
            for seq in wanted:
                *columns, retracted = page.get(seq, (None,))
                yield self._numbered(seq, columns), bool(retracted)

    def containing(self, *kinds: type[Event]) -> Iterator[Action]:
        """The standing actions that hold an event of any of these kinds, oldest first."""
        tags = [f'"event":"{kind.__struct_config__.tag}"' for kind in kinds]
        held = " OR ".join(["instr(events, ?)"] * len(tags)) or "0"
        query = (
            "SELECT * FROM actions WHERE seq > ? AND seq <= ? "
            f"AND ({held}) AND NOT {_RETRACTED} ORDER BY seq"
        )
        head = self.head()
        for start in range(0, head, _SEARCHED):
            values = (start, min(start + _SEARCHED, head), *tags, head)
            page = self.db.execute(query, values).fetchall()
            self.pause()
            yield from (codec.from_row(self._row(columns)) for columns in page)

    def latest_standing(self) -> Action | None:
        """The action that an undo would retract. The campaign's beginning never is."""
        action = self.action(self.head())
        while action.retracts is not None:
            action = self._before(action.retracts, action)
        return action if action.seq > 1 else None

    def latest_undone(self) -> tuple[int, Action] | None:
        """The undo that a redo would reverse, and the action that it took."""
        action = self.action(self.head())
        while action.redoes is not None:
            action = self._before(action.redoes, action)
        return None if action.retracts is None else (action.seq, self.action(action.retracts))

    def is_undone(self, seq: int) -> bool:
        """A redo is a new action, which may have been undone in its turn."""
        while undo := self.value("SELECT seq FROM actions WHERE retracts = ?", seq):
            seq = self.value("SELECT seq FROM actions WHERE seq > ? AND redoes = ?", undo, undo)
            if not seq:
                return True
        return False

    def _before(self, seq: int, pointing: Action) -> Action:
        if not 1 < seq < pointing.seq:
            raise faults.damaged_action(self.path, pointing.seq, "makes no sense")
        return self.action(seq - 1)

    def _numbered(self, seq: int, columns: Sequence[object] | None) -> Action:
        if not columns or columns[0] != seq:
            raise faults.damaged_action(self.path, seq, "is missing")
        return codec.from_row(self._row(columns))

    def _row(self, columns: Sequence[object]) -> StoredAction:
        try:
            return codec.from_columns(columns)
        except codec.Damaged as error:
            why = f"action {columns[0]!r:.20} is not as it was written"
            raise faults.damaged(self.path, why) from error
