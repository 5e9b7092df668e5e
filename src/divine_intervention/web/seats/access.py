"""Who a request is from. Nothing is ever granted for its address or its Host."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from ...rules.refusals import STORAGE_FAULTS, Refusal
from ...storage.seats import SeatToken
from ...table.seats import Seat, forbidden
from ..live.live_campaign import LiveCampaign
from ..live.streams import seat_of
from ..responses import unauthorized
from ..serving.site import Site
from . import cookies, rates


class SeatHolder(Struct, frozen=True):
    """`characters` are those of all the browser's seats at this table. The GM's is 0."""

    live: LiveCampaign
    link: SeatToken
    characters: list[int]

    @property
    def seat(self) -> Seat:
        return seat_of(self.link)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def find_holder(
    site: Site, campaign: str, tokens: Iterable[str], character: str | None = None
) -> SeatHolder | None:
    """The first of the tokens that is a seat there, or that is this `character`'s."""
    if not (tokens := list(tokens)):
        return None
    try:
        live = await site.campaigns.get(campaign)
        links = (await live.links(tokens)).values()
    except Refusal as refusal:
        if refusal.code in STORAGE_FAULTS:
            raise
        return None
    for link in links:
        if character in (None, str(link.character)):
            return SeatHolder(live, link, sorted({held.character for held in links}))
    return None


def address_of(request: Request) -> str:
    """On IPv6, one household has a whole network of addresses, which count as one."""
    address = request.client.host if request.client else ""
    with suppress(ValueError):
        long = IPv6Address(address)
        return str(long.ipv4_mapped or IPv6Network((int(long), 64), strict=False))
    return address


async def limit_anonymous(request: Request) -> None:
    site_of(request).rates.spend(address_of(request), rates.ANONYMOUS)


async def limit_costly(request: Request) -> None:
    """For open pages that take some work. However many ask, the table keeps most of its time."""
    await limit_anonymous(request)
    site_of(request).rates.spend(("everyone",), rates.ANONYMOUS)


async def require_holder(
    request: Request, campaign: str, tokens: Iterable[str], character: str | None = None
) -> SeatHolder:
    """A link or a page may still have the name that the campaign had before."""
    site = site_of(request)
    holder = None
    try:
        holder = await find_holder(site, campaign, tokens, character)
    finally:
        if holder is None:
            await limit_anonymous(request)
    if holder is None and (now := await run_in_threadpool(site.home.renamed_to, campaign)):
        holder = await find_holder(site, now, tokens, character)
    if holder is None:
        raise unauthorized()
    site.rates.spend((holder.live.name, holder.seat), rates.GM if holder.seat.gm else rates.PLAYER)
    return holder


async def _seated(request: Request) -> SeatHolder:
    campaign = request.path_params["name"]
    if "authorization" in request.headers:
        scheme, _, token = request.headers["authorization"].partition(" ")
        tokens = [token.strip()] if scheme.lower() == "bearer" else []
        return await require_holder(request, campaign, tokens)
    # Each tab says which of the browser's seats it is: its script in a header, and so its address.
    chosen = request.headers.get("x-seat") or request.query_params.get("as-seat")
    held = cookies.tokens(request, campaign).values()
    try:
        return await require_holder(request, campaign, held, chosen)
    except Refusal as refusal:
        if refusal.code != "unauthorized" or request.scope["path"].startswith("/api/"):
            raise
        raise _no_seat(sat_here=cookies.latest(campaign) in request.cookies) from refusal


def _no_seat(sat_here: bool) -> Refusal:
    """It goes by the browser's own cookies, so it tells a stranger nothing of the campaign."""
    if sat_here:
        return Refusal(
            "unauthorized",
            "This browser’s seat has ended: it was left, or its link was revoked. "
            "To sit again, ask the GM for the table’s code.",
        )
    # A chat app's "Open in Safari" hands on the page's address, which has no token.
    return Refusal(
        "unauthorized",
        "You have no seat at this table in this browser. Ask the GM for the table’s code. "
        "If you were seated in another browser by a link, you can open that link here too.",
    )


async def _seated_as_gm(request: Request) -> SeatHolder:
    holder = await _seated(request)
    if not holder.seat.gm:
        raise forbidden("That is for the GM.")
    return holder


def is_host(request: Request) -> bool:
    return cookies.of_the_host(request) is not None


def not_the_host() -> Refusal:
    return Refusal(
        "unauthorized",
        "This is for whoever runs the table. Open it by its shortcut, or by the host’s link.",
    )


async def _hosting(request: Request) -> Site:
    if not is_host(request):
        await limit_anonymous(request)
        raise not_the_host()
    site_of(request).rates.spend(("host",), rates.GM)
    return site_of(request)


Seated = Annotated[SeatHolder, Depends(_seated)]
SeatedAsGM = Annotated[SeatHolder, Depends(_seated_as_gm)]
Hosting = Annotated[Site, Depends(_hosting)]
