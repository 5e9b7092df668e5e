"""Seating a browser, naming the seats that it holds, and letting it leave them."""

from functools import partial

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...storage.seats import SeatToken
from ...table import service
from ...table.commands.seating import Revoke
from .. import urls
from ..live.live_campaign import LiveCampaign
from . import access, cookies, sign_ins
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


def device_of(request: Request) -> str | None:
    agent = request.headers.get("user-agent", "")
    return next((name for word, name in _DEVICES.items() if word in agent), None)


async def links_held(request: Request, live: LiveCampaign) -> dict[str, SeatToken]:
    """The browser's seats at this table, by cookie."""
    tokens = cookies.tokens(request, live.name)
    links = await live.links(list(tokens.values()))
    return {cookie: links[token] for cookie, token in tokens.items() if token in links}


async def seat(request: Request, live: LiveCampaign, link: SeatToken, cookie: str) -> Response:
    """Add a seat to those that the browser holds, in place of any for the same character."""
    response = RedirectResponse(urls.table_path(live.name), 303)
    for other, held in (await links_held(request, live)).items():
        if held.character != link.character:
            cookies.keep(request, response, cookies.own(other), other)
        elif other != cookie:
            response.delete_cookie(cookies.own(other))
    await live.in_turn(None, partial(live.table.note_use, link, device_of(request)))
    cookies.keep(request, response, cookies.own(cookie), cookie)
    cookies.keep(request, response, cookies.latest(live.name), cookie)
    return response


async def leave(request: Request, response: Response, live: LiveCampaign, character: int) -> None:
    """The browser forgets its cookie, and the table would no longer take it."""
    tokens = cookies.tokens(request, live.name)
    for cookie, link in (await links_held(request, live)).items():
        if link.character != character:
            continue
        if cookie == tokens[cookie]:
            await live.in_turn(None, partial(service.run, live.table, Revoke, {"seat": link.id}))
        else:
            await run_in_threadpool(sign_ins.remove, access.site_of(request).home, cookie)
        # Its other tabs then find out. Other browsers on the same link come straight back.
        live.streams.end(link)
        forget(request, response, live.name, cookie)


def forget(request: Request, response: Response, campaign: str, cookie: str) -> None:
    response.delete_cookie(cookies.own(cookie))
    if request.cookies.get(cookies.latest(campaign)) == cookie:
        response.delete_cookie(cookies.latest(campaign))


async def names_held(holder: SeatHolder) -> dict[int, str]:
    """Whom each of the browser's seats at this table is for, by character."""
    state = await holder.live.in_turn(holder.link, holder.live.table.state)
    names = {0: "The GM"} | {pc.id: pc.name for pc in state.characters.values() if not pc.npc}
    return {character: names.get(character, "Looking on") for character in holder.characters}
