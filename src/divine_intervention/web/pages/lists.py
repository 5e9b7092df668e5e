"""What a form offers in place of a bare number or a command-line word."""

from collections.abc import Iterable

from ...rules.games import GAMES
from ...table.catalog.command import Command
from ...table.catalog.fields import Field
from ...table.text import menus
from ...table.views.prayers import PrayerView
from ...table.views.status import StatusView

# By field: each number that it can take, and what the table knows that by.
Lists = dict[str, menus.Menu]

_WORDS = {
    **{name: game.title for name, game in GAMES.items() if game.hosts},
    "days": "A count of days",
    "earth": "Our own",
    "harn": "Hârn’s",
}
# For a field that no part has labelled.
LABELS = {
    "amount": "Damage",
    "by": "Countered by",
    "favor_roll": "Favor roll",
    "like": "Domain",
    "limit": "How many",
    "loose": "No entered roll caused it",
    "no_god": "Worships no god",
    "no_hidden": "Let the players see them",
    "normal": "Damage if not a critical",
    "save": "Saves",
    "share": "XP of their own",
    "temp_hp": "Temporary hp",
}


def choices(field: Field) -> dict[str, str]:
    return {each: _WORDS.get(each, each.replace("-", " ").capitalize()) for each in field.choices}


def in_status(status: StatusView | None, command: type[Command]) -> Lists:
    found = menus.in_status(status, command.about.name) if status else {}
    return {field: _shortened(menu) for field, menu in found.items()}


def prayers(made: Iterable[PrayerView]) -> menus.Menu:
    return _shortened(menus.prayers(made))


def _shortened(menu: menus.Menu) -> menus.Menu:
    return {id: text if len(text) <= 80 else f"{text[:79]}…" for id, text in menu.items()}
