"""Renaming and deleting a campaign, while other programs may have it open."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..rules.refusals import Refusal
from . import discord_links, disk, faults, layout, record, renames, seats
from .home import Home, require_fit
from .store import Remains, Store


@contextmanager
def held_still(path: Path) -> Iterator[None]:
    """Keep writers out. None can write to a file that is too damaged to lock.

    On Windows it must be closed to be moved, and cannot be moved while anyone writes to it.
    """
    with ExitStack() as stack:
        try:
            file = stack.enter_context(closing(Remains(path)))
            if not disk.WINDOWS:
                stack.enter_context(file.transaction(write=True))
        except Refusal as refusal:
            if refusal.code == "locked":
                raise
        yield


def rename(home: Home, old: str, new: str) -> list[str]:
    """Gives warnings. Open programs follow by the note that is left for them."""
    require_fit(new)
    home.finish_killed_rename()
    source, target = home.path(old), home.file(new)
    mark = _mark(source)
    with held_still(source), home.locked():
        if home.spelling(old) != source.stem:
            raise home.unknown(old)
        if new == source.stem or layout.folded(new) != layout.folded(source.stem):
            home.require_free(new)
            home.clear(new)
        with faults.explained(source), renames.noting(home.folder, source.stem, new):
            layout.move_file(source, target)
            try:
                return _follow(home, source, target, mark)
            except (OSError, Refusal):
                layout.move_file(target, source)
                _move_backups(layout.folder_of(target), layout.folder_of(source))
                raise


def finish_rename(home: Home) -> None:
    """Finish a rename that was killed once the file had moved. A live one still holds the lock."""
    with suppress(Refusal), home.locked(wait=False), faults.explained(home.folder):
        for note in renames.unfinished(home.folder):
            if note.new in home.names() and note.old not in home.names():
                source, target = home.file(note.old), home.file(note.new)
                layout.move_file(source, target)
                _follow(home, source, target, _mark(target))
        renames.finished(home.folder)


def _follow(home: Home, source: Path, target: Path, mark: str | None) -> list[str]:
    """Give the new name to all but the file. Any of it can be done twice."""
    _move_backups(layout.folder_of(source), layout.folder_of(target))
    if layout.folded(home.chosen() or "") == layout.folded(source.stem):
        home.choose(target.stem)
    try:
        discord_links.renamed(home, mark, target.stem)
    except Refusal:
        return ["Its Discord link could not follow. Link it again."]
    return []


def _move_backups(source: Path, target: Path) -> None:
    if not source.is_dir():
        return
    if target.is_dir() and not target.samefile(source):
        # Where nothing could be held still, a write under the new name may have come first.
        for file in source.iterdir():
            if (target / file.name).exists():
                file.unlink()
            else:
                disk.move(file, target / file.name)
        source.rmdir()
    else:
        disk.move(source, target)


def delete(home: Home, name: str) -> str:
    """Put its file in among its backups. Gives its own spelling."""
    found = home.last_spelling(name)
    if found is None or home.is_deleted(found):
        raise home.unknown(name)
    path = home.file(found)
    mark = _mark(path)
    with held_still(path), home.locked(), faults.explained(path):
        folder = layout.folder_of(path)
        if _has_anothers_backups(path):
            layout.set_aside(folder)
        layout.move_file(folder / layout.DELETED, folder / layout.aside_name())
        home.move_aside(found, layout.DELETED)
        (folder / layout.DELETED).touch()
    # A link whose campaign is gone does nothing, and a recovered one never has this mark.
    with suppress(Refusal):
        discord_links.ended(home, mark)
    return found


def _has_anothers_backups(path: Path) -> bool:
    with suppress(Refusal), closing(Store(path)) as store, store.reading():
        return store.recorded() is None
    return False


def _mark(path: Path) -> str | None:
    with suppress(Refusal), closing(Remains(path)) as file, file.transaction():
        return seats.seating(file).mark
    mark = None
    for entry in record.entries(layout.record_of(path)):
        if entry.seating:
            mark = entry.seating.mark
    return mark
