"""Where a campaign's files lie in the home folder."""

import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from pathlib import Path

import msgspec

from . import disk

SUFFIX = ".sqlite"
BACKUPS = "backups"
# These three are in a campaign's folder of backups.
RECORD = "actions.record"
DELETED = "deleted.aside"
LOCK = "lock"
STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_RENAMED = ".renamed"
_RENAMES_KEPT = 200
_COMPANIONS = ("-wal", "-shm", "-journal")


def backups_of(path: Path) -> Path:
    return path.parent / BACKUPS / path.stem


# Every request asks, and pathlib is slow to join.
@lru_cache(maxsize=1024)
def record_of(path: Path) -> Path:
    return backups_of(path) / RECORD


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def move_file(source: Path, target: Path) -> None:
    """With SQLite's files beside it, which may hold its last writes, and would spoil another."""
    for ending in ("", *_COMPANIONS):
        if Path(f"{source}{ending}").exists():
            disk.move(Path(f"{source}{ending}"), Path(f"{target}{ending}"))


def has_remains(path: Path) -> bool:
    return any(Path(f"{path}{ending}").exists() for ending in ("", *_COMPANIONS))


def aside_name() -> str:
    return f"{datetime.now(UTC):{STAMP}}.aside"


def free_folder(folder: Path, why: str) -> Path:
    names = (f"{folder.name[:45]} ({why} {number})" for number in count(1))
    free = (name for name in names if not (folder.parent.parent / f"{name}{SUFFIX}").exists())
    return next(each for name in free if not (each := folder.with_name(name)).exists())


def set_aside(folder: Path) -> str:
    """Free the name of a campaign that is gone, and give the one that it can be recovered by."""
    target = free_folder(folder, "deleted")
    disk.move(folder, target)
    (target / DELETED).touch()
    return target.name


class Rename(msgspec.Struct, frozen=True):
    """`when` is in nanoseconds, and no two are the same."""

    old: str
    new: str
    when: int


def renames(home: Path) -> list[Rename]:
    """Oldest first."""
    try:
        return msgspec.json.decode((home / _RENAMED).read_bytes(), type=list[Rename])
    except (OSError, ValueError, msgspec.DecodeError):
        return []


def next_rename(home: Path, name: str, since: int) -> Rename | None:
    later = (each for each in renames(home) if each.when >= since)
    return next((each for each in later if folded(each.old) == folded(name)), None)


@contextmanager
def noting_rename(home: Path, old: str, new: str) -> Iterator[None]:
    """The note comes first, so that a program which misses the file always finds it."""
    before = renames(home)[-_RENAMES_KEPT:]
    when = max([time.time_ns(), *(each.when + 1 for each in before)])
    _keep(home, [*before, Rename(old, new, when)])
    try:
        yield
    except Exception:
        _keep(home, before)
        raise


def _keep(home: Path, renames: list[Rename]) -> None:
    with disk.replacing(home / _RENAMED) as draft:
        draft.write_bytes(msgspec.json.encode(renames))
