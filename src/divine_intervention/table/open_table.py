"""One open campaign: its file, its present state, and the links that seat people at it."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Self

from ..rules.dice import Roller
from ..rules.names import same, unknown
from ..rules.refusals import Refusal
from ..rules.state import State
from ..rules.structs import replace
from ..storage import codec, faults, history, seats
from ..storage.history import Present
from ..storage.home import Home
from ..storage.seats import SeatToken
from ..storage.store import Store
from .execution import Clock, local_time, system_roller
from .seats import Seat


class Table:
    """Any thread may use it, beside any number of other processes. `lock` guards `store`."""

    def __init__(
        self, home: Home, name: str, roller: Roller = system_roller, clock: Clock = local_time
    ) -> None:
        self.home = home
        self.store = home.open(name)
        self.lock = threading.RLock()
        self.roller = roller
        self.clock = clock
        self.present: Present | None = None
        # Replies that hold a link's token, which is never written to the file.
        self.secret_replies: dict[tuple[int, str], bytes] = {}

    @property
    def name(self) -> str:
        """As it was when the file was last used: the table follows a rename."""
        return self.store.path.stem

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self.lock:
            self.store.close()

    def head(self) -> int:
        """A number that grows with every change, whichever process makes it. Cheap to ask."""
        with self._locked():
            return self.store.head()

    def state(self) -> State:
        with self.glancing() as state:
            return state

    @contextmanager
    def glancing(self) -> Iterator[State]:
        """The state, for a brief read of `store`. Everyone else waits meanwhile."""
        with self.lock:
            with self.store.reading():
                yield self.catch_up().state
            self._save_checkpoints()

    @contextmanager
    def reading(self) -> Iterator[tuple[Store, State]]:
        """The log and its state, on a connection of their own, so that nobody waits."""
        with self.glancing() as state:
            seen = self.store.seen
        with closing(Store(self.store.path)) as store, store.reading():
            yield store, state if store.seen == seen else history.present(store).state

    def catch_up(self) -> Present:
        """Fold in what other programs have written. It is for use inside a transaction."""
        if self.present is None or self.present.head != self.store.head():
            self.present = history.present(self.store)
        return self.present

    def is_gone(self) -> bool:
        """Whether it was closed, or its file deleted, moved or replaced. It never waits."""
        try:
            with self._locked(wait=False):
                return False
        except Refusal as refusal:
            return refusal.code != "locked"
        except ValueError:
            return True

    def seat_of(self, typed: str, *, exact: bool = False) -> Seat:
        """The seat of a PC's player."""
        character = self.state().character(typed)
        if exact and not same(typed, character.name):
            raise unknown("character", typed, [character.name], "A seat takes the whole name.")
        character.require_player()
        return Seat(character=character.id)

    def links(self, tokens: list[str], *, wait: bool = True) -> dict[str, SeatToken]:
        """The seat that each token opens, if any. An older copy's seats are not to be trusted."""
        with self._locked(wait):
            self.store.recorded()
            return seats.find(self.store, tokens)

    def note_use(self, link: SeatToken, device: str | None = None) -> None:
        """Note for `seats` that a link has been opened, and on what. It never refuses."""
        with self.lock, suppress(Refusal), self.store.writing(wait=False):
            seats.note_use(self.store, link, self.clock().isoformat(timespec="seconds"), device)

    @contextmanager
    def _locked(self, wait: bool = True) -> Iterator[None]:
        if not self.lock.acquire(blocking=wait):
            raise faults.locked(self.store.path)
        try:
            with self.store.reading(wait=wait):
                yield
        finally:
            self.lock.release()

    def _save_checkpoints(self) -> None:
        if self.present and self.present.due and self.store.format == codec.FORMAT:
            due, self.present = self.present.due, replace(self.present, due=())
            # Only a cache, so a full disk or a read-only file must not fail the command.
            with suppress(Refusal), self.store.writing(wait=False):
                history.save(self.store, due)
