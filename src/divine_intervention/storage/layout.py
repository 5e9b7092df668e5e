"""Where a campaign's files lie in the home folder."""

import re
import unicodedata
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from . import disk

SUFFIX = ".sqlite"
BACKUPS = "backups"
# These three are in a campaign's folder of backups.
RECORD = "actions.record"
DELETED = "deleted.aside"
LOCK = "lock"
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_BACKUP = re.compile(r"(?P<stamp>[^_]+)_(?:(?P<checksum>[0-9a-f]{8})_)?(?P<actions>[0-9]+)\.backup")
_COMPANIONS = ("-wal", "-shm", "-journal")


class Backup(Struct, frozen=True):
    """All of this is in its name. `checksum` is its last action's, which format 3 added."""

    path: Path
    made: datetime
    actions: int
    checksum: int | None


def folder_of(path: Path) -> Path:
    """The folder of a campaign's backups and second record."""
    return path.parent / BACKUPS / path.stem


def record_of(path: Path) -> Path:
    return folder_of(path) / RECORD


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for file in disk.files_in(folder_of(path)):
        name = _BACKUP.fullmatch(file.name)
        if name is None:
            continue
        try:
            made = datetime.fromisoformat(name["stamp"].replace("-", ""))
        except ValueError:
            continue
        checksum = int(name["checksum"], 16) if name["checksum"] else None
        found.append(Backup(file, made, int(name["actions"]), checksum))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def backup_name(made: datetime, actions: int, checksum: int) -> str:
    return f"{made.astimezone(UTC):{_STAMP}}_{checksum:08x}_{actions}.backup"


def aside_name() -> str:
    return f"{datetime.now(UTC):{_STAMP}}.aside"


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def move_file(source: Path, target: Path) -> None:
    """With SQLite's files beside it, which may hold its last writes, and would spoil another."""
    for ending in ("", *_COMPANIONS):
        if Path(f"{source}{ending}").exists():
            disk.move(Path(f"{source}{ending}"), Path(f"{target}{ending}"))


def has_remains(path: Path) -> bool:
    return any(Path(f"{path}{ending}").exists() for ending in ("", *_COMPANIONS))


def numbered(name: str, why: str, number: int) -> str:
    """Such as “Thursday (deleted 1)”. It is cut short enough to be a file's name in any script."""
    return f"{name[:45]} ({why} {number})"


def free_folder(folder: Path, why: str) -> Path:
    """A folder of backups beside this one, under a name that no campaign has."""
    home = folder.parent.parent
    paths = (home / f"{numbered(folder.name, why, number)}{SUFFIX}" for number in count(1))
    return next(
        folder_of(path) for path in paths if not (path.exists() or folder_of(path).exists())
    )


def set_aside(folder: Path) -> str:
    """Free the name of a campaign that is gone, and give the one that it can be recovered by."""
    target = free_folder(folder, "deleted")
    disk.move(folder, target)
    (target / DELETED).touch()
    return target.name
