"""The links that let people sit at the web table. Only a token's hash is ever stored."""

import msgspec
from msgspec import Struct

from ..rules import limits, names
from .store import Store


class SeatToken(Struct, frozen=True):
    """`character` is the id of the player's character, or 0 for the GM."""

    id: int
    character: int
    made: str
    token_hash: str


class SeatDetails(Struct, frozen=True, array_like=True):
    """A seat, with what tells it from the same character's others."""

    id: int
    token_hash: str
    character: int
    made: str
    label: str | None = None
    used: str | None = None
    device: str | None = None

    @property
    def link(self) -> SeatToken:
        return SeatToken(self.id, self.character, self.made, self.token_hash)


def _hashed(token: str) -> str:
    from hashlib import sha256

    return sha256(token.encode(errors="replace")).hexdigest()


def issue(
    store: Store, character: int, time: str, label: str | None = None
) -> tuple[SeatDetails, str]:
    """A new seat and its token, which cannot be had again."""
    from secrets import token_urlsafe

    token = token_urlsafe(24)
    values = (_hashed(token), character, time, label)
    query = "INSERT INTO seats (token_hash, character, made, label) VALUES (?, ?, ?, ?)"
    return SeatDetails(store.db.execute(query, values).lastrowid or 0, *values), token


def _where(store: Store, clause: str, *values: object) -> list[SeatDetails]:
    rows = store.db.execute(f"SELECT * FROM seats {clause}", values).fetchall()
    return msgspec.convert(rows, list[SeatDetails])


def find(store: Store, tokens: list[str]) -> dict[str, SeatToken]:
    """Those of the tokens that are seats. One query does, however many a stranger sends."""
    by_hash = {_hashed(token): token for token in tokens}
    found = _where(store, f"WHERE token_hash IN ({', '.join('?' for _ in by_hash)})", *by_hash)
    links = {by_hash[seat.token_hash]: seat.link for seat in found}
    return {token: links[token] for token in tokens if token in links}


def stands(store: Store, link: SeatToken) -> bool:
    return [seat.link for seat in _where(store, "WHERE id = ?", link.id)] == [link]


def details(store: Store) -> list[SeatDetails]:
    return _where(store, "ORDER BY id")


def listed(store: Store) -> list[SeatToken]:
    return [seat.link for seat in details(store)]


def note_use(store: Store, link: SeatToken, time: str, device: str | None = None) -> None:
    device = device and names.tidy(device[: limits.NAME])
    query = "UPDATE seats SET used = ?, device = coalesce(?, device) WHERE id = ?"
    store.db.execute(query, (time, device, link.id))


def revoke(store: Store, link: SeatToken) -> None:
    store.db.execute("DELETE FROM seats WHERE id = ?", (link.id,))
