"""A campaign's file, held to what has been acknowledged: a write is kept twice, or refused."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import msgspec

from ..rules.refusals import Refusal
from . import codec, faults, layout, record, renames, schema, seats, witnesses
from .actions import Actions
from .record import Position, Recorded
from .witnesses import Sighting, Sightings


class Store(Actions):
    """Use it inside `reading` or `writing`. It follows a rename, and so its `path` can change.

    After a write, `warnings` has what the GM should be told about its second record.
    `sightings` is what the program remembers of each file, which outlasts this store.
    """

    def __init__(
        self, path: Path, *, wait: bool = True, sightings: Sightings | None = None
    ) -> None:
        super().__init__(path)
        self.warnings: list[str] = []
        # The file must go on holding the last action that was seen in it.
        self.seen: Position | None = None
        self._sightings = {} if sightings is None else sightings
        self._backups_agree = False
        self._writing = False
        self._named = time.time_ns()
        try:
            with self.reading(wait=wait):
                pass
        except BaseException:
            self.close()
            raise

    @property
    def record_path(self) -> Path:
        return layout.record_of(self.path)

    def reading(self, *, wait: bool = True) -> AbstractContextManager[None]:
        return self._checked_transaction(False, wait)

    @contextmanager
    def writing(self, *, wait: bool = True) -> Iterator[None]:
        """All that its body writes is on the disk once that ends, or else none of it."""
        self.warnings = []
        while True:
            with self._checked_transaction(True, wait):
                if self.value("PRAGMA journal_mode") != "wal":
                    recorded = self.recorded()
                    if self.format < codec.FORMAT:
                        schema.upgrade(self.db, self.format)
                        self.format = codec.FORMAT
                    yield
                    self._commit(recorded)
                    return
            self.leave_write_ahead_log(wait)

    def pause(self) -> None:
        if not self._writing:
            super().pause()

    @contextmanager
    def _checked_transaction(self, write: bool, wait: bool) -> Iterator[None]:
        begun = False
        while not begun:
            try:
                with self.transaction(write=write, wait=wait):
                    self._require_seen()
                    begun, self._writing = True, write
                    yield
            except Refusal as refusal:
                if begun or refusal.code != "file_changed" or not self._follow_rename():
                    raise

    def _follow_rename(self) -> bool:
        if rename := renames.following(self.path.parent, self.path.stem, self._named):
            self.path = self.path.with_name(f"{rename.new}{layout.SUFFIX}")
            self._named = rename.when + 1
        return rename is not None

    def _require_seen(self) -> None:
        now, before = self._sighting(), self._sightings.get(self.path)
        if before and witnesses.is_rolled_back(self, now, before):
            witnesses.testify(self, before.at)
        else:
            self._sightings[self.path] = now
        if self.seen and self.seen != now.at and not self.has_reached(self.seen):
            raise faults.replaced(self.path)
        self.seen = now.at

    def _sighting(self) -> Sighting:
        first = self.row(1)
        made = self.value("SELECT made FROM origin") if self.format > 2 else None
        first_checksum = first.checksum if first else 0
        return Sighting(first_checksum, msgspec.convert(made or 0, int), self.position())

    def _commit(self, recorded: Position | None) -> None:
        """To the file, and then to the second record before any other program gets in."""
        now = self._sighting()
        with self.committing():
            self.seen, self._sightings[self.path] = now.at, now
            try:
                self._add_to_record(recorded, now.at)
            except Refusal as refusal:
                if not self.path.exists():
                    raise faults.gone(self.path) from refusal
                self.warnings.append(faults.not_backed_up(refusal))

    def _add_to_record(self, recorded: Position | None, now: Position) -> None:
        with faults.explained(self.record_path):
            if recorded is None:
                name = layout.set_aside(self.record_path.parent)
                self.warnings.append(
                    f"Another campaign was once called {self.path.stem}. It can still be "
                    f"recovered, as “{name}”."
                )
            if recorded != now:
                record.append(self.record_path, self.entries(recorded or record.NOWHERE))

    def recorded(self) -> Position | None:
        """How far the second record has come, or None if it is another campaign's.

        A file that lacks what that or a backup holds is refused.
        """
        recorded = record.position(self.record_path)
        if recorded != self.seen and not self.has_reached(recorded):
            if witnesses.is_anothers_record(self):
                return None
            raise witnesses.verdict(self)
        # Once is enough, since from then on the file is held to what has been seen in it.
        self._backups_agree = self._backups_agree or witnesses.backups_agree(self)
        if not self._backups_agree:
            raise witnesses.verdict(self)
        return recorded

    def entries(self, after: Position = record.NOWHERE) -> Iterator[Recorded]:
        """What a second record that has come that far still lacks."""
        for start in range(after.head, self.head(), 1000):
            query = "SELECT * FROM actions WHERE seq > ? AND seq <= ? ORDER BY seq"
            for columns in self.db.execute(query, (start, start + 1000)).fetchall():
                with suppress(codec.Damaged):
                    row = codec.from_columns(columns)
                    yield Recorded(
                        codec.FORMAT, Position(row.seq, row.checksum, after.revision), row
                    )
        if self.revision() != after.revision:
            yield Recorded(codec.FORMAT, self.position(), seating=seats.seating(self))


class Draft(Store):
    """A campaign that nobody can see yet. It is one transaction, from its making to `finish`."""

    def __init__(self, path: Path) -> None:
        Actions.__init__(self, path)
        self._writing = True
        self._open("mode=rwc")
        schema.upgrade(self.db, 0)
        self.db.execute("INSERT INTO origin VALUES (?)", (time.time_ns(),))

    def _configure(self) -> None:
        # It is thrown away unless it is finished, and put on the disk as it is published.
        self.db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")

    def finish(self) -> None:
        self.db.execute("COMMIT")


class Remains(Store):
    """A file in any condition, to take from it whatever can be had, or to hold its lock."""

    def __init__(self, path: Path) -> None:
        Actions.__init__(self, path)

    def _configure(self) -> None:
        # With this, SQLite reads what there is of a file that has been cut short.
        self.db.execute("PRAGMA writable_schema = ON")

    def _require_ours(self, found: object) -> None:
        pass
