"""Which Discord channel plays which campaign, and who sits where. None of it is in any log."""

import hashlib
import re
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

from msgspec import Struct
from msgspec.structs import astuple

from ..rules.refusals import Refusal
from . import disk, faults, seats
from .home import Home
from .store import Store

FILE = "discord.db"
# Format 2 added `told`. Format 3 keeps buttons in another way, and forgets the earlier ones.
FORMAT = 3
CODE_MINUTES = 30
KEPT_PRESSES = 2000
# No 0, 1, I, L or O, which are easily mistaken.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS links (
    mark TEXT PRIMARY KEY,
    campaign TEXT NOT NULL,
    title TEXT NOT NULL,
    server INTEGER NOT NULL,
    channel INTEGER UNIQUE,
    gm INTEGER NOT NULL,
    starter INTEGER
);
CREATE TABLE IF NOT EXISTS seats (
    mark TEXT NOT NULL,
    user INTEGER NOT NULL,
    character INTEGER NOT NULL,
    PRIMARY KEY (mark, user)
);
CREATE TABLE IF NOT EXISTS codes (
    mark TEXT PRIMARY KEY,
    campaign TEXT NOT NULL,
    hash TEXT NOT NULL,
    expires REAL NOT NULL
);
DROP TABLE IF EXISTS posts;
DROP TABLE IF EXISTS arguments;
CREATE TABLE IF NOT EXISTS messages (
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    post BLOB NOT NULL,
    PRIMARY KEY (channel, message)
);
CREATE TABLE IF NOT EXISTS told (
    mark TEXT PRIMARY KEY,
    action INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS presses (
    id INTEGER PRIMARY KEY,
    mark TEXT NOT NULL,
    key TEXT NOT NULL,
    press BLOB NOT NULL,
    UNIQUE (mark, key)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class ChannelLink(Struct, frozen=True):
    """`campaign` is the file's name and `title` what Discord calls it.

    `starter` is whoever started it in Discord, if anyone did. Unlinked, it has no `channel`.
    """

    mark: str
    campaign: str
    title: str
    server: int
    channel: int | None
    gm: int
    starter: int | None = None


def mark_of(store: Store) -> str | None:
    """The random mark that tells this file from any other that has had its name."""
    with store.reading():
        return seats.seating(store).mark


def marked(home: Home, campaign: str) -> str:
    """A campaign's mark, made now if it has none. Exports and recovered copies never carry it."""
    with closing(Store(home.path(campaign))) as store, store.writing():
        if store.value("SELECT mark FROM mark") is None:
            store.db.execute("INSERT INTO mark VALUES (?)", (secrets.token_hex(16),))
        return str(store.value("SELECT mark FROM mark"))


def is_there(home: Home, campaign: str, mark: str) -> bool:
    if home.spelling(campaign) is None:
        return False
    with closing(Store(home.path(campaign))) as store:
        return mark_of(store) == mark


def head_of(home: Home, campaign: str) -> int:
    with closing(Store(home.path(campaign))) as store, store.reading():
        return store.head()


def _hashed(code: str) -> str:
    return hashlib.sha256(re.sub("[^0-9A-Z]", "", code.upper()).encode()).hexdigest()


class Links:
    """The file, inside one transaction. Get it from `opened`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def in_channel(self, channel: int) -> ChannelLink | None:
        row = self._db.execute("SELECT * FROM links WHERE channel = ?", (channel,)).fetchone()
        return ChannelLink(*row) if row else None

    def every(self) -> list[ChannelLink]:
        return [ChannelLink(*row) for row in self._db.execute("SELECT * FROM links")]

    def save(self, link: ChannelLink) -> None:
        self._db.execute("REPLACE INTO links VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(link))

    def forget(self, mark: str) -> None:
        for table in ("links", "seats", "told", "presses", "codes"):
            self._db.execute(f"DELETE FROM {table} WHERE mark = ?", (mark,))

    def rename(self, mark: str, campaign: str) -> None:
        """One that was started in Discord keeps the title that it was given there."""
        title = "CASE WHEN starter IS NULL THEN :campaign ELSE title END"
        values = {"mark": mark, "campaign": campaign}
        query = f"UPDATE links SET campaign = :campaign, title = {title} WHERE mark = :mark"
        self._db.execute(query, values)
        self._db.execute("UPDATE codes SET campaign = :campaign WHERE mark = :mark", values)

    def seats(self, mark: str) -> dict[int, int]:
        """Each player's character, by id."""
        query = "SELECT user, character FROM seats WHERE mark = ? ORDER BY character"
        return dict(self._db.execute(query, (mark,)))

    def seat(self, mark: str, user: int, character: int) -> None:
        self._db.execute("REPLACE INTO seats VALUES (?, ?, ?)", (mark, user, character))

    def unseat(self, mark: str, user: int) -> bool:
        query = "DELETE FROM seats WHERE mark = ? AND user = ?"
        return bool(self._db.execute(query, (mark, user)).rowcount)

    def issue(self, campaign: str, mark: str) -> str:
        """A one-time code, which replaces the campaign's last. Only its hash is kept."""
        code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
        row = (mark, campaign, _hashed(code), time.time() + 60 * CODE_MINUTES)
        self._db.execute("REPLACE INTO codes VALUES (?, ?, ?, ?)", row)
        return code

    def redeem(self, code: str) -> tuple[str, str] | None:
        """Use a code up, and give its campaign and mark."""
        self._db.execute("DELETE FROM codes WHERE expires <= ?", (time.time(),))
        hashed = (_hashed(code),)
        row = self._db.execute("SELECT campaign, mark FROM codes WHERE hash = ?", hashed).fetchone()
        self._db.execute("DELETE FROM codes WHERE hash = ?", hashed)
        return (row[0], row[1]) if row else None

    def told(self, mark: str) -> int | None:
        """The last action that the channel has been told of. Format 1 kept no such count."""
        row = self._db.execute("SELECT action FROM told WHERE mark = ?", (mark,)).fetchone()
        return int(row[0]) if row else None

    def tell(self, mark: str, action: int) -> None:
        self._db.execute("REPLACE INTO told VALUES (?, ?)", (mark, action))

    def press(self, mark: str, key: str) -> bytes | None:
        """What a button means."""
        query = "SELECT press FROM presses WHERE mark = ? AND key = ?"
        row = self._db.execute(query, (mark, key)).fetchone()
        return bytes(row[0]) if row else None

    def keep_presses(self, mark: str, presses: Mapping[str, bytes]) -> None:
        rows = [(mark, key, press) for key, press in presses.items()]
        self._db.executemany("REPLACE INTO presses VALUES (NULL, ?, ?, ?)", rows)
        newest = "SELECT id FROM presses WHERE mark = ?1 ORDER BY id DESC LIMIT ?2"
        query = f"DELETE FROM presses WHERE mark = ?1 AND id NOT IN ({newest})"
        self._db.execute(query, (mark, KEPT_PRESSES))

    def posts(self, channel: int) -> dict[int, bytes]:
        query = "SELECT message, post FROM messages WHERE channel = ? ORDER BY message"
        return dict(self._db.execute(query, (channel,)))

    def post(self, channel: int, message: int, post: bytes) -> None:
        self._db.execute("REPLACE INTO messages VALUES (?, ?, ?)", (channel, message, post))

    def forget_post(self, channel: int, message: int) -> None:
        query = "DELETE FROM messages WHERE channel = ? AND message = ?"
        self._db.execute(query, (channel, message))

    def forget_posts(self, channel: int) -> None:
        self._db.execute("DELETE FROM messages WHERE channel = ?", (channel,))


@contextmanager
def opened(home: Home, *, writing: bool = False) -> Iterator[Links]:
    """One transaction, which a refusal rolls back."""
    path = home.folder / FILE
    with faults.explained(path):
        home.folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=disk.PATIENCE, isolation_level=None)) as db:
            if _format(db) < FORMAT:
                db.executescript(_SCHEMA)
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield Links(db)
            db.execute("COMMIT")


