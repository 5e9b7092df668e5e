"""What the host does to the table itself: signing in and out, letting phones in, and stopping."""

import secrets
from contextlib import suppress
from typing import Protocol

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...rules.refusals import Refusal
from ...table import service
from ...table.commands.seating import Invite
from .. import responses, urls
from ..seats import access, cookies, host_link, seating, sign_ins
from ..seats.access import Hosting, Seated
from ..serving import addresses, second_start, settings
from . import render

router = APIRouter()


class Controls(Protocol):
    """The server that runs this app."""

    async def relisten(self) -> None: ...

    async def shut_out(self) -> None: ...

    def stop(self) -> None: ...


def _server(request: Request) -> Controls:
    server: Controls = request.app.state.server
    return server


async def _require_same(request: Request, given: str, secret: str) -> None:
    if not secrets.compare_digest(given.encode(errors="replace"), secret.encode()):
        await access.limit_anonymous(request)
        raise access.not_the_host()


@router.get("/table/{name}/addresses")
async def pick_address(holder: Seated, site: Hosting) -> Response:
    listed = await run_in_threadpool(addresses.listed)
    base = urls.table_path(holder.live.name)
    return render.html("host/addresses", listed=listed, base=base, used=site.phones_address)


@router.post("/host/phones/in")
async def let_phones_in(request: Request, site: Hosting, address: str | None = None) -> Response:
    await run_in_threadpool(site.let_phones_in, address)
    await _server(request).relisten()
    return render.html("host/said", text="Phones on this network can now join.")


@router.post("/host/phones/out")
async def shut_phones_out(request: Request, _: Hosting) -> Response:
    await _server(request).shut_out()
    return render.html("host/said", text="Phones are shut out.")


@router.get("/host/stop")
async def ask_to_stop(site: Hosting) -> Response:
    return render.html("host/stop", stopped=False, public=site.public)


@router.post("/host/stop")
async def stop(request: Request, site: Hosting) -> Response:
    _server(request).stop()
    return render.html("host/stop", stopped=True, public=site.public)


@router.get("/host/sign-out")
async def ask_to_sign_out(_: Hosting) -> Response:
    return render.html("host/sign_out")


@router.post("/host/sign-out")
async def sign_out(request: Request, site: Hosting) -> Response:
    """The browser leaves its GM's seats too, in every campaign."""
    response = render.html("host/go", path=None)
    for name in await run_in_threadpool(site.home.names):
        try:
            await seating.leave(request, response, await site.campaigns.get(name), character=0)
        except Refusal:
            # Its file cannot be used, but the browser can still forget the seat.
            seating.forget(request, response, name, request.cookies.get(cookies.latest(name), ""))
    await run_in_threadpool(sign_ins.remove, site.home, cookies.of_the_host(request) or "")
    response.delete_cookie(cookies.host(settings.read(site.home).host_token))
    return response


@router.get(second_start.PATH)
async def running(request: Request, challenge: str = "", proof: str = "") -> Response:
    site = access.site_of(request)
    token = settings.read(site.home).host_token
    await _require_same(request, proof, second_start.proof(token, "asker", site.port, challenge))
    own = second_start.proof(token, "table", site.port, challenge)
    return responses.json(second_start.Running(own, site.reach))


@router.get("/host/open/{name}")
async def open_campaign(request: Request, _: Hosting, name: str) -> Response:
    """The host sits in an ordinary GM's seat, which can be revoked."""
    live = await access.site_of(request).campaigns.get(name)
    for cookie, link in (await seating.links_held(request, live)).items():
        if not link.character:
            return await seating.seat(request, live, link, cookie)
    asked = {"gm": True, "label": host_link.SEAT_LABEL}
    token = (await live.in_turn(None, lambda: service.run(live.table, Invite, asked))).data.token
    holder = await access.require_holder(request, live.name, [token])
    return await seating.seat(request, live, holder.link, token)


@router.get("/host/{token}")
async def sign_in(request: Request, token: str, campaign: str | None = None) -> Response:
    site = access.site_of(request)
    await _require_same(request, token, settings.read(site.home).host_token)
    cookie = cookies.of_the_host(request) or await run_in_threadpool(sign_ins.add, site.home, token)
    response: Response = RedirectResponse("/", 303)
    if opening := campaign or site.opening:
        # The front page says what is wrong with it.
        with suppress(Refusal):
            response = await open_campaign(request, site, opening)
    cookies.keep(request, response, cookies.host(token), cookie)
    return response
