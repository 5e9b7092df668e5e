"""The gods’ odds: Hârn's with a one-off prayer, for anyone, and a campaign's own, for its seats."""

from collections.abc import Mapping

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from ...table import service
from ...table.catalog.command import Answering
from ...table.catalog.reply import Reply, V_co
from ...table.commands.gods import Gods
from ...table.commands.odds import OddsGods
from ...table.commands.prayers import Pray
from ...table.commands.status import Status
from ...table.views.gods import PantheonView
from ...table.views.odds import PrayerOdds
from .. import bodies, urls
from ..seats import access
from ..seats.access import Seated, SeatHolder
from . import render

router = APIRouter()
_ANYONE = [Depends(access.limit_costly)]


async def _run(
    request: Request, command: type[Answering[V_co]], arguments: Mapping[str, object]
) -> Reply[V_co]:
    home = access.site_of(request).home
    return await run_in_threadpool(lambda: service.run(home, command, arguments))


async def _read(
    holder: SeatHolder, command: type[Answering[V_co]], arguments: Mapping[str, object]
) -> Reply[V_co]:
    return await holder.live.in_turn(
        holder.link, lambda: service.run(holder.live.table, command, arguments, holder.seat)
    )


def _asked(request: Request) -> bodies.Arguments:
    return bodies.from_query(OddsGods, request.query_params)


def _chart(request: Request, ranked: list[PrayerOdds]) -> Response:
    return render.html("gods/chart", ranked=ranked, chosen=request.query_params.get("to"))


@router.get("/gods", dependencies=_ANYONE)
async def gods(request: Request) -> Response:
    pantheon = (await _run(request, Gods, {})).data
    assert isinstance(pantheon, PantheonView)
    ranked = (await _run(request, OddsGods, {})).data.gods
    return render.html("gods/odds", gods=pantheon.gods, ranked=ranked, status=None)


@router.get("/gods/chart", dependencies=_ANYONE)
async def chart(request: Request) -> Response:
    return _chart(request, (await _run(request, OddsGods, _asked(request))).data.gods)


@router.post("/gods/pray", dependencies=_ANYONE)
async def pray(request: Request) -> Response:
    async with bodies.arguments(request, Pray) as given:
        reply = await _run(request, Pray, given)
    return render.reply(Pray, reply, given)


@router.get("/table/{name}/gods")
async def own_gods(holder: Seated) -> Response:
    status, name = (await _read(holder, Status, {})).data, holder.live.name
    ranked = (await _read(holder, OddsGods, {"for": status.seat.who})).data.gods
    about = {"campaign": name, "base": urls.table_path(name), "link": holder.link}
    return render.html("gods/odds", ranked=ranked, status=status, **about)


@router.get("/table/{name}/gods/chart")
async def own_chart(request: Request, holder: Seated) -> Response:
    return _chart(request, (await _read(holder, OddsGods, _asked(request))).data.gods)
