"""Transactions on whichever file lies at a campaign's path now.

The file keeps a rollback journal, not a write-ahead log. So it is whole after every commit, however
it is then moved or copied.
"""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..rules.refusals import Refusal
from . import codec, disk, faults, schema


class _Stat(Struct, frozen=True):
    file: tuple[Path, int, int]
    contents: tuple[int, int]
    mode: int


def _stat(path: Path) -> _Stat:
    try:
        found = path.stat()
    except FileNotFoundError as error:
        raise faults.gone(path) from error
    # Windows may set the time late, as the last writer closes the file.
    written = 0 if disk.WINDOWS else found.st_mtime_ns
    return _Stat((path, found.st_dev, found.st_ino), (found.st_size, written), found.st_mode)


class Connection:
    """For one thread at a time. `db` is there only inside a transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.format = codec.FORMAT
        self.writable = False
        self._db: sqlite3.Connection | None = None
        self._stat: _Stat | None = None
        self._patience = 0.0
        self._closed = False

    @property
    def db(self) -> sqlite3.Connection:
        assert self._db is not None
        return self._db

    def value(self, query: str, *values: object) -> Any:
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def close(self) -> None:
        self._closed = True
        self._disconnect()

    @contextmanager
    def transaction(self, *, write: bool = False, wait: bool = True) -> Iterator[None]:
        """It is rolled back, unless its body calls `committing`."""
        if self._closed:
            raise ValueError(f"{self.path.name} has been closed.")
        with faults.explained(self.path):
            try:
                self._patience = disk.PATIENCE if wait else 0
                self._begin(write)
                yield
            finally:
                if self._db and self._db.in_transaction:
                    self._db.execute("ROLLBACK")
                # An open file cannot be moved on Windows. Format 1 cannot leave its write-ahead
                # log while it is open, and a read-only file may become writable.
                if disk.WINDOWS or not self.writable or self.format == 1:
                    self._disconnect()

    @contextmanager
    def committing(self) -> Iterator[None]:
        """Commit, and keep every other program out until the body ends."""
        before, now = self._stat, _stat(self.path)
        if before is None or (before.file, before.contents) != (now.file, now.contents):
            raise faults.replaced(self.path)
        try:
            self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
            self.db.execute("COMMIT")
            yield
        except BaseException:
            self._disconnect()
            raise
        self._let_others_in()

    def _let_others_in(self) -> None:
        try:
            self._stat = _stat(self.path)
            # The lock goes, and the spent journal with it, as the next write transaction ends.
            self.db.executescript("PRAGMA locking_mode = NORMAL; BEGIN IMMEDIATE; ROLLBACK")
        except (Refusal, OSError, sqlite3.Error):
            self._disconnect()

    def pause(self) -> None:
        """Let a waiting writer in, in the midst of a long read."""
        self.db.execute("ROLLBACK")
        self._wait_for_locks(self._patience)
        self.db.execute("BEGIN")

    def leave_write_ahead_log(self, wait: bool) -> None:
        """SQLite allows it only while no other connection is open, and does not wait for that."""
        deadline = time.monotonic() + (disk.PATIENCE if wait else 0)
        while True:
            try:
                with self.transaction(wait=wait):
                    self.db.execute("ROLLBACK")
                    self._wait_for_locks(self._patience)
                    if self.value("PRAGMA journal_mode = DELETE") != "delete":
                        raise faults.locked(self.path)
                return
            except Refusal as refusal:
                self._disconnect()
                if refusal.code == "file_changed":
                    # The next transaction follows it, or refuses.
                    return
                if refusal.code != "locked" or time.monotonic() > deadline:
                    raise
            time.sleep(0.01 + os.urandom(1)[0] / 10_000)

    def _begin(self, write: bool) -> None:
        """The waiting is ours. SQLite would wait on for a file that had since been moved."""
        deadline, nap = time.monotonic() + self._patience, 0.0005
        while True:
            try:
                if self._lock(write):
                    break
            except sqlite3.OperationalError as error:
                busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() >= deadline:
                    raise
                if self._db and self._db.in_transaction:
                    self._db.execute("ROLLBACK")
                nap = min(2 * nap, 0.01)
                time.sleep(nap)
        if write:
            # A commit has to wait for readers.
            self._wait_for_locks(self._patience)

    def _wait_for_locks(self, seconds: float) -> None:
        self.db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    def _lock(self, write: bool) -> bool:
        """False if another file took this one's place meanwhile."""
        found = _stat(self.path)
        if self._db is None or found != self._stat:
            # SQLite's cache of pages would not notice every kind of copy laid over the file.
            try:
                self._connect()
            except (OSError, sqlite3.Error):
                self._disconnect()
                # That it has gone is the better reason.
                _stat(self.path)
                raise
            self._stat = found
        if write and not self.writable:
            raise faults.read_only(self.path)
        self._wait_for_locks(0)
        self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        # A read takes its lock only as it first looks in the file.
        format = self.value("PRAGMA user_version")
        self._stat = _stat(self.path)
        if self._stat.file != found.file:
            self._disconnect()
            return False
        self.format = format
        self._require_ours(self._stat)
        return True

    def _connect(self) -> None:
        self.writable = disk.may_write(self.path) and disk.may_write(self.path.parent)
        if self.writable or Path(f"{self.path}-wal").exists():
            self._open("mode=rw" if self.writable else "mode=ro")
        else:
            # Any other way of reading format 1 makes files beside it, or fails for want of them.
            self._open("immutable=1")
            if self.value("PRAGMA user_version") > 1:
                self._open("mode=ro")

    def _open(self, mode: str) -> None:
        self._disconnect()
        # SQLite takes no host in a URI, so a Windows share's goes in the path.
        uri = re.sub("^file://(?!/)", "file:////", self.path.absolute().as_uri())
        self._db = sqlite3.connect(
            f"{uri}?{mode}",
            uri=True,
            timeout=0,
            isolation_level=None,
            check_same_thread=False,
        )
        self._configure()

    def _configure(self) -> None:
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("PRAGMA fullfsync = ON")
        # Nothing of ours touches the file before the commit, so any change is someone else's.
        self.db.execute("PRAGMA cache_spill = OFF")

    def _require_ours(self, found: _Stat) -> None:
        if self.value("PRAGMA application_id") != schema.APPLICATION_ID or self.format < 1:
            raise faults.foreign(self.path)
        faults.require_known_format(self.path.name, self.format)
        # SQLite notices missing pages, but reads the lost end of the last one as zeroes.
        if found.contents[0] % self.value("PRAGMA page_size"):
            raise faults.damaged(self.path, "it has been cut short")

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
