"""Folding the log into the present state, with checkpoints to keep that quick.

Undo takes back only the latest action still standing. So the state after an undo is the state
before the action that it retracts, and all that lies between the two can be skipped unread.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise

import msgspec
from msgspec import Struct

from ..rules import names
from ..rules.evolve import VERSION, evolve
from ..rules.state import State
from . import faults
from .store import Store

EVERY = 100

Checkpoint = tuple[int, State]
# The actions after the first number, up to and with the second.
Span = tuple[int, int]


class Present(Struct, frozen=True):
    state: State
    head: int
    # Actions folded since the latest checkpoint, and checkpoints that are not yet saved.
    since: int = 0
    due: tuple[Checkpoint, ...] = ()

    def after(self, state: State) -> "Present":
        """The present once one more action, which is not an undo, has led to `state`."""
        if self.since + 1 < EVERY:
            return Present(state, self.head + 1, self.since + 1, self.due)
        return Present(state, self.head + 1, 0, (*self.due, (self.head + 1, state)))


def present(store: Store) -> Present:
    head = store.head()
    state, spans = _way_to(store, head, _saved(store))
    due: dict[int, State] = {}
    since = 0
    for seq, state in _fold(store, state, spans):  # noqa: B020
        since += 1
        if since == EVERY:
            due[seq] = state
            due, since = {kept: due[kept] for kept in _worth_keeping(due)}, 0
    return Present(state, head, since, tuple(due.items()))


def _way_to(store: Store, seq: int, saved: list[int]) -> tuple[State, list[Span]]:
    """The nearest sound checkpoint, and the spans that lead from it to action `seq`."""
    query = (
        "SELECT seq, retracts FROM actions NOT INDEXED "
        "WHERE seq > ? AND seq <= ? AND retracts IS NOT NULL ORDER BY seq DESC LIMIT 1"
    )
    spans: list[Span] = []
    while True:
        start = max((at for at in saved if at <= seq), default=0)
        if undo := store.db.execute(query, (start, seq)).fetchone():
            at, retracts = undo
            if not (isinstance(retracts, int) and 1 < retracts < at <= seq):
                raise faults.damaged_action(store.path, at, "makes no sense")
            spans.append((at - 1, seq))
            seq = retracts - 1
        elif not start:
            return State(), [(0, seq), *reversed(spans)]
        elif state := _checkpoint(store, start):
            return state, [(start, seq), *reversed(spans)]
        else:
            saved = [at for at in saved if at != start]


def _fold(store: Store, state: State, spans: Iterable[Span]) -> Iterator[Checkpoint]:
    for span in spans:
        for action in store.between(*span):
            try:
                for event in action.events:
                    state = evolve(state, event)
            except (LookupError, TypeError, ValueError) as error:
                raise faults.damaged_action(store.path, action.seq, "makes no sense") from error
            yield action.seq, state


def _saved(store: Store) -> list[int]:
    rows = store.db.execute("SELECT seq FROM checkpoints WHERE version = ?", (VERSION,)).fetchall()
    return [seq for (seq,) in rows if isinstance(seq, int)]


def _checkpoint(store: Store, seq: int) -> State | None:
    query = "SELECT checksum, CAST(state AS BLOB) FROM checkpoints WHERE seq = ? AND version = ?"
    checksum, data = store.db.execute(query, (seq, VERSION)).fetchone() or (None, None)
    if data is None or checksum != zlib.crc32(data, seq):
        return None
    try:
        return msgspec.msgpack.decode(data, type=State)
    except msgspec.DecodeError:
        return None


def _worth_keeping(seqs: Iterable[int]) -> list[int]:
    """Ever fewer into the past, so that however far an undo goes, one is not much further back."""
    ordered = sorted(seqs)
    by_age = {((ordered[-1] - seq + EVERY - 1) // EVERY).bit_length(): seq for seq in ordered[::-1]}
    return sorted(by_age.values())


def save(store: Store, checkpoints: Iterable[Checkpoint]) -> None:
    for seq, state in checkpoints:
        data = msgspec.msgpack.encode(state)
        store.db.execute("DELETE FROM checkpoints WHERE seq >= ? OR version != ?", (seq, VERSION))
        store.db.execute(
            "INSERT INTO checkpoints VALUES (?, ?, ?, ?)",
            (seq, VERSION, zlib.crc32(data, seq), data),
        )
        saved = _saved(store)
        spare = set(saved) - set(_worth_keeping(saved))
        store.db.executemany("DELETE FROM checkpoints WHERE seq = ?", [(at,) for at in spare])


def verify(store: Store) -> tuple[int, int]:
    """Check the whole file. Counts the checkpoints that agree with a fresh fold, and the rest."""
    if (verdict := store.value("PRAGMA integrity_check(1)")) != "ok":
        raise faults.damaged(store.path, names.tidy(str(verdict)))
    stored = {seq: _checkpoint(store, seq) for seq in _saved(store)}
    state, spans = _way_to(store, store.head(), [])
    agreed = []
    for seq, state in _fold(store, state, spans):  # noqa: B020
        if seq in stored:
            agreed.append(stored[seq] == state)
        if not seq % 1000:
            store.pause()
    # What was undone is no part of the fold, and must be as it was written all the same.
    for (_, after), (last, _) in pairwise(spans):
        for _ in store.between(after, last):
            pass
    return agreed.count(True), agreed.count(False)


def rebuild(store: Store) -> Present:
    store.db.execute("DELETE FROM checkpoints")
    now = present(store)
    save(store, now.due)
    return now
