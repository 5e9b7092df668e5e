"""The folder where campaigns live."""

import os
import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from ..rules import limits, names
from ..rules.refusals import Refusal
from . import faults
from .store import PATIENCE, Store

SUFFIX = ".sqlite"
BACKUPS = "backups"
_UNFIT = re.compile(r'[/\\:*?"<>|]|^[.~]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


class Home:
    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        folder = folder or os.environ.get("DIVINE_HOME")
        if not folder:
            from platformdirs import user_data_dir

            folder = user_data_dir("divine-intervention", appauthor=False)
        self.folder = Path(folder).expanduser().absolute()

    def names(self) -> list[str]:
        found = (path.stem for path in self.folder.glob(f"*{SUFFIX}"))
        return sorted((name for name in found if not name.startswith(".")), key=str.casefold)

    def spelling(self, name: str) -> str | None:
        """The campaign's own name. Case never matters, since to some disks it does not."""
        require_fit(name)
        known = self.names()
        if name in known:
            return name
        return next((each for each in known if _folded(each) == _folded(name)), None)

    def path(self, name: str) -> Path:
        found = self.spelling(name)
        if found is None:
            raise names.unknown("campaign", name, self.names(), "To list them: divine campaigns")
        return self.folder / f"{found}{SUFFIX}"

    def chosen(self) -> str | None:
        """The campaign last made or chosen, which may since have gone."""
        try:
            return (self.folder / ".chosen").read_text("utf-8").strip() or None
        except (OSError, UnicodeError):
            return None

    def choose(self, name: str) -> None:
        with replacing(self.folder / ".chosen") as draft:
            draft.write_text(name, "utf-8")

    @contextmanager
    def creating(self, name: str, heir: bool = False) -> Iterator[Store]:
        """A new campaign, which appears under its name only once it is whole.

        Only the `heir` of a deleted campaign of that name takes over its backups.
        """
        self._require_free(name)
        path = self.folder / f"{name}{SUFFIX}"
        with faults.explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        with _draft(path) as draft:
            with closing(Store(draft, new=True)) as store:
                with store.writing():
                    yield store
                store.db.execute("PRAGMA journal_mode = WAL")
            # SQLite's is the one file lock that works on every system.
            with closing(sqlite3.connect(self.folder / ".lock", timeout=PATIENCE)) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                self._require_free(name)
                # A deleted campaign's log of recent writes must not be played into this one.
                for leftover in ("-wal", "-shm"):
                    Path(f"{path}{leftover}").unlink(missing_ok=True)
                if not heir:
                    self._set_backups_aside(name)
                _publish(draft, path)

    def _set_backups_aside(self, name: str) -> None:
        folder = self.folder / BACKUPS / name
        if folder.is_dir():
            free = (folder.with_name(f"{name[:50]} (deleted {number})") for number in count(1))
            folder.rename(next(each for each in free if not each.exists()))

    def _require_free(self, name: str) -> None:
        if taken := self.spelling(name):
            raise Refusal(
                "name_taken",
                f"There is already a campaign called {taken}. Choose another name.",
                "To play that one: divine use NAME",
            )


def require_fit(name: str) -> None:
    too_long = len(name) > limits.NAME or len(names.harmless(name).encode()) > 220
    if too_long or not name or _UNFIT.search(name) or names.harmless(name) != name or "\n" in name:
        raise Refusal(
            "invalid",
            f"“{names.tidy(name[: limits.NAME])}” will not do as a campaign’s name. Give a plain "
            f'name of up to {limits.NAME} characters, not a path, and without / \\ : * ? " < > |.',
        )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only once it is whole and on the disk."""
    with _draft(path) as draft:
        yield draft
        _publish(draft, path)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = path.parent / f".{os.urandom(6).hex()}.draft"
    with faults.explained(path):
        try:
            yield draft
        except Refusal as refusal:
            reason = refusal.reason.replace(draft.name, path.name)
            raise Refusal(refusal.code, reason, refusal.cli) from refusal
        finally:
            with suppress(OSError):
                draft.unlink()


def _publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