def renamed(home: Home, mark: str | None, new_name: str) -> None:
    """A campaign's link and pending code follow it to its new name."""
    if mark and (home.folder / FILE).exists():
        with opened(home, writing=True) as linked:
            linked.rename(mark, new_name)


def ended(home: Home, mark: str | None) -> None:
    """A deleted campaign's link, seats and pending code end with it."""
    if mark and (home.folder / FILE).exists():
        with opened(home, writing=True) as linked:
            linked.forget(mark)


def recovered(home: Home, mark: str | None, characters: set[int]) -> None:
    """Unseat whoever played a character that the recovered campaign does not have."""
    if mark and (home.folder / FILE).exists():
        with opened(home, writing=True) as linked:
            for user, character in linked.seats(mark).items():
                if character not in characters:
                    linked.unseat(mark, user)


def _format(db: sqlite3.Connection) -> int:
    try:
        found = int(db.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Refusal(
            "damaged",
            f"{FILE}, which holds the bot’s links and seats, is damaged. No campaign is harmed.",
            "Remove it from the home folder, then link each campaign again: divine link",
        ) from error
    if found > FORMAT:
        raise Refusal(
            "newer_format",
            f"{FILE} is in format {found}, and this version reads up to format {FORMAT}. "
            "Upgrade Divine Intervention to open it.",
        )
    return found
