"""Seating a browser, and naming the seats that it holds."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from ...storage.seats import SeatToken
from ...table import service
from ...table.commands.status import Status
from ...table.seats import Seat
from .. import urls
from ..live.live_campaign import LiveCampaign
from . import cookies
from .access import SeatHolder

# The first that a browser's User-Agent has, since most claim to be others too.
_DEVICES = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}


async def seat(request: Request, live: LiveCampaign, link: SeatToken, token: str) -> Response:
    """Add a seat to those that the browser holds, in place of any for the same character."""
    response = RedirectResponse(urls.table_path(live.name), 303)
    for other, held in (await live.links(cookies.tokens(request, live.name))).items():
        if held.character != link.character:
            cookies.keep(request, response, cookies.own(other), other)
        elif other != token:
            response.delete_cookie(cookies.own(other))
    agent = request.headers.get("user-agent", "")
    device = next((name for word, name in _DEVICES.items() if word in agent), None)
    await live.call(lambda: live.table.note_use(link, device))
    cookies.keep(request, response, cookies.own(token), token)
    return cookies.keep(request, response, cookies.latest(live.name), token)


async def held(holder: SeatHolder) -> dict[int, str]:
    """Whom each of the browser's seats at this table is for, by character."""

    def who(character: int) -> str:
        if not character:
            return "The GM"
        status = service.run(holder.live.table, Status, {}, Seat(character=character)).data
        return status.seat.who or "Looking on"

    return await holder.live.look(
        holder.link, lambda: {each: who(each) for each in holder.characters}
    )
