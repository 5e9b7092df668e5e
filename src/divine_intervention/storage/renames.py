"""The home's notes of renames, by which open programs and old links follow a campaign."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from . import disk
from .layout import folded

_NOTES = ".renamed"
_UNFINISHED = ".renaming"
_KEPT = 200


class Rename(msgspec.Struct, frozen=True):
    """`when` is in nanoseconds, and no two are the same."""

    old: str
    new: str
    when: int


def listed(home: Path) -> list[Rename]:
    """Oldest first."""
    return _read(home / _NOTES)


def following(home: Path, name: str, since: int) -> Rename | None:
    """The first rename from that name since that time."""
    for rename in listed(home):
        if rename.when >= since and folded(rename.old) == folded(name):
            return rename
    return None


def unfinished(home: Path) -> list[Rename]:
    """The rename that a program is in the midst of, or was when it was killed."""
    return _read(home / _UNFINISHED)


def finished(home: Path) -> None:
    (home / _UNFINISHED).unlink(missing_ok=True)


@contextmanager
def noting(home: Path, old: str, new: str) -> Iterator[None]:
    """The note comes first, so that a program which misses the file always finds it."""
    before = listed(home)[-_KEPT:]
    rename = Rename(old, new, max([time.time_ns(), *(note.when + 1 for note in before)]))
    _write(home / _UNFINISHED, [rename])
    _write(home / _NOTES, [*before, rename])
    try:
        yield
    except Exception:
        _write(home / _NOTES, before)
        raise
    finished(home)


def _read(path: Path) -> list[Rename]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Rename])
    except (OSError, ValueError, msgspec.DecodeError):
        return []


def _write(path: Path, renames: list[Rename]) -> None:
    with disk.replacing(path) as draft:
        draft.write_bytes(msgspec.json.encode(renames))
