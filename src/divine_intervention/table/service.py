"""The one way into a command, for every front end."""

from collections.abc import Mapping
from typing import Any

from ..rules.refusals import Refusal
from ..rules.state import State
from ..storage.home import Home
from ..storage.seats import SeatToken
from . import access, keys, transaction
from .catalog import binding
from .catalog.command import Answering, Command, no_campaign
from .catalog.reply import Reply, V_co
from .execution import context_for, decide, local_time, system_roller
from .open_table import Table
from .seats import GM, Seat
from .transaction import Request


def run(
    place: Table | Home,
    command: type[Answering[V_co]],
    arguments: Mapping[str, object] | None = None,
    seat: Seat = GM,
    key: str | None = None,
    link: SeatToken | None = None,
) -> Reply[V_co]:
    """Run a command for a seat at an open table or, given only a home, for the host.

    A `key` that the seat has used before gives its first reply again, as `Repeated`.
    The `link` by which the seat is held must still stand when the command takes effect. A request
    that comes by a link may lose its answer on the way, so even a refusal is kept for its key.
    """
    assert issubclass(command, Command)
    arguments = arguments or {}
    if isinstance(place, Home):
        return _with_no_campaign(place, binding.bind(command, arguments))
    access.admit(command, arguments, seat)
    bound = binding.bind(command, arguments)
    keyed = None if key is None else keys.request(seat, key, bound, every_answer=link is not None)
    request = Request(bound, seat, keyed, link)
    try:
        if bound.writes:
            with place.lock:
                return transaction.write(place, request)
        return transaction.read(place, request)
    except Refusal as refusal:
        if keyed:
            keys.keep_afterwards(place, keyed, refusal)
        raise


def _with_no_campaign(home: Home, command: Command) -> Reply[Any]:
    if command.needs_campaign:
        raise no_campaign()
    context = context_for(command, State(), GM, home, None, system_roller, local_time())
    return decide(command, context)
