"""The tables of a campaign's file, and the upgrade of an earlier format's."""

import sqlite3

from . import codec

APPLICATION_ID = int.from_bytes(b"DIVI")

_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE actions (
    seq INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    seat INTEGER NOT NULL,
    command TEXT NOT NULL,
    events TEXT NOT NULL,
    retracts INTEGER
)""",
    "CREATE UNIQUE INDEX retractions ON actions (retracts) WHERE retracts IS NOT NULL",
    """CREATE TABLE checkpoints (
    seq INTEGER PRIMARY KEY,
    version TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    state BLOB NOT NULL
)""",
    """CREATE TABLE replies (
    seat INTEGER NOT NULL,
    key TEXT NOT NULL,
    reply BLOB NOT NULL,
    PRIMARY KEY (seat, key)
)""",
    """CREATE TABLE seats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash TEXT NOT NULL UNIQUE,
    character INTEGER NOT NULL,
    made TEXT NOT NULL
)""",
    "CREATE TABLE mark (mark TEXT NOT NULL)",
)

_FORMAT_2 = (
    "ALTER TABLE actions ADD redoes INTEGER",
    "ALTER TABLE actions ADD checksum INTEGER NOT NULL DEFAULT -1",
    "ALTER TABLE seats ADD label TEXT",
    "ALTER TABLE seats ADD used TEXT",
    "ALTER TABLE seats ADD device TEXT",
    # It counts changes to who may sit, so that an older copy cannot bring a revoked seat back.
    "CREATE TABLE seating (revision INTEGER NOT NULL)",
    "INSERT INTO seating VALUES (0)",
    *(
        f"CREATE TRIGGER {table}_{change.lower()} AFTER {change} ON {table} "
        "BEGIN UPDATE seating SET revision = revision + 1; END"
        for table in ("seats", "mark")
        for change in ("INSERT", "DELETE")
    ),
)

_FORMAT_3 = (
    "ALTER TABLE replies ADD request TEXT",
    "ALTER TABLE replies ADD fleeting INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX fleeting_replies ON replies (seat) WHERE fleeting",
    # When this file was made, in nanoseconds. It tells a recovery from an older copy.
    "CREATE TABLE origin (made INTEGER NOT NULL)",
)


def upgrade(db: sqlite3.Connection, format: int) -> None:
    """From `format`, or from nothing at 0. It runs inside the caller's transaction."""
    if format < 1:
        for statement in _FORMAT_1:
            db.execute(statement)
    if format < 2:
        checksums = []
        for columns in db.execute("SELECT * FROM actions"):
            try:
                checksums.append((codec.from_columns(columns).checksum, columns[0]))
            except codec.Damaged:
                # It is left without one: a checksum must not vouch for it.
                continue
        for statement in _FORMAT_2:
            db.execute(statement)
        db.executemany("UPDATE actions SET checksum = ? WHERE seq = ?", checksums)
    if format < 3:
        for statement in _FORMAT_3:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {codec.FORMAT}")
