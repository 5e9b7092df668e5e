"""A seat's page: the GM's screen or a player's phone, its stream, its dialogs and its buttons."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from datetime import datetime
from typing import cast

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...table import demo, following, registry, transaction
from ...table.views.recap import Recap, recap
from .. import commands, responses, urls
from ..seats.access import Seated, SeatHolder
from . import about, dialogs, render

router = APIRouter()


@router.get("/table/{name}")
async def page(request: Request, holder: Seated, name: str) -> Response:
    if name.casefold() != holder.live.name.casefold():
        renamed = urls.table_path(holder.live.name)
        return RedirectResponse(f"{renamed}?as-seat={holder.link.character}", 303)
    table, seat = holder.live.table, holder.seat
    facts = about.page(request, holder)

    def draw() -> Response:
        now = following.snapshot(table)
        return render.html(
            "screens/gm" if seat.gm else "screens/player",
            live=request.app.state.regions(now, seat),
            seated=now.status(seat).seat.who,
            recap=_recap(holder),
            sample=demo.is_sample(table.name, table.state()),
            **facts,
        )

    return await holder.live.in_turn(holder.link, draw)


@router.get("/table/{name}/recap")
async def since_last_time(holder: Seated) -> Response:
    """It searches the log, so it is no live region: a page that has been away asks for it."""
    found = await holder.live.in_turn(holder.link, lambda: _recap(holder))
    return render.html("screens/recap", recap=found)


def _recap(holder: SeatHolder) -> Recap | None:
    with holder.live.table.reading() as (store, state):
        return recap(store, state, holder.seat, datetime.now().astimezone())


@router.get("/table/{name}/live")
async def live(request: Request, holder: Seated, after: str | None = None) -> Response:
    """A stream of the regions that have changed. An event with none is a heartbeat.

    A proxy may hold a stream back. So with `after`, this is one answer: the next heartbeat, or all
    the regions once their `mark` is another.
    """
    views = holder.live.streams.follow(holder.link, request.app.state.regions)

    def news(regions: dict[str, str], sent: dict[str, str]) -> dict[str, object]:
        changed = {name: str(html) for name, html in regions.items() if html != sent.get(name)}
        return {"base": urls.table_path(holder.live.name), "regions": changed}

    async def changes() -> AsyncIterator[object]:
        sent: dict[str, str] = {}
        async for regions in views:
            yield {} if regions is None else news(regions, sent)
            sent = regions or sent

    if after is None:
        return responses.events(changes())
    async with aclosing(cast(AsyncGenerator[object], views)):
        async for regions in views:
            if regions is None:
                break
            whole = news(regions, {})
            if (mark := urls.fingerprint(whole)) != after:
                return responses.json(whole | {"mark": mark})
    return responses.json({})


@router.get("/table/{name}/dialog/{dialog}")
async def dialog(request: Request, holder: Seated, dialog: str) -> Response:
    page = about.page(request, holder)

    def draw() -> Response:
        template, facts = dialogs.facts(
            holder.live.table, holder.seat, dialog, request.query_params
        )
        return render.html(template, **facts, **page)

    return await holder.live.in_turn(holder.link, draw)


@router.post("/table/{name}/settle/{command}")
async def settle(request: Request, holder: Seated) -> Response:
    """What became of a press whose answer was lost."""
    live, link, key = holder.live, holder.link, request.headers.get("idempotency-key", "")
    reply = await live.in_turn(link, lambda: transaction.settle(live.table, holder.seat, key, link))
    return render.html("shared/settled", reply=reply)


@router.post("/table/{name}/do/{command}")
async def do(request: Request, holder: Seated, command: str) -> Response:
    kind = registry.find(command)
    filled = [*request.query_params.multi_items(), ("careful", "true")]
    reply, given = await commands.run(request, holder, kind, filled)
    if reply.download:
        return responses.attachment(reply.download)
    page = about.page(request, holder)
    answer = await run_in_threadpool(render.reply, kind, reply, given, **page)
    if reply.action and holder.seat.gm:
        answer.headers["X-Action"] = str(reply.action)
    return answer
