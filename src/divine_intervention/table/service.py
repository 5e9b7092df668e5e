"""The one way into a command, for every front end."""

from collections.abc import Mapping
from typing import overload

from ..rules.state import State
from ..storage.home import Home
from ..storage.seats import SeatToken
from . import access, keys, registry, transaction
from .catalog import binding
from .catalog.command import Answering, Command, no_campaign
from .catalog.reply import Reply, V_co
from .execution import context_for, decide, local_time, system_roller
from .open_table import Table
from .seats import GM, Seat
from .views.base import View


@overload
def run(
    place: Table | Home,
    command: type[Answering[V_co]],
    arguments: Mapping[str, object] | None = None,
    seat: Seat = GM,
    *,
    link: SeatToken | None = None,
) -> Reply[V_co]: ...


@overload
def run(
    place: Table | Home,
    command: str | type[Command],
    arguments: Mapping[str, object] | None = None,
    seat: Seat = GM,
    key: str | None = None,
    link: SeatToken | None = None,
) -> Reply[View]: ...


def run(
    place: Table | Home,
    command: str | type[Answering[View]],
    arguments: Mapping[str, object] | None = None,
    seat: Seat = GM,
    key: str | None = None,
    link: SeatToken | None = None,
) -> Reply[View]:
    """Run a command for a seat at an open table or, given only a home, for the host.

    A `key` that the seat has used before gives its first reply again, as `Repeated`.
    The `link` by which the seat is held must still stand when the command takes effect. A request
    that comes by a link may lose its answer on the way, so even a refusal is kept for its key.
    """
    kind = registry.find(command) if isinstance(command, str) else command
    assert issubclass(kind, Command)
    arguments = arguments or {}
    if isinstance(place, Home):
        return _with_no_campaign(place, binding.bind(kind, arguments))
    access.admit(kind, arguments, seat)
    bound = binding.bind(kind, arguments)
    keyed = None if key is None else keys.request(seat, key, bound, every_answer=link is not None)
    return transaction.perform(place, bound, seat, keyed, link)


def _with_no_campaign(home: Home, command: Command) -> Reply[View]:
    if command.needs_campaign:
        raise no_campaign()
    context = context_for(command, State(), GM, home, None, system_roller, local_time())
    return decide(command, context)
