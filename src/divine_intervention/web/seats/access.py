"""Who a request is from. Nothing is ever granted for its address or its Host."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from ...rules.refusals import STORAGE_FAULTS, Refusal
from ...storage.seats import SeatToken
from ...table.seats import Seat
from ..live.live_campaign import LiveCampaign
from ..live.open_campaigns import OpenCampaigns
from ..live.streams import seat_of
from ..responses import unauthorized
from . import cookies, rates


class SeatHolder(Struct, frozen=True):
    """`held` has every seat that the browser holds at this table, by its token."""

    live: LiveCampaign
    link: SeatToken
    held: dict[str, SeatToken]

    @property
    def seat(self) -> Seat:
        return seat_of(self.link)

    @property
    def characters(self) -> list[int]:
        return sorted({each.character for each in self.held.values()})


def campaigns_of(request: Request) -> OpenCampaigns:
    campaigns: OpenCampaigns = request.app.state.campaigns
    return campaigns


async def find_holder(
    campaigns: OpenCampaigns, campaign: str, tokens: list[str], character: str | None = None
) -> SeatHolder | None:
    """The first of the tokens that is a seat there, or that is this `character`'s."""
    if not tokens:
        return None
    try:
        live = await campaigns.get(campaign)
        held = await live.links(tokens)
    except Refusal as refusal:
        if refusal.code in STORAGE_FAULTS:
            raise
        return None
    wanted = (link for link in held.values() if character in (None, str(link.character)))
    return next((SeatHolder(live, link, held) for link in wanted), None)


async def limit_anonymous(request: Request) -> None:
    address = request.client.host if request.client else ""
    campaigns_of(request).rates.spend(address, rates.ANONYMOUS)


async def admit(
    request: Request, campaign: str, tokens: list[str], character: str | None = None
) -> SeatHolder:
    """A link or a page may still have the name that the campaign had before."""
    campaigns = campaigns_of(request)
    holder = await find_holder(campaigns, campaign, tokens, character)
    if holder is None:
        await limit_anonymous(request)
        if now := await run_in_threadpool(campaigns.home.renamed_to, campaign):
            holder = await find_holder(campaigns, now, tokens, character)
    if holder is None:
        raise unauthorized()
    campaigns.rates.spend(
        (holder.live.name, holder.seat), rates.GM if holder.seat.gm else rates.PLAYER
    )
    return holder


async def _seated(request: Request) -> SeatHolder:
    campaign = request.path_params["name"]
    if "authorization" in request.headers:
        scheme, _, token = request.headers["authorization"].partition(" ")
        return await admit(request, campaign, [token.strip()] * (scheme.lower() == "bearer"))
    # Each tab says which of the browser's seats it is: its script in a header, and so its address.
    chosen = request.headers.get("x-seat") or request.query_params.get("as-seat")
    try:
        return await admit(request, campaign, cookies.tokens(request, campaign), chosen)
    except Refusal as refusal:
        if refusal.code != "unauthorized" or request.scope["path"].startswith("/api/"):
            raise
        # A chat app's "Open in Safari" hands on the page's address, which has no token. The link
        # may be as good as ever, and only opening it can tell.
        raise Refusal(
            "unauthorized",
            "You have no seat at this table in this browser. Open your link here: scan its code "
            "again, or copy it from the chat and paste it into the address bar. One link works in "
            "any number of browsers, until the GM revokes it.",
        ) from refusal


def is_host(request: Request) -> bool:
    return campaigns_of(request).is_host(request.cookies.get(cookies.HOST, ""))


def not_the_host() -> Refusal:
    return Refusal(
        "unauthorized",
        "This is for whoever runs the table. Open the private link that it printed on starting.",
    )


async def _hosting(request: Request) -> OpenCampaigns:
    if not is_host(request):
        await limit_anonymous(request)
        raise not_the_host()
    campaigns_of(request).rates.spend(cookies.HOST, rates.GM)
    return campaigns_of(request)


Seated = Annotated[SeatHolder, Depends(_seated)]
Hosting = Annotated[OpenCampaigns, Depends(_hosting)]
