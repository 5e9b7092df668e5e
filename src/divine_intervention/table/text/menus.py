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
    pleas = (each for each in status.requests if own in (None, each.who))
    return {
        "roll": {each.id: each.title for each in status.open_rolls},
        "request": {each.id: f"{each.who} to {each.god}: {each.plea}" for each in pleas},
        "id": {each.id: each.sentence for each in nearest_first(status.debts)},
        "encounter": {each.id: _encounter(each) for each in reversed(status.unpaid_encounters)},
    }


def _encounter(each: EncounterView) -> str:
    return f"{each.name or f'Encounter {each.id}'}, with {listed(each.present) or 'nobody'}"


def prayers(made: Iterable[PrayerView]) -> Menu:
    return {
        each.id: f"{each.who} to {each.god}, {each.outcome}{f': {each.plea}' * bool(each.plea)}"
        for each in made
        if each.id
    }
