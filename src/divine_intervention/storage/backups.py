"""Rolling backups."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from ..rules.refusals import Refusal
from . import copier, disk, faults, layout
from .home import Home
from .layout import Backup
from .store import Store

EVERY_ACTIONS = 200
# A long campaign takes a noticeable moment to copy, so it is copied less often.
LONG = 10_000
EVERY_WHILE = timedelta(minutes=5)
EVERY_WHILE_IF_LONG = timedelta(minutes=30)
LATEST_KEPT = 10
DAYS_KEPT = 7
MONTHS_KEPT = 12


def after(home: Home, store: Store, now: datetime, milestone: bool) -> list[str]:
    """After an action, make a backup if one is due, and with it a copy. Gives warnings for the GM.

    A `milestone`, such as the end of an encounter, is likely to be the last of a night.
    """
    assert store.seen
    path, folder = store.path, layout.folder_of(store.path)
    newest = next(iter(layout.backups_of(path)), None)
    due = _is_due(newest, store.seen.head, now, milestone)
    if not due and not disk.drafts(folder):
        return []
    try:
        with disk.locked(folder / layout.LOCK, wait=False):
            # Whoever was writing these would still hold the lock.
            for draft in disk.drafts(folder):
                draft.unlink(missing_ok=True)
            if due:
                _make(store, folder, now)
                _thin(layout.backups_of(path))
    except Refusal as refusal:
        # Another program may be making one, or have just renamed or deleted the campaign.
        if refusal.code != "locked" and path.exists():
            return [faults.not_backed_up(refusal), *copier.after_backup(home)]
    return copier.after_backup(home) if due else []


def _is_due(newest: Backup | None, head: int, now: datetime, milestone: bool) -> bool:
    if not newest or (milestone and head < LONG):
        return True
    recent = abs(now - newest.made) < (EVERY_WHILE if head < LONG else EVERY_WHILE_IF_LONG)
    # Spaced by the campaign's length, so that the copying comes to the same for each action.
    return not (recent and 0 <= head - newest.actions < EVERY_ACTIONS * max(1, head // LONG))


def _make(store: Store, folder: Path, now: datetime) -> None:
    with disk.drafting(folder / "backup") as draft:
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            with store.reading():
                at = store.position()
                store.db.backup(copy)
            # A damaged copy must never push a sound one out.
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise faults.damaged(store.path, "its copy fails SQLite’s check")
        disk.publish(draft, folder / layout.backup_name(now, at.head, at.checksum))


def _thin(backups: list[Backup]) -> None:
    """Keep the latest few, and the last of each recent day and month of play."""
    kept = backups[:LATEST_KEPT]
    for period, count in (("%Y-%m-%d", DAYS_KEPT), ("%Y-%m", MONTHS_KEPT)):
        last = {backup.made.strftime(period): backup for backup in reversed(backups)}
        kept += list(last.values())[-count:]
    for backup in backups:
        if backup not in kept:
            # On Windows a virus scanner may hold it. It goes next time.
            with suppress(PermissionError):
                backup.path.unlink(missing_ok=True)
