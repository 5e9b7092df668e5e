"""The table's code: the GM shows it under Players, a visitor knocks, and the GM answers."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from ...rules.state import State
from ...table import service
from ...table.commands.seating import Invite
from ..live.live_campaign import LiveCampaign
from ..seats import access, knocks, seating
from ..seats.access import SeatedAsGM
from ..seats.knocks import Visitor
from . import about, dialogs, render

router = APIRouter()
_ANYONE = [Depends(access.limit_anonymous)]


def _playable(state: State) -> dict[int, str]:
    """All that a visitor may learn of the party."""
    party = state.characters.values()
    return {pc.id: pc.name for pc in party if not (pc.npc or pc.retired or pc.hidden)}


async def _behind(request: Request, code: str) -> LiveCampaign:
    site = access.site_of(request)
    try:
        return await site.campaigns.get(site.knocks.campaign_of(code))
    except Refusal as refusal:
        raise knocks.no_such_code() from refusal


@router.get("/t/{code}", dependencies=_ANYONE)
async def choose(request: Request, code: str) -> Response:
    live = await _behind(request, code)
    playable = _playable(await live.in_turn(None, live.table.state))
    seated = {link.character for link in (await seating.links_held(request, live)).values()}
    facts = {"campaign": live.name, "playable": playable, "seated": seated, "code": code}
    return render.html("host/choose", **facts)


@router.post("/t/{code}", dependencies=_ANYONE)
async def knock(request: Request, code: str) -> Response:
    live = await _behind(request, code)
    playable = _playable(await live.in_turn(None, live.table.state))
    who = request.query_params.get("who", "")
    character = next((id for id, name in playable.items() if name == who), None)
    if character is None:
        raise Refusal("invalid", "Nobody of that name can be played here. Reload, and pick again.")
    visitor = Visitor(access.address_of(request), seating.device_of(request))
    made = access.site_of(request).knocks.knock(code, character, who, visitor)
    live.streams.redraw()
    return render.html("host/go", path=f"/knock/{made.ticket}")


@router.get("/knock/{ticket}", dependencies=_ANYONE)
async def wait(request: Request, ticket: str) -> Response:
    """The page asks again until it is answered, and then loads once more to take its seat."""
    site = access.site_of(request)
    knock = site.knocks.find(ticket)
    if "x-fragment" in request.headers:
        if knock and knock.token:
            return render.html("host/go", path=f"/knock/{ticket}")
        return render.html("host/knock_state", knock=knock)
    if knock and knock.token:
        holder = await access.require_holder(request, knock.campaign, [knock.token])
        site.knocks.forget(knock)
        return await seating.seat(request, holder.live, holder.link, knock.token)
    return render.html("host/knock", knock=knock, ticket=ticket)


@router.get("/table/{name}/dialog/players")
async def players(request: Request, holder: SeatedAsGM) -> Response:
    """The dialog asks for itself again while it is open, which keeps the code working."""
    site, live, page = access.site_of(request), holder.live, about.page(request, holder)
    shown = {
        "code": site.knocks.show_code(live.name) if page["reachable"] else None,
        "knocks": site.knocks.waiting(live.name),
        "watching": {listener.link.id for listener in live.streams.listeners},
    }

    def draw() -> Response:
        template, facts = dialogs.facts(live.table, holder.seat, "players", request.query_params)
        return render.html(template, **facts, **page, **shown)

    return await live.in_turn(holder.link, draw)


@router.post("/table/{name}/code/send")
async def send_code(request: Request, holder: SeatedAsGM) -> Response:
    site = access.site_of(request)
    site.knocks.send_code(holder.live.name)
    await run_in_threadpool(site.keep_sent_codes)
    return render.html("host/said", text="The address will work for a week.")


@router.post("/table/{name}/code/end")
async def end_code(request: Request, holder: SeatedAsGM) -> Response:
    site = access.site_of(request)
    site.knocks.end_code(holder.live.name)
    holder.live.streams.redraw()
    await run_in_threadpool(site.keep_sent_codes)
    return render.html("host/said", text="That code no longer works. Players shows a new one.")


@router.post("/table/{name}/knocks/{id}/in")
async def let_in(request: Request, holder: SeatedAsGM, id: str) -> Response:
    live = holder.live
    knock = access.site_of(request).knocks.answer(live.name, id)
    live.streams.redraw()

    def invite() -> str:
        who = _playable(live.table.state()).get(knock.character)
        if who is None:
            raise Refusal("stale_roll", f"{knock.who} is no longer in the party.")
        asked = {"who": who, "label": f"Knocked with “{knock.word}”"}
        return service.run(live.table, Invite, asked, link=holder.link).data.token

    try:
        knock.token = await live.in_turn(None, invite)
    except Refusal:
        access.site_of(request).knocks.forget(knock)
        raise
    return render.html("host/said", text=f"{knock.who} is let in.")


@router.post("/table/{name}/knocks/{id}/out")
async def turn_away(request: Request, holder: SeatedAsGM, id: str) -> Response:
    site = access.site_of(request)
    site.knocks.forget(site.knocks.answer(holder.live.name, id))
    holder.live.streams.redraw()
    return render.html("host/said", text="That knock is turned away.")
