"""The folder where campaigns live."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from ..rules import limits, names
from ..rules.refusals import Refusal
from . import disk, faults, layout, record
from .layout import BACKUPS, folded
from .layout import SUFFIX as SUFFIX
from .store import Draft, Store

# A draft that has not been written to for this many seconds was left by a killed program.
_ABANDONED = 3600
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

    def gone(self) -> list[str]:
        """The campaigns that have no file, and can be recovered."""
        here = set(map(folded, self.names()))
        found = (
            folder.name
            for folder in self.folder.glob(f"{BACKUPS}/*")
            if folded(folder.name) not in here and not _UNFIT.search(folder.name)
            if any(each.suffix in (".record", ".backup", ".aside") for each in folder.glob("*"))
        )
        return sorted(found, key=str.casefold)

    def is_deleted(self, name: str) -> bool:
        path = self.file(name)
        return not path.exists() and (layout.backups_of(path) / layout.DELETED).exists()

    def spelling(self, name: str) -> str | None:
        """The campaign's own name. Case never matters, since to some disks it does not."""
        return _among(self.names(), name)

    def last_spelling(self, name: str) -> str | None:
        """Also of a campaign whose file is gone."""
        return self.spelling(name) or _among(self.gone(), name)

    def renamed_to(self, former: str, since: int | None = None) -> str | None:
        """The name now of the campaign that last had that one, or that had it at a `time_ns`."""
        if since is None:
            given_up = (
                e.when for e in layout.renames(self.folder) if folded(e.old) == folded(former)
            )
            since = max(given_up, default=0)
        name = None
        while rename := layout.next_rename(self.folder, name or former, since):
            name, since = rename.new, rename.when + 1
        return name and self.spelling(name)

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

    def choose(self, name: str) -> None:
        with disk.replacing(self.folder / ".chosen") as draft:
            draft.write_text(name, "utf-8")

    def locked(self) -> AbstractContextManager[None]:
        """For taking or freeing a name. Take it after any campaign's own lock."""
        return disk.locked(self.folder / ".lock")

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
        with faults.explained(self.folder):
            disk.make_folder(self.folder)
        for old in disk.drafts(self.folder):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > _ABANDONED:
                    old.unlink()
        with disk.drafting(self.file(name)) as path, closing(Draft(path)) as draft:
            yield draft

    def clear(self, name: str) -> None:
        """Set aside all that an earlier campaign of this name has left."""
        self.put_away(name)
        if earlier := _among(self.gone(), name):
            layout.set_aside(self.folder / BACKUPS / earlier)

    def put_away(self, name: str, as_file: str | None = None) -> Path | None:
        """Move what there is of a campaign's file in among its backups, and say where."""
        path = self.file(name)
        if not layout.has_remains(path):
            return None
        target = layout.backups_of(path) / (as_file or layout.aside_name())
        disk.make_folder(target.parent)
        layout.move_file(path, target)
        return target

    def require_free(self, name: str) -> None:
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


def _among(known: list[str], name: str) -> str | None:
    require_fit(name)
    if name in known:
        return name
    return next((each for each in known if folded(each) == folded(name)), None)
