"""Files named on the command line, as uploads and downloads."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ..files.upload import Download, Upload
from ..rules.names import tidy
from ..rules.refusals import Refusal
from ..storage import faults
from ..storage.disk import replacing

_SLOW_BYTES = 1_000_000
_SLOW_CHUNKS = 8


class _Watched(io.FileIO):
    advance: Callable[[int], None]

    def readinto(self, buffer: Any) -> int | None:
        size = super().readinto(buffer)
        self.advance(size or 0)
        return size


@contextmanager
def _progress(label: str, length: int, slow: bool) -> Iterator[Callable[[int], None]]:
    hidden = not (slow and sys.stderr.isatty())
    with click.progressbar(length=length, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield bar.update


def _path(typed: str) -> Path:
    # At the play prompt there is no shell to expand a tilde.
    if "\0" in typed or typed in ("", "-"):
        raise Refusal("invalid", "That is not a file’s name.")
    return Path.home() / typed[2:] if typed.startswith(("~/", f"~{os.sep}")) else Path(typed)


@contextmanager
def upload(typed: str) -> Iterator[Upload]:
    path = _path(typed)
    with faults.explained(path):
        size, file = path.stat().st_size, _Watched(path)
    name = tidy(path.name)
    with io.BufferedReader(file) as stream, _progress(name, size, size > _SLOW_BYTES) as advance:
        file.advance = advance
        yield Upload(name, stream)


def save(download: Download) -> None:
    """Write a file whole or not at all, and never over one that may hold the GM's own work."""
    path = _path(download.name)
    with faults.explained(path):
        _require_replaceable(path := path.resolve(), download.signature)
    slow = download.count > _SLOW_CHUNKS
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        _progress(tidy(path.name), download.count, slow) as advance,
    ):
        for chunk in download.chunks:
            file.write(chunk)
            advance(1)


def _require_replaceable(path: Path, signature: bytes | None) -> None:
    name = tidy(path.name)
    if not path.parent.is_dir():
        raise Refusal("bad_file", f"There is no folder {tidy(str(path.parent))}. Make it first.")
    if path.name.endswith((".sqlite", ".sqlite-wal", ".sqlite-shm", ".sqlite-journal", ".record")):
        raise Refusal("bad_file", f"{name} is a name for a campaign’s own file. Choose another.")
    if not path.exists():
        return
    if not path.is_file():
        raise Refusal("bad_file", f"{name} is not a file. Name a file to write.")
    with path.open("rb") as file:
        top = file.read(500)
    if top and not (signature and signature in top):
        raise Refusal("bad_file", f"{name} is already there. Choose another name, or remove it.")
