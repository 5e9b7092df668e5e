"""Following a campaign that any program may write to, for live pages and for Discord."""

import time
from itertools import islice
from pathlib import Path

from msgspec import Struct

from ..rules.state import State
from ..storage import seats
from ..storage.seats import SeatToken
from .open_table import Table
from .seats import GM, ONLOOKER, Seat
from .views.history import Entry, played
from .views.status import StatusView, status
from .views.steps import StepsView, steps

# A disk may keep times too coarsely to show a second change, so the file is read again after
# this many seconds, and then now and then.
_SOON, _NOW_AND_THEN = 2, 60
_GM_ENTRIES, _PLAYER_ENTRIES = 15, 6


class Follower:
    """Says when a campaign's file is worth reading, without opening it."""

    def __init__(self) -> None:
        self._stat: object = None
        self._again = 0.0

    def has_news(self, path: Path) -> bool:
        stat, now = _stat(path), time.monotonic()
        if stat != self._stat:
            self._stat, self._again = stat, now + _SOON
            return True
        if now >= self._again:
            self._again = now + _NOW_AND_THEN
            return True
        return False


def _stat(path: Path) -> object:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Snapshot(Struct, frozen=True):
    """The campaign as it once stood, from which any number of seats' pages can be drawn."""

    name: str
    version: object
    links: frozenset[SeatToken]
    _state: State
    _steps: StepsView
    _gm_log: list[Entry]
    _players_log: list[Entry]

    def status(self, seat: Seat) -> StatusView:
        return status(self._state, seat)

    def log(self, seat: Seat) -> list[Entry]:
        """The latest entries, newest first. All the players have the same."""
        return self._gm_log if seat.gm else self._players_log

    def steps(self, seat: Seat) -> StepsView | None:
        return self._steps if seat.gm else None


def version(table: Table) -> object:
    """It differs after a rename, and after any write by any program, to the seats too."""
    with table.glancing():
        return table.name, table.store.seen


def snapshot(table: Table) -> Snapshot:
    store = table.store
    with table.glancing() as state:
        now, head = (table.name, store.seen), store.head()
        links, undoing = frozenset(seats.listed(store)), steps(store, state)
        # Last, since a read of the log may let writers in.
        gm_log = list(islice(played(store.newest_first(head), state, GM), _GM_ENTRIES))
        told = played(store.newest_first(head), state, ONLOOKER)
        players_log = list(islice(told, _PLAYER_ENTRIES))
    return Snapshot(table.name, now, links, state, undoing, gm_log, players_log)
