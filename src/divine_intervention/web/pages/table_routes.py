"""A seat's page: the GM's screen or a player's phone, its stream, its dialogs and its buttons."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import cast

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...table import demo, following, registry
from .. import responses, urls
from ..api import routes as api
from ..seats import access, seating
from ..seats.access import Hosting, Seated, SeatHolder
from ..serving import addresses, network
from . import dialogs, render

router = APIRouter()


@router.get("/join/{name}/{token}")
async def join(request: Request, name: str, token: str) -> Response:
    """Trade a link's token for a cookie, which takes it out of the address bar."""
    holder = await access.admit(request, name, [token])
    return await seating.seat(request, holder.live, holder.link, token)


def _about(request: Request, holder: SeatHolder) -> dict[str, object]:
    name = holder.live.name
    here = f"{request.scope['scheme']}://{request.headers.get('host', '')}"
    local = network.is_loopback(here)
    lan_url = access.campaigns_of(request).lan_url
    return {
        "campaign": name,
        "base": urls.table_path(name),
        "link": holder.link,
        "several": len(holder.characters) > 1,
        "watching": {each.link.id for each in holder.live.streams.listeners},
        "sample": name == demo.NAME,
        "lan_url": lan_url,
        "host": access.is_host(request),
        # Where a phone would find this table, and whether it could.
        "origin": lan_url if local and lan_url else here,
        "reachable": bool(lan_url) or not local,
    }


@router.get("/table/{name}")
async def page(request: Request, holder: Seated, name: str) -> Response:
    if name.casefold() != holder.live.name.casefold():
        renamed = urls.table_path(holder.live.name)
        return RedirectResponse(f"{renamed}?as-seat={holder.link.character}", 303)
    template = "host/gm_screen" if holder.seat.gm else "host/player_screen"
    about = _about(request, holder)

    def draw() -> Response:
        regions = holder.live.screens.regions(following.moment(holder.live.table), holder.seat)
        return render.html(template, live=regions, **about)

    return await holder.live.look(holder.link, draw)


@router.get("/table/{name}/live")
async def live(holder: Seated, after: str | None = None) -> Response:
    """With `after`, it ends at the first heartbeat or view whose `mark` is another. A proxy that
    holds back a stream lets it go once it ends."""
    views = holder.live.streams.follow(holder.link, holder.live.screens.regions)

    def event(regions: dict[str, str], sent: dict[str, str]) -> dict[str, object]:
        changed = {name: str(html) for name, html in regions.items() if html != sent.get(name)}
        base = urls.table_path(holder.live.name)
        return {"base": base, "several": len(holder.characters) > 1, "regions": changed}

    async def changes() -> AsyncIterator[object]:
        sent: dict[str, str] = {}
        async for regions in views:
            yield None if regions is None else event(regions, sent)
            sent = regions or sent

    async def next_change() -> AsyncIterator[object]:
        async with aclosing(cast(AsyncGenerator[object], views)):
            async for regions in views:
                if regions is None:
                    yield None
                    return
                whole = event(regions, {})
                if (mark := urls.fingerprint(whole)) != after:
                    yield whole | {"mark": mark}
                    return

    return responses.events(changes() if after is None else next_change())


@router.get("/table/{name}/addresses")
async def pick_address(request: Request, holder: Seated, _: Hosting) -> Response:
    listed = await run_in_threadpool(addresses.listed)
    return render.html("host/addresses", listed=listed, **_about(request, holder))


@router.get("/table/{name}/seats")
async def seats(request: Request, holder: Seated) -> Response:
    held = await seating.held(holder)
    return render.html("host/seats_held", seats=held, **_about(request, holder))


@router.get("/table/{name}/dialog/{dialog}")
async def dialog(request: Request, holder: Seated, dialog: str) -> Response:
    about = _about(request, holder)

    def draw() -> Response:
        template, facts = dialogs.facts(
            holder.live.table, holder.seat, dialog, request.query_params
        )
        return render.html(template, **facts, **about)

    return await holder.live.look(holder.link, draw)


@router.post("/table/{name}/settle/{command}")
async def settle(request: Request, holder: Seated) -> Response:
    """What became of a press whose answer was lost."""
    reply = await holder.live.settle(holder.link, request.headers.get("idempotency-key", ""))
    return render.html("shared/settled", reply=reply)


@router.post("/table/{name}/do/{command}")
async def do(request: Request, holder: Seated, command: str) -> Response:
    kind = registry.find(command)
    filled = [*request.query_params.multi_items(), ("careful", "true")]
    reply, given = await api.perform(request, holder, kind, filled)
    if reply.download:
        return responses.attachment(reply.download)
    return await run_in_threadpool(render.reply, kind, reply, given, **_about(request, holder))
