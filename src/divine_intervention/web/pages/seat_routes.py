"""Taking a seat by a link, moving between seats, leaving one, and keeping one on a home screen."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from .. import responses, urls
from ..seats import access, seating, sign_ins
from ..seats.access import Seated
from . import render

router = APIRouter()


@router.get("/join/{name}/{token}")
async def join(request: Request, name: str, token: str) -> Response:
    """Trade a link's token for a cookie, which takes it out of the address bar."""
    holder = await access.require_holder(request, name, [token])
    held = await seating.links_held(request, holder.live)
    cookie = next((cookie for cookie, link in held.items() if link == holder.link), token)
    if cookie == token:
        cookie = await run_in_threadpool(sign_ins.add, access.site_of(request).home, token)
    return await seating.seat(request, holder.live, holder.link, cookie)


@router.get("/table/{name}/seats")
async def seats(holder: Seated) -> Response:
    held, base = await seating.names_held(holder), urls.table_path(holder.live.name)
    return render.html("host/seats_held", seats=held, base=base, link=holder.link)


@router.get("/table/{name}/leave")
async def ask_to_leave(request: Request, holder: Seated) -> Response:
    """The host could take the GM's seat straight back, and so must sign out to leave it."""
    if holder.seat.gm and access.is_host(request):
        return render.html("host/sign_out")
    who = (await seating.names_held(holder))[holder.link.character]
    return render.html(
        "host/leave", who=who, base=urls.table_path(holder.live.name), link=holder.link
    )


@router.post("/table/{name}/leave")
async def leave(request: Request, holder: Seated) -> Response:
    response = render.html("host/go", path=None)
    await seating.leave(request, response, holder.live, holder.link.character)
    return response


@router.get("/table/{name}/manifest")
async def manifest(holder: Seated) -> Response:
    """It holds no token: the icon opens in its seat by the browser's cookie."""
    who = (await seating.names_held(holder))[holder.link.character]
    page = f"{urls.table_path(holder.live.name)}?as-seat={holder.link.character}"
    icons = [
        {
            "src": f"{urls.STATIC}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return responses.json(
        {
            "name": f"{who} · {holder.live.name}",
            "short_name": holder.live.name if holder.seat.gm else who,
            "start_url": page,
            "scope": "/",
            # An iPhone may give a standalone page none of the browser's cookies.
            "display": "minimal-ui",
            "theme_color": "#24407a",
            "icons": icons,
        }
    )
