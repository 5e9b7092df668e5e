"""The folder where campaigns live."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from ..rules import limits, names
from ..rules.refusals import Refusal
from . import disk, faults, layout, record, renames
from .layout import BACKUPS, SUFFIX, folded
from .store import Draft, Store
from .witnesses import Sightings

# A file's name holds 255 bytes, and SQLite's journal needs 15 of them for its ending.
_NAME_BYTES = 240
_UNFIT = re.compile(r'[/\\:*?"<>|]|^[.~]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


class Home:
    """A program keeps one while it runs, since it remembers how far each campaign has come."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        folder = folder or os.environ.get("DIVINE_HOME")
        if not folder:
            from platformdirs import user_data_dir

            folder = user_data_dir("divine-intervention", appauthor=False)
        self.folder = Path(folder).expanduser().absolute()
        self._sightings: Sightings = {}
        self.finish_killed_rename()

    def finish_killed_rename(self) -> None:
        if renames.unfinished(self.folder):
            from .moving import finish_rename

            finish_rename(self)

    def open(self, name: str, *, wait: bool = True) -> Store:
        return Store(self.path(name), wait=wait, sightings=self._sightings)

    def names(self) -> list[str]:
        found = (path.stem for path in disk.files_in(self.folder) if path.suffix == SUFFIX)
        return sorted((name for name in found if not name.startswith(".")), key=str.casefold)

    def gone(self) -> list[str]:
        """The campaigns that have no file, and can be recovered."""
        # Or its backups would pass for those of a missing campaign, in a program that runs on.
        self.finish_killed_rename()
        here = set(map(folded, self.names()))
        found = (
            folder.name
            for folder in self.folder.glob(f"{BACKUPS}/*")
            if folded(folder.name) not in here and not _UNFIT.search(folder.name)
            if any(file.suffix in (".record", ".backup", ".aside") for file in folder.glob("*"))
        )
        return sorted(found, key=str.casefold)

    def is_deleted(self, name: str) -> bool:
        return self.put_away_at(name) is not None

    def put_away_at(self, name: str) -> datetime | None:
        """When a campaign was deleted, or set aside for another."""
        path = self.file(name)
        deleted = layout.folder_of(path) / layout.DELETED
        if path.exists() or not deleted.exists():
            return None
        return datetime.fromtimestamp(deleted.stat().st_mtime, UTC)

    def spelling(self, name: str) -> str | None:
        """The campaign's own name. Case never matters, since to some disks it does not."""
        return _among(self.names(), name)

    def last_spelling(self, name: str) -> str | None:
        """Also of a campaign whose file is gone."""
        return self.spelling(name) or _among(self.gone(), name)

    def renamed_to(self, former: str, since: int | None = None) -> str | None:
        """The name now of the campaign that last had that one, or that had it at a `time_ns`."""
        if since is None:
            notes = renames.listed(self.folder)
            since = max(
                (note.when for note in notes if folded(note.old) == folded(former)), default=0
            )
        name = None
        while rename := renames.following(self.folder, name or former, since):
            name, since = rename.new, rename.when + 1
        return self.spelling(name) if name else None

    def file(self, name: str) -> Path:
        """Where the file of exactly that name would be."""
        return self.folder / f"{name}{SUFFIX}"

    def path(self, name: str) -> Path:
        found = self.spelling(name)
        if found is None:
            raise self.unknown(name)
        return self.file(found)

    def unknown(self, name: str) -> Refusal:
        if gone := self.last_spelling(name):
            return Refusal(
                "unknown_campaign",
                f"{gone} has been deleted, or its file moved.",
                f'To bring it back: divine recover "{gone}"',
            )
        if now := self.renamed_to(name):
            told = f"{name} has been renamed, and is now {now}."
            return Refusal("unknown_campaign", told, f'To play it: divine use "{now}"')
        return names.unknown("campaign", name, self.names(), "To list them: divine campaigns")

    def chosen(self) -> str | None:
        """The campaign last made or chosen, which may since have gone."""
        try:
            return (self.folder / ".chosen").read_text("utf-8").strip() or None
        except (OSError, UnicodeError):
            return None

    def require_writable(self) -> None:
        disk.require_writable(self.folder)

    def choose(self, name: str) -> None:
        self.require_writable()
        with disk.replacing(self.folder / ".chosen") as draft:
            draft.write_text(name, "utf-8")

    def locked(self, *, wait: bool = True) -> AbstractContextManager[None]:
        """For taking or freeing a name. Take it after any campaign's own lock."""
        self.require_writable()
        return disk.locked(self.folder / ".lock", wait=wait)

    @contextmanager
    def creating(self, name: str) -> Iterator[Store]:
        """A new campaign, which appears under its name only once it is whole."""
        self.require_free(name)
        path = self.file(name)
        with self.drafting(name) as draft:
            yield draft
            draft.finish()
            with self.locked():
                self.require_free(name)
                self.clear(name)
                # Its first write would make up for this, or say what is wrong.
                with suppress(Refusal):
                    record.rewrite(layout.record_of(path), draft.entries())
                draft.close()
                disk.publish(draft.path, path)

    @contextmanager
    def drafting(self, name: str) -> Iterator[Draft]:
        self.require_writable()
        with faults.explained(self.folder):
            disk.make_folder(self.folder)
        disk.clear_abandoned_drafts(self.folder)
        with disk.drafting(self.file(name)) as path, closing(Draft(path)) as draft:
            yield draft

    def clear(self, name: str) -> None:
        """Set aside all that an earlier campaign of this name has left."""
        self.move_aside(name, layout.aside_name())
        if earlier := _among(self.gone(), name):
            layout.set_aside(self.folder / BACKUPS / earlier)

    def move_aside(self, name: str, as_file: str) -> None:
        """Move what there is of a campaign's file in among its backups."""
        path = self.file(name)
        if layout.has_remains(path):
            disk.make_folder(layout.folder_of(path))
            layout.move_file(path, layout.folder_of(path) / as_file)

    def require_free(self, name: str) -> None:
        if taken := self.spelling(name):
            raise Refusal(
                "name_taken",
                f"There is already a campaign called {taken}. Choose another name.",
                "To play that one: divine use NAME",
            )


def require_fit(name: str) -> None:
    too_long = len(name) > limits.NAME
    if too_long or not name or _UNFIT.search(name) or names.harmless(name) != name or "\n" in name:
        raise Refusal(
            "invalid",
            f"“{names.tidy(name[: limits.NAME])}” will not do as a campaign’s name. Give a plain "
            f'name of up to {limits.NAME} characters, not a path, and without / \\ : * ? " < > |.',
        )
    if len(name.encode()) > _NAME_BYTES:
        room = len(cut_to_fit(name))
        raise Refusal(
            "invalid",
            f"A campaign’s name is also its file’s, which has room for only {room} of these "
            f"{len(name)} characters. Shorten it.",
        )


def cut_to_fit(name: str, ending: str = "") -> str:
    """The longest name that begins as this one does, and has that ending."""
    start = name[: limits.NAME - len(ending)].encode()[: _NAME_BYTES - len(ending)]
    return start.decode(errors="ignore").rstrip() + ending


def _among(known: list[str], name: str) -> str | None:
    require_fit(name)
    if name in known:
        return name
    return next((other for other in known if folded(other) == folded(name)), None)
