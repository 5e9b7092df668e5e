"""The dialogs. Each has a template of its name in `templates/dialogs/`.

A command with no dialog of its own gets a form made from its fields.
"""

from collections.abc import Callable

from msgspec import Struct
from starlette.datastructures import QueryParams

from ....table import access, registry, service
from ....table.catalog import binding
from ....table.catalog.command import Command
from ....table.commands.gods import Gods
from ....table.commands.status import Status
from ....table.open_table import Table
from ....table.reporting import menus
from ....table.seats import Seat
from ....table.views.gods import PantheonView
from ....table.views.prayer_list import prayers_made
from . import encounters, fight, gods, host, party, prayers, spending
from .request import DialogRequest, Facts


class Dialog(Struct, frozen=True):
    """It opens for a seat that may use `command`, and its template gets `facts`.

    Every dialog also gets `status`, `gods`, and the query as `given`.
    """

    command: str
    facts: Callable[[DialogRequest], Facts] = lambda _: {}


DIALOGS = {
    "add": Dialog("add"),
    "amend": Dialog("amend"),
    "area": Dialog("area"),
    "artifact": Dialog("artifact"),
    "award": Dialog("award", encounters.award),
    "award-preview": Dialog("award", encounters.award_preview),
    "character": Dialog("edit", party.character_form),
    "commands": Dialog("set"),
    "damage": Dialog("damage", fight.harm),
    "date": Dialog("date", prayers.date),
    "debt": Dialog("debt", prayers.debt),
    "dice": Dialog("roll"),
    "edit": Dialog("edit"),
    "encounter": Dialog("end-encounter", encounters.ending),
    "files": Dialog("export"),
    "god": Dialog("god", gods.god_form),
    "god-preview": Dialog("god", gods.god_preview),
    "gods": Dialog("god", gods.every_god),
    "gods-chart": Dialog("odds gods", gods.chart),
    "history": Dialog("log", host.history),
    "import": Dialog("import"),
    "ledger": Dialog("debt", prayers.ledger),
    "menu": Dialog("status"),
    "more-time": Dialog("debt", prayers.debt),
    "note": Dialog("note"),
    "odds-gods": Dialog("odds gods"),
    "owe": Dialog("owe", prayers.owe),
    "pantheon": Dialog("pantheon"),
    "piety": Dialog("piety"),
    "players": Dialog("seats", host.players),
    "plea": Dialog("plead"),
    "prayer": Dialog("pray", prayers.prayer_form),
    "prayer-odds": Dialog("odds pray", prayers.prayer_odds),
    "questions": Dialog("judge"),
    "retire": Dialog("retire", party.retiring),
    "rules": Dialog("status", host.rules),
    "saves": Dialog("area"),
    "settings": Dialog("set"),
    "slay": Dialog("slay", fight.harm),
    "spend": Dialog("reroll", spending.spend),
    "spend-preview": Dialog("reroll", spending.spend),
    "standing": Dialog("standing", prayers.standing),
    "xp-preview": Dialog("end-encounter", encounters.xp_preview),
}
# Where a command's button leads, if not to the dialog of its own name.
FOR_COMMAND = {
    "debt": "ledger",
    "end-encounter": "encounter",
    "invite": "players",
    "log": "history",
    "pray": "prayer",
    "revoke": "players",
    "seats": "players",
    "set": "settings",
}


def facts(table: Table, seat: Seat, name: str, query: QueryParams) -> tuple[str, Facts]:
    """A dialog's template, and what to fill it with."""
    dialog = DIALOGS.get(name)
    command = registry.find(dialog.command if dialog else name)
    access.admit(command, {}, seat)
    status = service.run(table, Status, {}, seat).data
    pantheon = service.run(table, Gods, {}, seat).data
    assert isinstance(pantheon, PantheonView)
    shared = {"given": dict(query), "status": status, "gods": pantheon.gods}
    request = DialogRequest(table, seat, query, status)
    if dialog:
        return f"dialogs/{name}", {**shared, **dialog.facts(request)}
    return "shared/command", {**shared, "command": command, "menus": _menus(request, command)}


def _menus(request: DialogRequest, command: type[Command]) -> dict[str, menus.Menu]:
    """What a form offers in place of a bare number, by field."""
    found = menus.in_status(request.status, command.about.name)
    if any(field.name == "prayer" for field in binding.fields(command)):
        with request.table.reading() as (store, state):
            found["prayer"] = menus.prayers(prayers_made(store, state, request.seat))
    return found
