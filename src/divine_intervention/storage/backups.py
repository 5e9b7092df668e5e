"""Rolling backups."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from ..rules.refusals import Refusal
from . import disk, faults, history
from .home import Home, require_fit
from .layout import BACKUPS, LOCK, STAMP, SUFFIX, backups_of
from .store import Store

EVERY_ACTIONS = 200
# A long campaign takes a noticeable moment to copy, so it is copied less often.
LONG = 10_000
EVERY_WHILE = timedelta(minutes=5)
EVERY_WHILE_IF_LONG = timedelta(minutes=30)
LATEST_KEPT = 10
DAYS_KEPT = 7
MONTHS_KEPT = 12


class Backup(Struct, frozen=True):
    path: Path
    made: datetime
    actions: int


def listed(home: Path, campaign: str) -> list[Backup]:
    """Newest first."""
    require_fit(campaign)
    found = []
    for path in (home / BACKUPS / campaign).glob("*.backup"):
        stamp, _, actions = path.stem.partition("_")
        try:
            found.append(Backup(path, datetime.fromisoformat(stamp.replace("-", "")), int(actions)))
        except ValueError:
            continue
    return sorted(found, key=lambda backup: backup.made, reverse=True)


class Keeper:
    """Backs one open campaign up. It looks in the folder only when a backup may be due."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._newest: Backup | None = None

    def after(self, head: int, now: datetime, milestone: bool) -> None:
        """A `milestone`, such as the end of an encounter, is likely to be the last of a night."""
        known = self._newest if self._newest and self._newest.path.exists() else None
        if _is_due(known, head, now, milestone):
            path = self._store.path
            self._newest = next(iter(listed(path.parent, path.stem)), None)
            _tend(self._store, now, _is_due(self._newest, head, now, milestone))


def _tend(store: Store, now: datetime, due: bool) -> None:
    """Clear away the drafts that a crash has left, and make a backup if it is `due`."""
    home, campaign, folder = store.path.parent, store.path.stem, backups_of(store.path)
    if not due and not disk.drafts(folder):
        return
    try:
        with disk.locked(folder / LOCK, wait=False):
            # Whoever was writing these would still hold the lock.
            for draft in disk.drafts(folder):
                draft.unlink(missing_ok=True)
            if due:
                _make(store, folder, now)
                _thin(listed(home, campaign))
    except Refusal as refusal:
        # Another program may be making one, or have just renamed or deleted the campaign.
        if refusal.code != "locked" and (home / f"{campaign}{SUFFIX}").exists():
            raise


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
                head = store.head()
                store.db.backup(copy)
            # A damaged copy must never push a sound one out.
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise faults.damaged(store.path, "its copy fails SQLite’s check")
        disk.publish(draft, folder / f"{now.astimezone(UTC):{STAMP}}_{head}.backup")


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


def copy(home: Home, path: Path, name: str) -> int:
    """Make a new campaign from the log in another's file. Counts its actions."""
    with closing(Store(path)) as source, source.reading(), home.creating(name) as store:
        for action, _ in source.oldest_first():
            store.append(action)
        return history.rebuild(store).head
