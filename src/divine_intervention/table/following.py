"""Following a campaign, for pages that show it live."""

import time
from contextlib import suppress

from msgspec import Struct

from ..rules.state import State
from ..storage import seats
from ..storage.seats import SeatToken
from .seats import Seat
from .transaction import Table, Watch
from .views.history import Entry
from .views.recent import Recent, recent
from .views.status import StatusView, status
from .views.steps import StepsView, steps

# Some disks keep a file's time too coarsely to show every change, so it is also read this often.
_REREAD = 1.0


class Moment(Struct, frozen=True):
    """The campaign as it once stood, from which any number of seats' pages can be drawn."""

    watch: Watch
    links: frozenset[SeatToken]
    _state: State
    _steps: StepsView
    _recent: Recent

    @property
    def name(self) -> str:
        return self.watch.name

    @property
    def head(self) -> int:
        return self._recent.head

    def status(self, seat: Seat) -> StatusView:
        return status(self._state, seat)

    def log(self, seat: Seat) -> list[Entry]:
        """The latest entries, newest first. All the players have the same."""
        return self._recent.gm if seat.gm else self._recent.players

    def steps(self, seat: Seat) -> StepsView | None:
        return self._steps if seat.gm else None


class _Read(Struct, frozen=True):
    """What was found in the file, just after it had this `stat`."""

    stat: object
    watch: Watch
    good_until: float


class Follower:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._recent = Recent()
        self._read = _Read(None, Watch("here", table.name, None), 0)

    def poll(self) -> Watch:
        """As `Table.watch`, but it spares a file that seems untouched, and so may be late."""
        stat, now = self._stat(), time.monotonic()
        stale = stat != self._read.stat or now >= self._read.good_until
        if stale and (watch := self._table.watch()):
            self._read = _Read(stat, watch, now + _REREAD)
        return self._read.watch

    def moment(self) -> Moment:
        store, stat = self._table.store, self._stat()
        with self._table.present() as state:
            watch = Watch("here", self._table.name, store.seen)
            self._read = _Read(stat, watch, time.monotonic() + _REREAD)
            links, undoing = frozenset(seats.listed(store)), steps(store, state)
            # Last, since a read of the log may let writers in.
            self._recent = recent(store, state, self._recent)
            return Moment(watch, links, state, undoing, self._recent)

    def _stat(self) -> object:
        with suppress(OSError):
            found = self._table.store.path.stat()
            return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        return None
