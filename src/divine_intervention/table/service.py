"""Running a command by its name, with arguments from outside."""

from collections.abc import Mapping
from typing import cast

from ..rules.dice import Roller
from ..rules.refusals import Refusal
from ..rules.state import State
from ..storage.home import Home
from ..storage.seats import SeatToken
from . import access, registry
from .catalog import binding
from .catalog.command import Answering, Command, no_campaign
from .catalog.reply import Reply, V_co
from .execution import context_for, decide, local_time, system_roller
from .seats import GM, Seat
from .transaction import Table
from .views.base import View


def run(
    table: Table,
    name: str,
    arguments: Mapping[str, object] | None = None,
    seat: Seat = GM,
    key: str | None = None,
    held: SeatToken | None = None,
) -> Reply[View]:
    """Run a command for a seat. A `key` used before gives its first reply again."""
    kind, arguments = registry.find(name), arguments or {}
    access.admit(kind, arguments, seat)
    return table.once(binding.bind(kind, arguments), seat, key, held)


def run_apart(command: Answering[V_co], home: Home, roller: Roller = system_roller) -> Reply[V_co]:
    """Run a command with no campaign open: one of the host's, or one that needs none."""
    assert isinstance(command, Command)
    if command.needs_campaign:
        raise no_campaign()
    context = context_for(command, State(), GM, home, None, roller, local_time())
    return cast(Reply[V_co], decide(command, context))


def run_at_home(
    home: Home, name: str, arguments: Mapping[str, object], campaign: str | None = None
) -> Reply[View]:
    """Run any command as the host, on the campaign named or else the one last chosen."""
    kind = registry.find(name)
    chosen = campaign or home.chosen()
    if kind.about.access == "host":
        for field in binding.fields(kind):
            if field.suggests == "campaign" and not field.required:
                arguments = {**arguments, field.name: arguments.get(field.name) or chosen}
        return run_apart(binding.bind(kind, arguments), home)
    return perform_at_home(home, binding.bind(kind, arguments), campaign)


def perform_at_home(home: Home, command: Answering[V_co], campaign: str | None) -> Reply[V_co]:
    assert isinstance(command, Command)
    chosen = campaign or home.chosen()
    if chosen is None or not (campaign or command.needs_campaign or home.spelling(chosen)):
        if command.needs_campaign and home.names():
            raise Refusal("no_campaign", "No campaign is chosen.", "Choose one: divine use NAME")
        return run_apart(command, home)
    with Table(home, chosen) as table:
        return table.perform(command)
