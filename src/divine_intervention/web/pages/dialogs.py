"""Opening a dialog. A command with none designed for it gets a form made from its fields."""

from starlette.datastructures import QueryParams

from ...table import access as permissions
from ...table import registry, service
from ...table.catalog import binding
from ...table.catalog.command import Command
from ...table.commands.gods import Gods
from ...table.commands.status import Status
from ...table.open_table import Table
from ...table.seats import Seat
from ...table.views.gods import PantheonView
from ...table.views.prayer_list import prayers_made
from ...table.views.status import StatusView
from . import lists
from .part import DialogRequest, Facts
from .parts import DIALOGS


def command_form(command: type[Command], query: QueryParams, status: StatusView | None) -> Facts:
    """What a form made from fields needs. The host's have no campaign, and so no `status`."""
    return {"command": command, "given": dict(query), "status": status, "gods": [], "lists": {}}


def facts(table: Table, seat: Seat, name: str, query: QueryParams) -> tuple[str, Facts]:
    """A dialog's template, and what to fill it with."""
    template, dialog = DIALOGS.get(name, ("shared/command", None))
    command = dialog.command if dialog else registry.find(name)
    permissions.admit(command, {}, seat)
    status = service.run(table, Status, {}, seat).data
    pantheon = service.run(table, Gods, {}, seat).data
    assert isinstance(pantheon, PantheonView)
    own = dialog.facts(DialogRequest(table, seat, query, status)) if dialog else {}
    shared = {**command_form(command, query, status), "gods": pantheon.gods}
    if not dialog and any(field.name == "prayer" for field in binding.fields(command)):
        with table.reading() as (store, state):
            shared["lists"] = {"prayer": lists.prayers(prayers_made(store, state, seat))}
    return template, {**shared, **own}
