"""A seat's request as a command. A page's press and a script's call both come this way."""

from collections.abc import Iterable

from fastapi import Request

from ..table import access
from ..table.catalog.command import Command
from ..table.catalog.reply import Reply
from ..table.views.base import View
from . import bodies
from .seats.access import SeatHolder


async def run(
    request: Request,
    holder: SeatHolder,
    command: type[Command],
    filled: Iterable[tuple[str, str]] = (),
) -> tuple[Reply[View], bodies.Arguments]:
    """Gives the reply, and the arguments: the body's, and those that a button had `filled` in."""
    if bodies.takes_files(command):
        # Before the body, so that nobody can send a file who may not use it.
        access.admit(command, {}, holder.seat)
    async with bodies.arguments(request, command, filled) as given:
        bodies.require_no_paths(command, given)
        key = request.headers.get("idempotency-key")
        return await holder.live.run(command, given, holder.link, key), given
