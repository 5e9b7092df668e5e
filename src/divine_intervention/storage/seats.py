"""The links that let people sit at the web table. Only a token's hash is ever stored."""

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from ..rules import limits, names
from .connection import Connection


class SeatToken(Struct, frozen=True, array_like=True):
    """`character` is the id of the player's character, or 0 for the GM."""

    id: int
    token_hash: str
    character: int
    made: str
    label: str | None = None


class SeatDetails(SeatToken, frozen=True):
    """A seat, with when it was last used and on what."""

    used: str | None = None
    device: str | None = None


class Seating(Struct, frozen=True):
    """The web's seats, and the mark that a Discord link is tied to."""

    seats: tuple[SeatToken, ...] = ()
    mark: str | None = None


def _hashed(token: str) -> str:
    from hashlib import sha256

    return sha256(token.encode(errors="replace")).hexdigest()


def issue(
    store: Connection, character: int, time: str, label: str | None = None
) -> tuple[SeatDetails, str]:
    """A new seat and its token, which cannot be had again."""
    from secrets import token_urlsafe

    token = token_urlsafe(24)
    values = (_hashed(token), character, time, label)
    query = "INSERT INTO seats (token_hash, character, made, label) VALUES (?, ?, ?, ?)"
    return SeatDetails(store.db.execute(query, values).lastrowid or 0, *values), token


def _where(store: Connection, clause: str, *values: object) -> list[SeatToken]:
    rows = store.db.execute(f"SELECT * FROM seats {clause}", values).fetchall()
    return msgspec.convert(rows, list[SeatToken])


def find(store: Connection, tokens: list[str]) -> dict[str, SeatToken]:
    """Those of the tokens that are seats. One query does, however many a stranger sends."""
    by_hash = {_hashed(token): token for token in tokens}
    found = _where(store, f"WHERE token_hash IN ({', '.join('?' for _ in by_hash)})", *by_hash)
    links = {by_hash[seat.token_hash]: seat for seat in found}
    return {token: links[token] for token in tokens if token in links}


def stands(store: Connection, link: SeatToken) -> bool:
    return _where(store, "WHERE id = ?", link.id) == [link]


def details(store: Connection) -> list[SeatDetails]:
    rows = store.db.execute("SELECT * FROM seats ORDER BY id").fetchall()
    return msgspec.convert(rows, list[SeatDetails])


def listed(store: Connection) -> list[SeatToken]:
    return _where(store, "ORDER BY id")


def seating(store: Connection) -> Seating:
    mark = msgspec.convert(store.value("SELECT mark FROM mark"), str | None)
    return Seating(tuple(listed(store)), mark)


def put_back(store: Connection, kept: Seating, revision: int) -> None:
    query = "INSERT INTO seats (id, token_hash, character, made, label) VALUES (?, ?, ?, ?, ?)"
    store.db.executemany(query, map(astuple, kept.seats))
    if kept.mark:
        store.db.execute("INSERT INTO mark VALUES (?)", (kept.mark,))
    store.db.execute("UPDATE seating SET revision = ?", (revision,))


def note_use(store: Connection, link: SeatToken, time: str, device: str | None = None) -> None:
    if device:
        device = names.tidy(device[: limits.NAME])
    query = "UPDATE seats SET used = ?, device = coalesce(?, device) WHERE id = ?"
    store.db.execute(query, (time, device, link.id))


def revoke(store: Connection, link: SeatToken) -> None:
    store.db.execute("DELETE FROM seats WHERE id = ?", (link.id,))
