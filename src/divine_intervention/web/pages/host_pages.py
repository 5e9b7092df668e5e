"""Pages that belong to no campaign: the host's list of them, and what the host does to them."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from ...rules.state import State
from ...table import registry, service
from ...table.catalog.command import Command
from ...table.commands.campaigns import Backups, Campaigns
from ...table.seats import forbidden
from ...table.views.reference import reference
from .. import bodies
from ..seats import access, cookies, seating
from ..seats.access import Hosting
from . import render

router = APIRouter()


@router.get("/")
async def front(request: Request) -> Response:
    site = access.site_of(request)
    home = site.home
    if access.is_host(request):
        listed = (await run_in_threadpool(lambda: service.run(home, Campaigns))).data
        return render.html("host/campaigns", listed=listed, site=site)
    await access.limit_costly(request)
    tables: dict[str, dict[int, str]] = {}
    tokens = list(cookies.tokens(request).values())
    for name in await run_in_threadpool(home.names):
        try:
            if holder := await access.find_holder(site, name, tokens):
                tables[name] = await seating.names_held(holder)
        except Refusal:
            # Its seats cannot be read, so it is named only to a browser that has been there.
            if cookies.latest(name) in request.cookies:
                tables[name] = {}
    return render.html("host/seats", tables=tables)


@router.get("/rules", dependencies=[Depends(access.limit_costly)])
async def rules() -> Response:
    return render.html("dialogs/rules", rules=reference(State()), status=None)


@router.get("/host/keep/{name}")
async def keep(site: Hosting, name: str) -> Response:
    """Renaming, checking, going back and deleting. None of it opens the campaign's file."""
    found = await run_in_threadpool(lambda: service.run(site.home, Backups, {"campaign": name}))
    here = await run_in_threadpool(site.home.spelling, name)
    return render.html("host/keep", name=name, here=here, backups=found.data.backups)


def _hosts(name: str) -> type[Command]:
    command = registry.find(name)
    if command.about.access != "host":
        raise forbidden("That belongs to a campaign. Open one first.")
    return command


@router.get("/host/dialog/{name}")
async def dialog(request: Request, _: Hosting, name: str) -> Response:
    facts = {"command": _hosts(name), "given": dict(request.query_params), "menus": {}}
    return render.html("shared/command", **facts, status=None, gods=[], base="/host")


@router.post("/host/do/{name}")
async def do(request: Request, site: Hosting, name: str) -> Response:
    command = _hosts(name)
    async with bodies.arguments(request, command, request.query_params.multi_items()) as given:
        reply = await run_in_threadpool(lambda: service.run(site.home, command, given))
    return render.reply(command, reply, given, base="/host")
