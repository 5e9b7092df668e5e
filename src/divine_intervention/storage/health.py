"""Whether a campaign is well: at a glance for a list, or thoroughly for `check`."""

from contextlib import closing
from typing import Literal

from msgspec import Struct

from ..rules.refusals import Code, Refusal
from . import faults, history, record, seats
from .home import Home
from .store import Store

Health = Literal[
    "sound",
    "damaged",
    "older_copy",
    "diverged",
    "newer_format",
    "unreadable",  # The disk, or the file's permissions, would not let it be read.
    "missing",
    "deleted",
]
_BY_CODE: dict[Code, Health] = {
    "damaged": "damaged",
    "bad_file": "damaged",
    "file_changed": "older_copy",
    "newer_format": "newer_format",
    # A program is writing to it.
    "locked": "sound",
}


class Checkup(Struct, frozen=True):
    """Of its checkpoints, some were `right` and some `wrong`. The second record is `mended` if it
    had to be written again."""

    actions: int
    right: int
    wrong: int
    mended: bool


def glance(home: Home, name: str) -> tuple[Health, int | None]:
    """Also counts its actions, if it can. It reads only what playing on would, and never waits."""
    try:
        with closing(home.open(name, wait=False)) as store, store.reading(wait=False):
            store.recorded()
            return "sound", history.present(store).head
    except faults.Diverged:
        return "diverged", None
    except Refusal as refusal:
        return _BY_CODE.get(refusal.code, "unreadable"), None


def check(store: Store) -> Checkup:
    with store.reading():
        right, wrong = history.verify(store)
    with store.reading():
        actions = store.head()
        if store.recorded() is None:
            raise Refusal(
                "file_changed",
                f"{store.path.name} is not the campaign that was last played under that name. "
                "Playing on in it sets the other aside, where it can still be recovered.",
                f'To get the other back now: divine recover "{store.path.stem}"',
            )
        whole = _record_is_whole(store)
    # A file of format 1 gets its second record with its first write.
    mend = not whole and store.writable and store.format > 1
    if mend or wrong:
        with store.writing():
            if wrong:
                history.rebuild(store)
            if mend:
                record.rewrite(store.record_path, store.entries())
    return Checkup(actions, right, wrong, mend)


def _record_is_whole(store: Store) -> bool:
    seqs, seating, revision = set(), None, store.revision()
    for entry in record.entries(store.record_path):
        if entry.action:
            seqs.add(entry.action.seq)
        if entry.seating and entry.at.revision == revision:
            seating = entry.seating
    if seating and seating != seats.seating(store):
        raise faults.damaged(store.path, "its seats are not as they were written")
    return bool(seating) and len(seqs) == store.head()
