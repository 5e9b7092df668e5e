"""A whole campaign as JSON Lines: a header, one line for each action, and a closing seal."""

import hashlib
import io
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from msgspec import Struct

from ..rules.events import Begun, Undone
from ..rules.refusals import Refusal
from . import codec, faults, history
from .action import Action
from .home import Home
from .store import Store

PRODUCT = "divine-intervention"
SIGNATURE = f'"product":"{PRODUCT}"'.encode()
LONGEST_LINE = 40_000_000


class Header(Struct):
    product: str
    format: int
    name: str = ""


class Seal(Struct):
    """The digest is of each action as sorted, compact JSON, so spacing and line ends are free."""

    actions: int
    sha256: str


def export(path: Path) -> Iterator[bytes]:
    yield _line(Header(PRODUCT, codec.FORMAT, path.stem))
    digest = hashlib.sha256()
    with closing(Store(path)) as store, store.reading():
        count = store.head()
        for action, _ in store.oldest_first():
            line = _line(action)
            digest.update(_canonical(msgspec.json.decode(line)))
            yield line
    yield _line(Seal(count, digest.hexdigest()))


def _line(value: Struct) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def _canonical(value: Any) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def is_export(path: Path) -> bool:
    """By its first line alone."""
    with suppress(OSError), path.open("rb") as file:
        return PRODUCT.encode() in file.read(500)
    return False


def adds_nothing(export: Path, campaign: Path) -> bool:
    """Whether a file is a sound export, and the campaign has every action in it."""
    with closing(Store(campaign)) as store, store.reading():
        # A folder that hangs must not keep the campaign locked.
        store.pause()
        own = (action for action, _ in store.oldest_first())
        with export.open("rb") as stream, closing(_lines(export.name, stream)) as lines:
            try:
                _header(export.name, lines)
                return all(action == next(own, None) for _, action in _actions(export.name, lines))
            except Refusal:
                return False


def restore(home: Home, file: str, stream: BinaryIO, name: str | None) -> tuple[str, int]:
    """Make a new campaign from an export. Gives its name and how many actions it holds."""
    with closing(_lines(file, stream)) as lines:
        header = _header(file, lines)
        name = name or header.name
        with home.creating(name) as store:
            for seq, (number, action) in enumerate(_actions(file, lines), 1):
                if not _follows(store, action, seq):
                    raise _bad(file, f"line {number} is out of place, or one before it is missing")
                store.append(action)
            try:
                return name, history.rebuild(store).head
            except Refusal as refusal:
                raise _bad(file, "its actions do not make a campaign") from refusal


def _header(file: str, lines: Iterator[tuple[int, Any]]) -> Header:
    try:
        header = msgspec.convert(next(lines, (1, None))[1], Header)
    except msgspec.ValidationError:
        header = Header("", 0)
    if header.product != PRODUCT or header.format < 1:
        raise _bad(file, "it is not an export of a campaign")
    faults.require_known_format(file, header.format)
    return header


def _actions(file: str, lines: Iterator[tuple[int, Any]]) -> Iterator[tuple[int, Action]]:
    """Each with the number of its line. They are to be trusted only once it has run to its end."""
    digest = hashlib.sha256()
    count = 0
    # Only the seal can tell a later version's words from damaged ones.
    newer: codec.Newer | None = None
    for number, value in lines:
        if isinstance(value, dict) and "sha256" in value:
            seal = value.get("actions"), value["sha256"]
            break
        count += 1
        digest.update(_canonical(value))
        if newer:
            continue
        try:
            yield number, codec.from_line(value)
        except codec.Newer as error:
            newer = error
        except codec.Damaged as error:
            raise _bad(file, f"line {number} is damaged") from error
    else:
        raise _bad(file, f"it is cut off after {count:,} actions")
    if seal != (count, digest.hexdigest()):
        raise _bad(file, "it has been changed or damaged since it was exported")
    if extra := next(lines, None):
        raise _bad(file, f"line {extra[0]} comes after its end")
    if newer:
        raise faults.newer(file, newer)
    if not count:
        raise _bad(file, "it holds no actions")


def _follows(store: Store, action: Action, seq: int) -> bool:
    kinds = [type(event) for event in action.events]
    if action.seq != seq or (Begun in kinds) != (seq == 1) or not 0 <= action.seat < 2**31:
        return False
    if action.redoes is not None:
        undone = store.latest_undone() if seq > 1 else None
        if undone is None or action.retracts is not None:
            return False
        undo, taken = undone
        return action.redoes == undo and action.events == taken.events
    if action.retracts is None:
        return Undone not in kinds
    standing = store.latest_standing() if kinds == [Undone] else None
    return standing is not None and standing.seq == action.retracts


def _lines(file: str, stream: BinaryIO) -> Generator[tuple[int, Any], None, None]:
    text = io.TextIOWrapper(stream, encoding="utf-8-sig")
    number = 0
    try:
        while line := text.readline(LONGEST_LINE):
            number += 1
            if line.strip():
                yield number, msgspec.json.decode(line)
    except UnicodeError as error:
        raise _bad(file, "it is not an export, which is UTF-8 text") from error
    except (msgspec.DecodeError, RecursionError) as error:
        if number == 1:
            raise _bad(file, "it is not an export of a campaign") from error
        raise _bad(file, f"line {number} is cut off or damaged") from error
    finally:
        # The stream is its owner's to close.
        text.detach()


def _bad(file: str, why: str) -> Refusal:
    return Refusal(
        "bad_file",
        f"Cannot restore {file}: {why}. Nothing was made. Use a whole, unedited export.",
    )
