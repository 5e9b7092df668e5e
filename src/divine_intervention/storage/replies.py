"""The first reply to each request key, so that a request which comes again is not obeyed twice."""

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from .store import Store

FLEETING_BYTES = 1_000_000
_FORGET_THE_OLDEST = """DELETE FROM replies WHERE rowid IN (
    SELECT rowid FROM (
        SELECT rowid, sum(length(key) + length(reply) + 100) OVER (ORDER BY rowid DESC) AS bytes
        FROM replies WHERE seat = ? AND fleeting
    ) WHERE bytes > ?
)"""


class KeptReply(Struct, frozen=True, array_like=True):
    """`request` is a digest of what was asked. Formats 1 and 2 kept none.

    A reply is `fleeting` if it made no action. Only a seat's latest such replies are kept.
    """

    seat: int
    key: str
    reply: bytes
    request: str | None = None
    fleeting: int = 0


def find(store: Store, seat: int, key: str) -> KeptReply | None:
    found = _where(store, "WHERE seat = ? AND key = ?", seat, key)
    return found[0] if found else None


def listed(store: Store) -> list[KeptReply]:
    return _where(store, "")


def keep(store: Store, reply: KeptReply) -> None:
    store.db.execute("REPLACE INTO replies VALUES (?, ?, ?, ?, ?)", astuple(reply))
    if reply.fleeting:
        store.db.execute(_FORGET_THE_OLDEST, (reply.seat, FLEETING_BYTES))


def _where(store: Store, clause: str, *values: object) -> list[KeptReply]:
    rows = store.db.execute(f"SELECT * FROM replies {clause}", values).fetchall()
    return msgspec.convert(rows, list[KeptReply])
