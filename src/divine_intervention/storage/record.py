"""The second record: each action and each change of seats again, a line apiece, by the backups.

A line is added once the campaign's file has it. So a file that lacks a recorded line has lost it.
Each line has its own checksum, so a torn or damaged one costs only itself.
"""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from . import disk, faults
from .codec import StoredAction
from .layout import LOCK
from .seats import Seating

_TAIL = 4096


class Position(Struct, frozen=True, array_like=True):
    """How far a campaign has come: its last action, that one's checksum, and its seats' changes."""

    head: int
    checksum: int
    revision: int


class Recorded(Struct, frozen=True, omit_defaults=True):
    """One line. With neither an action nor seats, it says only how far the campaign once came."""

    format: int
    at: Position
    action: StoredAction | None = None
    seating: Seating | None = None


NOWHERE = Position(0, 0, -1)
_RECORDED = msgspec.json.Decoder(Recorded)


def position(path: Path) -> Position:
    """That of the last sound line. Only the end of the file is read."""
    with suppress(OSError), path.open("rb") as file:
        size, length = file.seek(0, os.SEEK_END), _TAIL
        while True:
            file.seek(max(0, size - length))
            for line in reversed(file.read().split(b"\n")):
                if entry := _parsed(line):
                    return entry.at
            if length >= size:
                break
            length *= 8
    return NOWHERE


def entries(path: Path) -> Iterator[Recorded]:
    """The sound lines, oldest first."""
    with faults.explained(path):
        if path.is_file():
            with path.open("rb") as file:
                for line in file:
                    if entry := _parsed(line):
                        yield entry


def append(path: Path, news: Iterable[Recorded]) -> None:
    """The caller holds the campaign's lock."""
    with faults.explained(path):
        disk.make_folder(path.parent)
        with path.open("a+b") as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                if file.read(1) != b"\n":
                    file.write(b"\n")
            _write(file, news)
            file.flush()
            disk.sync(file.fileno())
        if not size:
            disk.sync_folder(path.parent)


def rewrite(path: Path, whole: Iterable[Recorded]) -> None:
    with faults.explained(path):
        disk.make_folder(path.parent)
    with disk.locked(path.with_name(LOCK)), disk.replacing(path) as draft, draft.open("wb") as file:
        _write(file, whole)


def _write(file: BinaryIO, news: Iterable[Recorded]) -> None:
    for entry in news:
        text = msgspec.json.encode(entry)
        file.write(b"%08x %b\n" % (zlib.crc32(text), text))


def _parsed(line: bytes) -> Recorded | None:
    checksum, _, text = line.rstrip(b"\r\n").partition(b" ")
    if checksum == b"%08x" % zlib.crc32(text):
        with suppress(msgspec.DecodeError):
            return _RECORDED.decode(text)
    return None
