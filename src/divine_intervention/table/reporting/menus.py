"""What the table knows a thing by, for a menu that stands in place of its number."""

from collections.abc import Iterable

from ...rules.names import listed
from ..views.party import EncounterView
from ..views.prayers import PrayerView, nearest_first
from ..views.status import StatusView

Menu = dict[int, str]


def in_status(status: StatusView, command: str) -> dict[str, Menu]:
    """By the name of the command's field."""
    own = status.seat.who if command == "withdraw" else None
    pleas = (plea for plea in status.pleas if own in (None, plea.who))
    return {
        "roll": {roll.id: roll.title for roll in status.open_rolls},
        "request": {plea.id: f"{plea.who} to {plea.god}: {plea.plea}" for plea in pleas},
        "id": {debt.id: debt.sentence for debt in nearest_first(status.debts)},
        "encounter": {
            unpaid.id: _encounter(unpaid) for unpaid in reversed(status.unpaid_encounters)
        },
    }


def _encounter(encounter: EncounterView) -> str:
    name = encounter.name or f"Encounter {encounter.id}"
    return f"{name}, with {listed(encounter.present) or 'nobody'}"


def prayers(made: Iterable[PrayerView]) -> Menu:
    return {prayer.id: _prayer(prayer) for prayer in made if prayer.id}


def _prayer(prayer: PrayerView) -> str:
    told = f"{prayer.who} to {prayer.god}, {prayer.verdict}"
    return f"{told}: {prayer.plea}" if prayer.plea else told
