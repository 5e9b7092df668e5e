"""The first reply to each request key, so that a request which comes again is not obeyed twice."""

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from .store import Store


class KeptReply(Struct, frozen=True, array_like=True):
    """`request` is a digest of what was asked. Formats 1 and 2 kept none."""

    seat: int
    key: str
    reply: bytes
    request: str | None = None


def find(store: Store, seat: int, key: str) -> KeptReply | None:
    found = _where(store, "WHERE seat = ? AND key = ?", seat, key)
    return found[0] if found else None


def listed(store: Store) -> list[KeptReply]:
    return _where(store, "")


def keep(store: Store, reply: KeptReply) -> None:
    store.db.execute("REPLACE INTO replies VALUES (?, ?, ?, ?)", astuple(reply))


def _where(store: Store, clause: str, *values: object) -> list[KeptReply]:
    rows = store.db.execute(f"SELECT * FROM replies {clause}", values).fetchall()
    return msgspec.convert(rows, list[KeptReply])
