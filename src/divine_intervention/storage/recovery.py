"""Bringing a campaign back: every action, from wherever it survives, or as one backup had it."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple

from ..rules import structs
from ..rules.refusals import Refusal
from . import (
    backups,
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
)
from .codec import Row
from .home import Home
from .record import Seating
from .store import Draft, Store


class Recovered(Struct, frozen=True):
    """`last` is the time of the last action. `lost` counts later ones that could not be had, and is
    None if nothing says how many there were. `aside` is where the file that it replaces now lies,
    and `later` the name under which what came after its last action can be recovered."""

    actions: int
    last: str
    lost: int | None
    seats: int = 0
    aside: Path | None = None
    later: str | None = None


def recover(home: Home, old: str, new: str, backup: Path | None, replace: bool) -> Recovered:
    """Under its own name a campaign keeps its backups, and with `replace` its seats too."""
    with ExitStack() as stack:
        if replace:
            stack.enter_context(moving.held_still(home.file(old)))
        else:
            home.require_free(new)
        found = salvage.gather(home, old) if new == old or not backup else salvage.Found()
        rows = _rows_of(backup) if backup else found.unbroken()
        lost_from = 0 if backup else found.head if found.sure else None
        if new != old:
            with home.creating(new) as store:
                return _fill(store, old, rows, lost_from)[0]
        with home.drafting(old) as draft:
            recovered, present = _fill(draft, old, rows, lost_from)
            seating = (replace and found.seating) or Seating()
            if not backup and not recovered.lost:
                # So that a page which asks again is not obeyed twice.
                for reply in found.replies:
                    replies.keep(draft, reply)
            seats = _seat(draft, seating, found.revision + 1, present)
            with home.locked():
                if not replace:
                    home.require_free(old)
                aside, later = _take_place(home, old, draft)
    with suppress(Refusal):
        _unseat_strangers(home, seating.mark, present)
    return structs.replace(recovered, seats=seats, aside=aside, later=later)


def _rows_of(backup: Path) -> list[Row]:
    try:
        with closing(Store(backup)) as file, file.reading():
            return [codec.to_row(action) for action, _ in file.oldest_first()]
    except Refusal as refusal:
        if refusal.code not in ("damaged", "bad_file"):
            raise
        hint = "Choose another, or leave out --backup to get every action."
        raise Refusal("damaged", "That backup is damaged.", hint) from refusal


def _fill(store: Store, name: str, rows: list[Row], head: int | None) -> tuple[Recovered, set[int]]:
    """Also gives the ids of its characters."""
    for row in rows:
        codec.from_row(row)
        store.insert(row)
    while store.head():
        try:
            present = history.rebuild(store)
        except faults.DamagedAction as refusal:
            # A row of format 1 can be damaged and yet be read.
            store.db.execute("DELETE FROM actions WHERE seq >= ?", (refusal.seq,))
            continue
        last, lost = store.action(present.head).time, head and max(0, head - present.head)
        return Recovered(present.head, last, lost), set(present.state.characters)
    raise Refusal(
        "unknown_backup",
        f"Nothing of {name} can be recovered: it has no sound backup.",
        "If you have an export: divine restore FILE",
    )


def _seat(draft: Draft, seating: Seating, revision: int, present: set[int]) -> int:
    """The id of a character who has not joined yet may go to another, so their seat must not."""
    kept = [astuple(seat) for seat in seating.seats if seat.character in {0, *present}]
    columns = "id, token_hash, character, made, label"
    draft.db.executemany(f"INSERT INTO seats ({columns}) VALUES (?, ?, ?, ?, ?)", kept)
    if seating.mark:
        draft.db.execute("INSERT INTO mark VALUES (?)", (seating.mark,))
    draft.db.execute("UPDATE seating SET revision = ?", (revision,))
    draft.finish()
    return len(kept)


def _unseat_strangers(home: Home, mark: str | None, present: set[int]) -> None:
    if mark and (home.folder / discord_links.FILE).exists():
        with discord_links.opened(home, writing=True) as book:
            for user, character in book.seats(mark).items():
                if character not in present:
                    book.unseat(mark, user)


def _take_place(home: Home, name: str, draft: Draft) -> tuple[Path | None, str | None]:
    """Nothing is destroyed: the old file is put aside, and so is whatever goes beyond the new."""
    path = home.file(name)
    folder = layout.backups_of(path)
    aside = home.put_away(name)
    try:
        later = _set_aside_beyond(home, name, draft.head())
        record.rewrite(folder / layout.RECORD, draft.entries())
    except (OSError, Refusal):
        if aside:
            layout.move_file(aside, path)
        raise
    draft.close()
    disk.publish(draft.path, path)
    layout.move_file(folder / layout.DELETED, folder / layout.aside_name())
    return aside, later


def _set_aside_beyond(home: Home, name: str, head: int) -> str | None:
    folder = layout.backups_of(home.file(name))
    beyond = [each.path for each in backups.listed(home.folder, name) if each.actions > head]
    if record.position(folder / layout.RECORD).head > head:
        beyond.append(folder / layout.RECORD)
    if not beyond:
        return None
    later = layout.free_folder(folder, "replaced")
    disk.make_folder(later)
    (later / layout.DELETED).touch()
    for each in beyond:
        disk.move(each, later / each.name)
    return later.name
