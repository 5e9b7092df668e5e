"""An export of each campaign in a folder somewhere else, such as a synced one or a stick."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from ..rules.refusals import Refusal
from . import disk, faults, layout
from .home import Home
from .record import Position

SUFFIX = ".jsonl"
_NOTES = ".copies"


class Copy(Struct, frozen=True):
    made: str
    head: int
    checksum: int


class Notes(Struct):
    """Where a home's copies go, the last of each campaign, and why the last try failed."""

    folder: str | None = None
    copies: dict[str, Copy] = {}
    trouble: str | None = None

    def made(self, name: str) -> str | None:
        return self.copies[name].made if name in self.copies else None


def notes(home: Home) -> Notes:
    try:
        return msgspec.json.decode((home.folder / _NOTES).read_bytes(), type=Notes)
    except (OSError, ValueError, msgspec.DecodeError):
        return Notes()


def start(home: Home, folder: Path) -> list[str]:
    """Copy every campaign there, now and from now on. Gives warnings."""
    with _changing(home) as noted:
        with faults.explained(folder):
            if not folder.exists() and folder.parent.is_dir():
                disk.require_writable(folder)
                disk.make_folder(folder)
        _require_usable(folder)
        noted.folder, noted.copies = str(folder), {}
        return _copy_all(home, folder, noted, thorough=True)


def stop(home: Home) -> None:
    with _changing(home) as noted:
        noted.folder, noted.copies, noted.trouble = None, {}, None


def refresh(home: Home) -> list[str]:
    """Copy each campaign that has changed. It never refuses, and gives warnings."""
    if notes(home).folder is None:
        return []
    try:
        with _changing(home) as noted:
            if noted.folder is None:
                return []
            folder = Path(noted.folder)
            try:
                _require_usable(folder)
            except Refusal as refusal:
                noted.trouble = _failure("No copy was made.", refusal)
                return [noted.trouble]
            return _copy_all(home, folder, noted, thorough=False)
    except Refusal as refusal:
        return [_failure("No copy was made.", refusal)]


def strangers(home: Home, folder: Path) -> list[Path]:
    """The exports there of campaigns that this home has never had, the latest last."""
    from .archive import is_export

    with faults.explained(folder):
        known = {layout.folded(name) for name in (*home.names(), *home.gone())}
        files = [
            file for file in folder.glob(f"*{SUFFIX}") if layout.folded(file.stem) not in known
        ]
        return sorted(filter(is_export, files), key=lambda file: file.stat().st_mtime)


@contextmanager
def _changing(home: Home) -> Iterator[Notes]:
    """One program copies at a time. A refusal leaves the notes as they were."""
    home.require_writable()
    with faults.explained(home.folder):
        disk.make_folder(home.folder)
    with disk.locked(home.folder / f"{_NOTES}.lock"):
        noted = notes(home)
        yield noted
        if noted != notes(home):
            with disk.replacing(home.folder / _NOTES) as draft:
                draft.write_bytes(msgspec.json.encode(noted))


def _require_usable(folder: Path) -> None:
    """One that has gone is not made again, since it may be a stick's that is unplugged."""
    with faults.explained(folder):
        if not folder.is_dir():
            raise Refusal("bad_file", f"There is no folder {folder}. Is its drive plugged in?")
    disk.require_writable(folder)
    # Only a write shows that it takes one.
    with disk.drafting(folder / folder.name) as draft:
        draft.touch()


def _copy_all(home: Home, folder: Path, noted: Notes, *, thorough: bool) -> list[str]:
    warnings, noted.trouble = [], None
    disk.clear_abandoned_drafts(folder)
    for name in home.names():
        try:
            at = _sound_position(home, name)
        except Refusal as refusal:
            # Its last copy is worth more than it is. The list of campaigns says what ails it.
            if thorough:
                warnings.append(f"{name} was not copied. {refusal.reason}")
            continue
        try:
            warnings += _copy(home, name, at, folder, noted)
        except Refusal as refusal:
            noted.trouble = _failure(f"{name} was not copied.", refusal)
            warnings.append(noted.trouble)
    return warnings


def _sound_position(home: Home, name: str) -> Position:
    with closing(home.open(name)) as store, store.reading():
        store.recorded()
        return store.position()


def _copy(home: Home, name: str, at: Position, folder: Path, noted: Notes) -> list[str]:
    from . import archive

    file, last = folder / f"{name}{SUFFIX}", noted.copies.get(name)
    warnings = []
    with faults.explained(file):
        if last and (last.head, last.checksum) == (at.head, at.checksum) and file.exists():
            return []
        _follow_rename(home, file, noted)
        with disk.replacing(file) as draft:
            with draft.open("wb") as stream:
                stream.writelines(archive.export(home.file(name)))
            if file.exists() and not archive.adds_nothing(file, home.file(name)):
                kept = _free_name(home, file)
                disk.move(file, kept)
                warnings.append(
                    f"{file} held something that {name} here does not, so it is kept as "
                    f"“{kept.name}”."
                )
    made = datetime.now().astimezone().isoformat(timespec="seconds")
    noted.copies[name] = Copy(made, at.head, at.checksum)
    return warnings


def _follow_rename(home: Home, file: Path, noted: Notes) -> None:
    """Or a new computer would get the campaign back under each name that it has had."""
    for former in noted.copies.keys() - set(home.names()):
        earlier = file.with_name(f"{former}{SUFFIX}")
        if home.renamed_to(former) == file.stem and earlier.exists() and not file.exists():
            disk.move(earlier, file)
            del noted.copies[former]


def _free_name(home: Home, file: Path) -> Path:
    names = (layout.numbered(file.stem, "kept", number) for number in count(1))
    files = (file.with_name(f"{name}{SUFFIX}") for name in names if not home.last_spelling(name))
    return next(free for free in files if not free.exists())


def _failure(what: str, refusal: Refusal) -> str:
    return f"{what} {refusal.reason} The campaign itself is safe, and copying is tried again."
