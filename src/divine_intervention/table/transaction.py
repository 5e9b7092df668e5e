"""The one transaction: lock, check the request key, catch up, authorise, decide, append, commit."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Literal, Self, cast

from msgspec import Struct

from ..rules import limits
from ..rules.dice import Roller
from ..rules.events import EncounterEnded
from ..rules.names import harmless, same, unknown
from ..rules.refusals import Refusal
from ..rules.state import State
from ..rules.structs import replace
from ..storage import backups, codec, faults, history, replies, seats
from ..storage.action import Action
from ..storage.history import Present
from ..storage.home import Home
from ..storage.replies import KeptReply
from ..storage.seats import SeatToken
from ..storage.store import Store
from . import access
from .catalog.command import Answering, Command, Context
from .catalog.reply import Repeated, Reply, V_co, repeated
from .execution import Clock, context_for, decide, local_time, system_roller
from .seats import GM, Seat
from .views.base import View

# Kept in place of the reply to a request that was given up.
_VOID = b""


class Watch(Struct, frozen=True):
    """`name` is the campaign's name now, which a rename changes. `version` differs after any write
    by any program, to the seats too.

    Once it is `gone` (deleted or moved) or `replaced` (by anything that lacks what this table has
    seen, or cannot be read), open the name afresh.
    """

    file: Literal["here", "gone", "replaced"]
    name: str
    version: object


class Table:
    """One open campaign. Any thread may use it, beside any number of other processes."""

    def __init__(
        self, home: Home, name: str, roller: Roller = system_roller, clock: Clock = local_time
    ) -> None:
        self.home = home
        self.store = Store(home.path(name))
        self.lock = threading.RLock()
        self._backups = backups.Keeper(self.store)
        self._roller = roller
        self._clock = clock
        self._present: Present | None = None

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
        with self.lock, self.store.reading():
            return self.store.head()

    def seat_of(self, typed: str, *, exact: bool = False) -> Seat:
        """The seat of a PC's player."""
        with self.present() as state:
            character = state.character(typed)
        if exact and not same(typed, character.name):
            raise unknown("character", typed, [character.name], "A seat takes the whole name.")
        character.require_player()
        return Seat(character=character.id)

    def watch(self) -> Watch | None:
        """What has become of the campaign, or None if it is locked. It never waits or refuses."""
        try:
            with self._reading(wait=False):
                return Watch("here", self.name, self.store.seen)
        except Refusal as refusal:
            if refusal.code == "locked":
                return None
            there = os.path.lexists(self.store.path)
            return Watch("replaced" if there else "gone", self.name, None)
        except ValueError:
            # It has been closed.
            return Watch("gone", self.name, None)

    @contextmanager
    def present(self) -> Iterator[State]:
        """The state, for a brief read of `store`. It holds the table's lock."""
        with self.lock:
            with self.store.reading():
                yield self._catch_up().state
            self._save_checkpoints()

    def holder(self, token: str, *, wait: bool = True) -> SeatToken | None:
        """The seat that a link's token opens. An older copy's seats are not to be trusted."""
        with self._reading(wait):
            self.store.recorded()
            return seats.find(self.store, token)

    @contextmanager
    def _reading(self, wait: bool) -> Iterator[None]:
        if not self.lock.acquire(blocking=wait):
            raise faults.locked(self.store.path)
        try:
            with self.store.reading(wait=wait):
                yield
        finally:
            self.lock.release()

    def note_use(self, held: SeatToken, device: str | None = None) -> None:
        """Note for `seats` that a link has been opened, and on what. It never refuses."""
        with self.lock, suppress(Refusal), self.store.writing(wait=False):
            seats.note_use(self.store, held, self._clock().isoformat(timespec="seconds"), device)

    def perform(
        self, command: Answering[V_co], seat: Seat = GM, held: SeatToken | None = None
    ) -> Reply[V_co]:
        """Run a command for a seat, and give its own kind of view."""
        assert isinstance(command, Command)
        return cast(Reply[V_co], self.once(command, seat, None, held))

    def once(
        self, command: Command, seat: Seat, key: str | None, held: SeatToken | None = None
    ) -> Reply[View]:
        """A `key` that this seat has used before gives its first reply again, as `Repeated`.

        The link by which the seat is `held` must still stand when the command takes effect.
        """
        _require_plain(key)
        if not command.writes:
            return self._read(command, seat, held)
        with self.lock:
            return self._write(command, seat, key, held)

    def settle(self, seat: Seat, key: str, held: SeatToken | None = None) -> Reply[Repeated] | None:
        """The reply to a request that made an action. With None it made none, and now never can."""
        _require_plain(key)
        with self.lock, self.store.writing():
            self._require_held(held)
            first = replies.find(self.store, seat.number, key)
            if first is None:
                replies.keep(self.store, KeptReply(seat.number, key, _VOID))
            return repeated(first.reply) if first and first.reply else None

    def _read(self, command: Command, seat: Seat, held: SeatToken | None) -> Reply[View]:
        """It is worked out with the table unlocked, so however long it takes, nobody waits."""
        with self.present() as state:
            warnings, seen = self._warnings(held), self.store.seen
            self._require_held(held)
        if not command.about.reads_log:
            return _warned(self._decide(command, seat, state, None), warnings)
        with closing(Store(self.store.path)) as store, store.reading():
            state = state if store.seen == seen else history.present(store).state
            return _warned(self._decide(command, seat, state, store), warnings)

    def _warnings(self, held: SeatToken | None) -> list[str]:
        """An older copy can still be looked at, but not through its seats, which may be revoked."""
        try:
            self.store.recorded()
        except Refusal as refusal:
            if held or refusal.code != "file_changed":
                raise
            return [refusal.message]
        return []

    def _require_held(self, held: SeatToken | None) -> None:
        if held and not seats.stands(self.store, held):
            raise Refusal("unauthorized", "That link has been revoked. Ask the GM for a new one.")

    def _write(
        self, command: Command, seat: Seat, key: str | None, held: SeatToken | None
    ) -> Reply[View]:
        if self.store.format < codec.FORMAT:
            # A damaged file is refused before its upgrade changes anything.
            with self.store.reading():
                self._catch_up()
        with self.store.writing():
            self._require_held(held)
            first = replies.find(self.store, seat.number, key) if key else None
            if first and first.reply == _VOID:
                raise Refusal(
                    "stale_roll", "That came too late, and was given up. Nothing was done."
                )
            if first:
                return repeated(first.reply)
            present = self._catch_up()
            context = self._context(command, seat, present.state, self.store)
            reply = decide(command, context)
            if action := _action(present.head + 1, command, context):
                self.store.append(action)
                if key:
                    replies.keep(self.store, KeptReply(seat.number, key, reply.stored()))
                if action.retracts is None and action.redoes is None:
                    present = present.after(context.state)
            history.save(self.store, present.due)
            if held:
                seats.note_use(self.store, held, context.time)
        # After an undo or a redo it is left behind the head, and so is folded afresh.
        self._present = replace(present, due=())
        warnings = self.store.warnings
        if action:
            warnings = self._back_up(action, quietly=bool(warnings)) or warnings
        return _warned(reply, warnings if seat.gm else [])

    def _back_up(self, action: Action, quietly: bool) -> list[str]:
        milestone = any(isinstance(event, EncounterEnded) for event in action.events)
        try:
            self._backups.after(action.seq, self._clock(), milestone)
        except Refusal as refusal:
            if not quietly:
                return [faults.not_copied(refusal)]
        return []

    def _decide(
        self, command: Command, seat: Seat, state: State, store: Store | None
    ) -> Reply[View]:
        return decide(command, self._context(command, seat, state, store))

    def _context(self, command: Command, seat: Seat, state: State, store: Store | None) -> Context:
        access.authorise(command, state, seat)
        return context_for(command, state, seat, self.home, store, self._roller, self._clock())

    def _catch_up(self) -> Present:
        if self._present is None or self._present.head != self.store.head():
            self._present = history.present(self.store)
        return self._present

    def _save_checkpoints(self) -> None:
        if self._present and self._present.due and self.store.format == codec.FORMAT:
            due, self._present = self._present.due, replace(self._present, due=())
            # Only a cache, so a full disk or a read-only file must not fail the command.
            with suppress(Refusal), self.store.writing(wait=False):
                history.save(self.store, due)


def _action(seq: int, command: Command, context: Context) -> Action | None:
    if context.redoes:
        undo, taken = context.redoes
        return replace(taken, seq=seq, time=context.time, redoes=undo)
    if events := tuple(context.decision.events):
        name = command.about.name
        return Action(seq, context.time, context.seat.number, name, events, context.retracts)
    return None


def _warned(reply: Reply[View], warnings: list[str]) -> Reply[View]:
    return replace(reply, warnings=[*reply.warnings, *warnings]) if warnings else reply


def _require_plain(key: str | None) -> None:
    if key is not None and not (0 < len(key) <= limits.KEY and harmless(key) == key):
        raise Refusal("invalid", f"A request key is 1 to {limits.KEY} plain characters.")
