"""What a seat's page, dialogs and replies are told of the server that they are on."""

from fastapi import Request

from ...table.following import Snapshot
from ...table.seats import Seat
from .. import urls
from ..seats import access
from ..seats.access import SeatHolder
from ..serving import network
from ..serving.site import Site
from . import render, screens


def page(request: Request, holder: SeatHolder) -> dict[str, object]:
    site, name = access.site_of(request), holder.live.name
    # Where a phone would find this table.
    origin = site.public or f"{request.scope['scheme']}://{request.headers.get('host', '')}"
    if network.is_loopback(origin) and site.reach.lan:
        origin = site.reach.lan
    return {
        "campaign": name,
        "base": urls.table_path(name),
        "link": holder.link,
        "several": len(holder.characters) > 1,
        "host": access.is_host(request),
        "site": site,
        "origin": origin,
        "reachable": bool(site.public or site.phones_address) or not network.is_loopback(origin),
    }


def regions(site: Site, now: Snapshot, seat: Seat) -> dict[str, str]:
    """A seat's live regions. The GM's also say who has knocked, and whether phones are in."""
    drawn = screens.regions(now, seat)
    if seat.gm:
        macros, base = render.macros("host/phones"), urls.table_path(now.name)
        drawn["knocks"] = macros["knocks"](base, site, site.knocks.waiting(now.name))
        drawn["phones"] = macros["phones"](site)
    return drawn
