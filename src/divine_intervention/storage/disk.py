"""Writing, moving and locking files, so that a crash or another program spoils nothing."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..rules.refusals import Refusal
from . import faults

# How many seconds to wait for another program to let go of a file.
PATIENCE = 10.0
WINDOWS = os.name == "nt"
DRAFT = ".draft"
# A draft that has not been written to for this many seconds was left by a killed program.
_ABANDONED = 3600


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Not every kind of disk takes the full one.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def may_write(path: Path) -> bool:
    if WINDOWS and path.is_dir():
        # There, a folder is marked read-only to say that it has an icon of its own.
        return True
    return bool(path.stat().st_mode & 0o200) and os.access(path, os.W_OK)


def require_writable(folder: Path) -> None:
    """One that is not there yet needs the folder that it would be made in."""
    with faults.explained(folder):
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        if not may_write(nearest):
            raise faults.read_only(nearest)


def make_folder(folder: Path) -> None:
    """It is its owner's alone, since what it will hold has the GM's secrets."""
    if not folder.is_dir():
        if not folder.parent.exists():
            make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def move(source: Path, target: Path) -> None:
    """Windows will not move or replace a file, nor move its folder, while anyone has it open."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            # Nor does it let a folder replace anything, even its own name in another case.
            if source.is_dir():
                source.rename(target)
            else:
                source.replace(target)
            break
        except PermissionError as error:
            if not WINDOWS:
                raise
            if time.monotonic() > deadline:
                raise faults.locked(source) from error
            time.sleep(0.02)
    for folder in {source.parent, target.parent}:
        sync_folder(folder)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """SQLite's is the one file lock that works on every system, and ends with its process."""
    timeout = PATIENCE if wait else 0
    with faults.explained(path), closing(sqlite3.connect(path, timeout=timeout)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only once it is whole and on the disk."""
    with drafting(path) as draft:
        yield draft
        publish(draft, path)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    draft = path.parent / f".{os.urandom(6).hex()}{DRAFT}"
    with faults.explained(path):
        try:
            yield draft
        except Refusal as refusal:
            reason = refusal.reason.replace(draft.name, path.name)
            cli = refusal.cli.replace(draft.stem, path.stem)
            raise Refusal(refusal.code, reason, cli) from refusal
        finally:
            with suppress(OSError):
                draft.unlink()


def publish(draft: Path, path: Path) -> None:
    # Windows flushes only what is open for writing.
    with draft.open("rb+") as file:
        sync(file.fileno())
    move(draft, path)


def files_in(folder: Path) -> list[Path]:
    """None if it is missing or closed to us. A glob would have to be compiled at every start."""
    try:
        return list(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []


def drafts(folder: Path) -> list[Path]:
    likely = (file for file in files_in(folder) if DRAFT in file.name)
    return [file for file in likely if file.match(f".{12 * '[0-9a-f]'}{DRAFT}*")]


def clear_abandoned_drafts(folder: Path) -> None:
    for draft in drafts(folder):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()
