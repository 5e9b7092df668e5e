"""Bringing a campaign back: every action, from wherever it survives, or as one backup had it."""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from ..rules.refusals import Refusal
from ..rules.state import State
from ..rules.structs import replace
from . import (
    codec,
    discord_links,
    disk,
    faults,
    history,
    layout,
    moving,
    record,
    replies,
    salvage,
    seats,
)
from .codec import StoredAction
from .home import Home
from .salvage import Found
from .seats import Seating, SeatToken
from .store import Draft, Store


class Recovered(Struct, frozen=True):
    """`last` is the time of the last action. `lost` counts later ones that could not be had, and is
    None if nothing says how many there were. `diverged` is whether some were played elsewhere.

    In the campaign's own place, `aside` is where the file that it replaces now lies. `rest` is the
    name by which to recover every action that it lacks.
    """

    state: State
    actions: int
    last: str
    lost: int | None
    diverged: bool
    seats: tuple[SeatToken, ...] = ()
    seats_ended: int = 0
    aside: Path | None = None
    rest: str | None = None


def beside(home: Home, old: str, new: str, backup: Path | None) -> Recovered:
    """Make another campaign, which has no seats."""
    home.require_free(new)
    found = Found() if backup else salvage.gather(home, old)
    with home.creating(new) as store:
        return _fill(store, old, found, backup)


def in_place(home: Home, name: str, backup: Path | None) -> Recovered:
    """Under its own name, a campaign keeps its backups, its seats and its Discord link."""
    with moving.held_still(home.file(name)), home.drafting(name) as draft:
        found = salvage.gather(home, name)
        got = _fill(draft, name, found, backup)
        if not backup and not got.lost:
            # So that a page which asks again is not obeyed twice.
            for reply in found.replies:
                replies.keep(draft, reply)
        seating = found.seating or Seating()
        # The id of a character who has not joined yet may go to another, so their seat must not.
        joined = {0, *got.state.characters}
        kept = tuple(seat for seat in seating.seats if seat.character in joined)
        seats.put_back(draft, Seating(kept, seating.mark), found.revision + 1)
        draft.finish()
        with home.locked():
            aside, rest = _take_place(home, name, draft, "diverged" if got.diverged else "replaced")
    with suppress(Refusal):
        discord_links.recovered(home, seating.mark, joined)
    ended = len(seating.seats) - len(kept)
    return replace(got, seats=kept, seats_ended=ended, aside=aside, rest=rest)


def _rows_of(backup: Path) -> list[StoredAction]:
    try:
        with closing(Store(backup)) as file, file.reading():
            return [codec.to_row(action) for action, _ in file.oldest_first()]
    except Refusal as refusal:
        if refusal.code not in ("damaged", "bad_file"):
            raise
        hint = "Choose another, or leave out --backup to get every action."
        raise Refusal("damaged", "That backup is damaged.", hint) from refusal


def _fill(store: Store, name: str, found: Found, backup: Path | None) -> Recovered:
    for row in _rows_of(backup) if backup else found.unbroken():
        codec.from_row(row)
        store.insert(row)
    while store.head():
        try:
            present = history.rebuild(store)
        except faults.DamagedAction as refusal:
            # A row of format 1 can be damaged and yet be read.
            store.db.execute("DELETE FROM actions WHERE seq >= ?", (refusal.seq,))
            continue
        last = store.action(present.head).time
        if backup:
            return Recovered(present.state, present.head, last, 0, False)
        lost = found.head - present.head if found.sure else None
        return Recovered(present.state, present.head, last, lost, found.diverged)
    raise Refusal(
        "unknown_backup",
        f"Nothing of {name} can be recovered: it has no sound backup.",
        "If you have an export: divine restore FILE",
    )


def _take_place(home: Home, name: str, draft: Draft, why: str) -> tuple[Path | None, str | None]:
    """Nothing is destroyed. Whatever holds an action that the draft lacks goes to a folder of its
    own, which is listed as a campaign that can be recovered."""
    path, old_file = home.file(name), salvage.file_of(home, name)
    folder = layout.folder_of(path)
    rest = layout.free_folder(folder, why)
    strays = _strays(path, draft)
    stray_file = _lacks_any(draft, salvage.read(old_file).rows.values())
    aside = rest / layout.DELETED if stray_file else folder / layout.aside_name()
    replaces = layout.has_remains(path)
    disk.make_folder(aside.parent)
    layout.move_file(old_file, aside)
    try:
        if strays or stray_file:
            disk.make_folder(rest)
            (rest / layout.DELETED).touch()
        for stray in strays:
            disk.move(stray, rest / stray.name)
        record.rewrite(layout.record_of(path), draft.entries())
    except (OSError, Refusal):
        layout.move_file(aside, old_file)
        raise
    draft.close()
    disk.publish(draft.path, path)
    return aside if replaces else None, rest.name if rest.exists() else None


def _strays(path: Path, draft: Draft) -> list[Path]:
    """Those of the backups and the second record that hold an action which the draft lacks."""
    backups = layout.backups_of(path)
    strays = [backup.path for backup in backups if not draft.holds(backup.actions, backup.checksum)]
    recorded = record.entries(layout.record_of(path))
    if _lacks_any(draft, [entry.action for entry in recorded if entry.action]):
        strays.append(layout.record_of(path))
    return strays


def _lacks_any(draft: Draft, rows: Iterable[StoredAction]) -> bool:
    return not all(draft.holds(row.seq, row.checksum) for row in rows)
