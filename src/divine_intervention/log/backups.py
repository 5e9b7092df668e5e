"""Rolling backups, and the way back from one."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from . import faults, history
from .home import BACKUPS, Home, replacing, require_fit
from .store import Store

EVERY_ACTIONS = 200
# A long campaign takes a noticeable moment to copy, so it is copied less often.
LONG = 10_000
EVERY_WHILE = timedelta(minutes=5)
EVERY_WHILE_IF_LONG = timedelta(minutes=30)
LATEST_KEPT = 10
DAYS_KEPT = 7
MONTHS_KEPT = 12
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"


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


def make_if_due(store: Store, head: int, now: datetime, milestone: bool = False) -> None:
    """A `milestone`, such as the end of an encounter, is likely to be the last of a night."""
    home, campaign = store.path.parent, store.path.stem
    old = listed(home, campaign)
    if old and not (milestone and head < LONG):
        recent = abs(now - old[0].made) < (EVERY_WHILE if head < LONG else EVERY_WHILE_IF_LONG)
        if recent and 0 <= head - old[0].actions < EVERY_ACTIONS:
            return
    path = home / BACKUPS / campaign / f"{now.astimezone(UTC):{_STAMP}}_{head}.backup"
    with faults.explained(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as copy:
        store.db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        # A damaged copy must never push a sound one out.
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise faults.damaged(store.path, "its copy fails SQLite’s check")
    with faults.explained(path.parent):
        _thin(listed(home, campaign))


def _thin(backups: list[Backup]) -> None:
    """Keep the latest few, and the last of each recent day and month of play."""
    kept = backups[:LATEST_KEPT]
    for period, count in (("%Y-%m-%d", DAYS_KEPT), ("%Y-%m", MONTHS_KEPT)):
        last = {backup.made.strftime(period): backup for backup in reversed(backups)}
        kept += list(last.values())[-count:]
    for backup in backups:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)


def copy(home: Home, path: Path, name: str) -> int:
    """Make a new campaign from the log of a backup or another campaign. Counts its actions."""
    heir = path.parent == home.folder / BACKUPS / name
    with closing(Store(path)) as source, source.reading(), home.creating(name, heir) as store:
        for action, _ in source.oldest_first():
            store.append(action)
        history.rebuild(store)
        return store.head()
