"""Pages that belong to no campaign: the host's list of them, and what the host does to them."""

from contextlib import suppress

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...rules.refusals import Refusal
from ...rules.state import State
from ...table import registry, service
from ...table.catalog.command import Command
from ...table.commands.campaigns import Backups, Campaigns
from ...table.commands.seating import Invite
from ...table.seats import forbidden
from ...table.views.reference import reference
from .. import bodies
from ..live.open_campaigns import OpenCampaigns
from ..responses import unauthorized
from ..seats import access, cookies, seating
from ..seats.access import Hosting
from ..serving.network import Phones
from . import dialogs, render

router = APIRouter()


@router.get("/")
async def front(request: Request) -> Response:
    campaigns = access.campaigns_of(request)
    home = campaigns.home
    if access.is_host(request):
        listed = (await run_in_threadpool(lambda: service.run(home, Campaigns))).data
        return render.html("host/campaigns", listed=listed, folder=home.folder)
    await access.limit_anonymous(request)
    tables: dict[str, dict[int, str]] = {}
    for name in await run_in_threadpool(home.names):
        try:
            if holder := await access.find_holder(campaigns, name, cookies.tokens(request, name)):
                tables[name] = await seating.held(holder)
        except Refusal:
            # Its seats cannot be read, so it is named only to a browser that has been there.
            if cookies.latest(name) in request.cookies:
                tables[name] = {}
    return render.html("host/seats", tables=tables)


@router.get("/rules", dependencies=[Depends(access.limit_anonymous)])
async def rules() -> Response:
    return render.html("host/dialogs/rules", rules=reference(State()), status=None)


@router.get("/host/{token}")
async def enter(request: Request, token: str) -> Response:
    campaigns = access.campaigns_of(request)
    if not campaigns.is_host(token):
        await access.limit_anonymous(request)
        raise access.not_the_host()
    response: Response = RedirectResponse("/", 303)
    if campaigns.opening:
        # The front page says what is wrong with it.
        with suppress(Refusal):
            response = await _as_gm(request, campaigns, campaigns.opening)
    return cookies.keep(request, response, cookies.HOST, token)


@router.get("/host/open/{name}")
async def open_campaign(request: Request, campaigns: Hosting, name: str) -> Response:
    return await _as_gm(request, campaigns, name)


async def _as_gm(request: Request, campaigns: OpenCampaigns, name: str) -> Response:
    """The host sits in an ordinary GM's seat, which outlasts this run and can be revoked."""
    live = await campaigns.get(name)
    held = await live.links(cookies.tokens(request, live.name))
    if all(link.character for link in held.values()):
        asked = {"gm": True, "label": "The host’s browser"}
        invited = await live.call(lambda: service.run(live.table, Invite, asked))
        held = await live.links([invited.data.token])
    for token, link in held.items():
        if not link.character:
            return await seating.seat(request, live, link, token)
    raise unauthorized()


@router.get("/host/keep/{name}")
async def keep(campaigns: Hosting, name: str) -> Response:
    """Renaming, checking, going back and deleting. None of it opens the campaign's file."""
    found = await run_in_threadpool(
        lambda: service.run(campaigns.home, Backups, {"campaign": name})
    )
    here = await run_in_threadpool(campaigns.home.spelling, name)
    return render.html("host/keep", name=name, here=here, backups=found.data.backups)


@router.post("/host/phones/{way}")
async def phones(request: Request, _: Hosting, way: str, address: str | None = None) -> Response:
    door: Phones = request.app.state.phones
    if way not in ("in", "out"):
        raise Refusal("not_found", "There is nothing at this address. Check the link.")
    await (door.let_in(address) if way == "in" else door.shut_out())
    return render.html("host/phones", way=way)


def _hosts(name: str) -> type[Command]:
    command = registry.find(name)
    if command.about.access != "host":
        raise forbidden("That belongs to a campaign. Open one first.")
    return command


@router.get("/host/dialog/{name}")
async def dialog(request: Request, _: Hosting, name: str) -> Response:
    facts = dialogs.command_form(_hosts(name), request.query_params, None)
    return render.html("shared/command", **facts, base="/host")


@router.post("/host/do/{name}")
async def do(request: Request, campaigns: Hosting, name: str) -> Response:
    command = _hosts(name)
    async with bodies.arguments(request, command, request.query_params.multi_items()) as given:
        reply = await run_in_threadpool(lambda: service.run(campaigns.home, command, given))
    return render.reply(command, reply, given, base="/host")
