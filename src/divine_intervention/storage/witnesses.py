"""Holding a campaign's file to all that shows how far it has come.

A sync tool can put an older copy, or one that was played elsewhere, over the file or over the whole
home. The second record, the backups and a running program's memory each bear witness against it.
"""

from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from ..rules.refusals import Refusal
from . import codec, faults, layout, record
from .actions import Actions
from .record import Position, Recorded


class Sighting(Struct, frozen=True):
    """A file as a program saw it: its first action's checksum, when it was made, and how far on."""

    first: int
    made: int
    at: Position


Sightings = dict[Path, Sighting]


def is_rolled_back(file: Actions, now: Sighting, before: Sighting) -> bool:
    """A file that was made since is a recovery or a new campaign, and is meant to be there."""
    if now == before or now.first != before.first or now.made > before.made:
        return False
    return not file.has_reached(before.at)


def testify(file: Actions, seen: Position) -> None:
    """Put in the second record how far the campaign had come, so that every program refuses."""
    path = layout.record_of(file.path)
    if file.has_reached(record.position(path)):
        try:
            record.append(path, [Recorded(codec.FORMAT, seen)])
        except Refusal as refusal:
            raise faults.older(file.path) from refusal


def is_anothers_record(file: Actions) -> bool:
    for entry in record.entries(layout.record_of(file.path)):
        if entry.action:
            return entry.action.seq == 1 and entry.action != file.row(1)
    return False


def backups_agree(file: Actions) -> bool:
    return all(file.holds(made.actions, made.checksum) for made in layout.backups_of(file.path))


def verdict(file: Actions) -> Refusal:
    """Why a file that lacks something is refused: it is behind, or has gone another way."""
    head = file.head()
    last = file.row(head)
    recorded = record.position(layout.record_of(file.path))
    if recorded.head < head and not file.has_reached(recorded):
        return faults.diverged(file.path)
    for entry in record.entries(layout.record_of(file.path)):
        if entry.at.head <= head and not file.holds(entry.at.head, entry.at.checksum):
            return faults.diverged(file.path)
    for backup in layout.backups_of(file.path):
        if backup.actions <= head:
            if not file.holds(backup.actions, backup.checksum):
                return faults.diverged(file.path)
        else:
            with suppress(Refusal), closing(Actions(backup.path)) as longer, longer.transaction():
                if longer.row(head) != last:
                    return faults.diverged(file.path)
    return faults.older(file.path)
