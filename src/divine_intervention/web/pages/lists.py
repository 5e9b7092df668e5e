"""What a form offers in place of a bare number."""

from collections.abc import Iterable

from ...table.catalog.command import Command
from ...table.text import menus
from ...table.views.prayers import PrayerView
from ...table.views.status import StatusView

# By field: each number that it can take, and what the table knows that by.
Lists = dict[str, menus.Menu]


def in_status(status: StatusView | None, command: type[Command]) -> Lists:
    found = menus.in_status(status, command.about.name) if status else {}
    return {field: _shortened(menu) for field, menu in found.items()}


def prayers(made: Iterable[PrayerView]) -> menus.Menu:
    return _shortened(menus.prayers(made))


def _shortened(menu: menus.Menu) -> menus.Menu:
    return {id: text if len(text) <= 80 else f"{text[:79]}…" for id, text in menu.items()}
