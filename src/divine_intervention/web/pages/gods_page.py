"""The odds of Hârn's gods, with a one-off prayer. It is for anyone, and needs no campaign."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from ...table import service
from ...table.commands.odds import OddsGods
from ...table.commands.prayers import Pray
from ...table.views.odds import PrayerOdds
from .. import bodies
from ..seats import access
from . import render

router = APIRouter(dependencies=[Depends(access.limit_costly)])


def _ranked(request: Request) -> list[PrayerOdds]:
    asked = bodies.from_query(OddsGods, request.query_params)
    return service.run(access.site_of(request).home, OddsGods, asked).data.gods


@router.get("/gods")
def gods(request: Request) -> Response:
    return render.html("gods/odds", ranked=_ranked(request), given={})


@router.get("/gods/chart")
def chart(request: Request) -> Response:
    return render.html("dialogs/gods-chart", ranked=_ranked(request), given=request.query_params)


@router.post("/gods/pray")
async def pray(request: Request) -> Response:
    home = access.site_of(request).home
    async with bodies.arguments(request, Pray) as given:
        reply = await run_in_threadpool(lambda: service.run(home, Pray, given))
    return render.reply(Pray, reply, given)
