"""A refusal as JSON, a fragment or a page. One about a campaign's file leads to its way back."""

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from .. import responses
from ..seats import access
from . import render

_AILING = ("damaged", "file_changed")


async def respond(request: Request, refusal: Refusal) -> Response:
    path = request.scope["path"]
    if path.startswith("/api/"):
        return responses.refused(refusal)
    facts: dict[str, object] = {"ailing": None, "deleted": None, "for_the_host": False}
    if path.startswith(("/table/", "/join/", "/host/open/")) and "name" in request.path_params:
        facts |= await _way_back(request, refusal)
    # The page's script asks for a fragment. Anyone else has followed a link.
    template = "shared/refusal" if "x-fragment" in request.headers else "host/refused"
    return responses.refusing(render.html(template, refusal=refusal, **facts), refusal)


async def _way_back(request: Request, refusal: Refusal) -> dict[str, object]:
    if not access.is_host(request):
        return {"for_the_host": refusal.code in _AILING}
    if refusal.code not in (*_AILING, "unauthorized", "unknown_campaign"):
        return {}
    home, typed = access.site_of(request).home, request.path_params["name"]

    def look() -> dict[str, object]:
        name = home.last_spelling(typed) or home.renamed_to(typed)
        if name and home.is_deleted(name):
            return {"deleted": name}
        return {"ailing": name} if refusal.code in _AILING else {}

    return await run_in_threadpool(look)
