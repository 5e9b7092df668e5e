"""The JSON API: every command, for whichever seat the token is."""

import msgspec
from fastapi import APIRouter, Request, Response

from ...table import registry
from ...table.catalog.reply import Repeated
from ...table.following import Snapshot
from ...table.seats import Seat
from ...table.views.history import Entry
from .. import commands, responses
from ..seats.access import Seated, SeatHolder

PREFIX = "/api/campaigns/{name}"
router = APIRouter(prefix=PREFIX)


async def _read(request: Request, holder: SeatHolder, command: str) -> Response:
    reply = await holder.live.run(registry.find(command), dict(request.query_params), holder.link)
    return responses.json(reply.json())


@router.get("/status")
async def status(request: Request, holder: Seated) -> Response:
    return await _read(request, holder, "status")


@router.get("/log")
async def log(request: Request, holder: Seated) -> Response:
    return await _read(request, holder, "log")


def _status_and_log(now: Snapshot, seat: Seat) -> tuple[msgspec.Raw, list[Entry]]:
    """Some changes, such as a damage roll, show only in the log."""
    return msgspec.Raw(msgspec.json.encode(now.status(seat))), now.log(seat)


@router.get("/stream")
async def stream(holder: Seated) -> Response:
    views = holder.live.streams.follow(holder.link, _status_and_log)
    return responses.events(view[0] if view else None async for view in views)


@router.post("/commands/{command:path}")
async def command(request: Request, holder: Seated) -> Response:
    reply, _ = await commands.run(request, holder, registry.find(request.path_params["command"]))
    if reply.download:
        return responses.attachment(reply.download)
    response = responses.json(reply.json())
    if isinstance(reply.data, Repeated) and reply.data.undone:
        response.headers["X-Undone"] = "true"
    return response
