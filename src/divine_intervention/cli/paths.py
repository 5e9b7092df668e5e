"""Files named on the command line, as uploads and downloads."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from glob import glob
from pathlib import Path

from ..files.upload import Download, Upload
from ..rules.names import tidy
from ..rules.refusals import Refusal
from ..storage import faults
from ..storage.disk import replacing


def _path(typed: str) -> Path:
    # At the play prompt there is no shell to expand a tilde.
    if "\0" in typed or typed in ("", "-"):
        raise Refusal("invalid", "That is not a file’s name.")
    return Path.home() / typed[2:] if typed.startswith(("~/", f"~{os.sep}")) else Path(typed)


@contextmanager
def upload(typed: str) -> Iterator[Upload]:
    path = _path(typed)
    with faults.explained(path):
        if path.is_dir() and any(path.glob("*.jsonl")):
            way = f'To bring back every campaign in it: divine copies "{tidy(typed)}" --restore'
            raise Refusal("bad_file", f"{tidy(path.name)} is a folder, not a file.", way)
        stream = path.open("rb")
    with stream:
        yield Upload(tidy(path.name), stream)


def matching(typed: str) -> list[str]:
    """Neither Windows' shells nor the play prompt expand *.csv."""
    if os.path.lexists(typed):
        return [typed]
    return sorted(glob(os.path.expanduser(typed))) or [typed]  # noqa: PTH111, PTH207


def save(download: Download) -> None:
    """Write a file whole or not at all, and never over one that may hold the GM's own work."""
    path = _path(download.name)
    with faults.explained(path):
        path = path.resolve()
        _require_replaceable(path, download.signature)
    with replacing(path) as draft, draft.open("wb") as file:
        file.writelines(download.chunks)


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
