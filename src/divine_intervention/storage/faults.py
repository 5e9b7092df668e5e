"""What to tell a GM when the disk or the file lets them down."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ..rules import names
from ..rules.refusals import Refusal
from . import codec

_CAUSES = {
    "disk_full": "the disk is full",
    "disk_error": "the disk would not take it, and may be full",
    "locked": "another program is in the way",
    "damaged": "the campaign’s file is damaged",
    "file_changed": "the campaign’s file has been moved or replaced",
}


class DamagedAction(Refusal):
    """The log is good up to the action `seq`."""

    seq: int


class Diverged(Refusal):
    """The campaign was played on in two places."""


def damaged(path: Path, why: str) -> Refusal:
    return Refusal(
        "damaged",
        f"{path.name} is damaged: {why}. It has been left as it is.",
        _way_back(path),
    )


def damaged_action(path: Path, seq: int, why: str) -> DamagedAction:
    refusal = DamagedAction(*damaged(path, f"action {seq} {why}").args)
    refusal.seq = seq
    return refusal


def gone(path: Path) -> Refusal:
    return Refusal(
        "file_changed",
        f"{path.name} has been moved or deleted since it was opened, so nothing was done.",
        _way_back(path),
    )


def replaced(path: Path) -> Refusal:
    return Refusal(
        "file_changed",
        f"{path.name} has been replaced since it was opened, so nothing was done.",
        _way_back(path),
    )


def older(path: Path) -> Refusal:
    return Refusal(
        "file_changed",
        f"{path.name} has been replaced by an older copy, which lacks changes that were saved. "
        "Nothing more is written to it.",
        f"{_way_back(path)} (or, to play on from this copy, give its file another name)",
    )


def diverged(path: Path) -> Diverged:
    return Diverged(
        "file_changed",
        f"{path.stem} was played on in two places, and the two have diverged: each has changes "
        "that the other lacks. Nothing more is written to it.",
        f'To keep both: divine recover "{path.stem}" --replace',
    )


def _way_back(path: Path) -> str:
    return f'To bring its actions back: divine recover "{path.stem}" --replace'


def require_known_format(name: str, format: int) -> None:
    if format > codec.FORMAT:
        raise Refusal(
            "newer_format",
            f"{name} is in format {format}, and this version reads up to format {codec.FORMAT}. "
            "Upgrade Divine Intervention to open it.",
        )


def newer(name: str, found: codec.Newer) -> Refusal:
    return Refusal(
        "newer_format",
        f"{name} holds something that this version does not know ({names.tidy(str(found)[:120])}). "
        "Upgrade Divine Intervention to open it.",
    )


def locked(path: Path) -> Refusal:
    return Refusal(
        "locked",
        f"Another program has kept {path.name} locked for too long, so nothing was done. "
        "Close it and try again.",
    )


def not_backed_up(refusal: Refusal) -> str:
    """A warning. The action is saved, so nobody is told to try again."""
    cause = _CAUSES.get(refusal.code, "the folder of backups cannot be written to")
    return (
        f"That is saved, so do not repeat it. But its automatic backup failed, as {cause}. "
        "Once that is put right, the next action makes up for it."
    )


def foreign(path: Path) -> Refusal:
    return Refusal(
        "bad_file",
        f"{path.name} is not a campaign file, or has lost its beginning. "
        "It has been left as it is.",
        _way_back(path),
    )


def read_only(path: Path) -> Refusal:
    what = f"The folder {path}" if path.is_dir() else f"{path.name} or its folder"
    return Refusal(
        "read_only",
        f"{what} is read-only, so nothing was saved. Make it writable and try again.",
    )


def _full(path: Path) -> Refusal:
    return Refusal(
        "disk_full",
        f"The disk is full, so nothing was saved to {path.name}. Free some space and try again.",
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's and the system's errors about this file into refusals."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _full(path) from error
        raise Refusal(
            "bad_file",
            f"Cannot use {path.name}: {(error.strerror or 'it failed').lower()}. "
            "Check the name and its folder.",
        ) from error
    except codec.Newer as error:
        raise newer(path.name, error) from error
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise damaged(path, "part of it cannot be read") from error
    except sqlite3.ProgrammingError as error:
        raise ValueError(f"{path.name}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise _from_sqlite(path, error) from error


def _from_sqlite(path: Path, error: sqlite3.DatabaseError) -> Refusal:
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return gone(path)
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return locked(path)
        case sqlite3.SQLITE_FULL:
            return _full(path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return read_only(path)
        case sqlite3.SQLITE_NOTADB:
            return foreign(path)
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN:
            return Refusal(
                "disk_error",
                f"The disk would not read or write {path.name}, so nothing was done. "
                "Check that it is not full and that the file is yours to use, and try again.",
            )
    return damaged(path, names.tidy(str(error)[:200]))
