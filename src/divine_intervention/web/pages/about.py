"""What a seat's page, dialogs and replies are told of the server that they are on."""

from fastapi import Request

from ...table import demo
from ...table.following import Moment
from ...table.seats import Seat
from .. import urls
from ..seats import access
from ..seats.access import SeatHolder
from ..serving import network
from ..serving.site import Site
from . import render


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
        "sample": name == demo.NAME,
        "host": access.is_host(request),
        "site": site,
        "origin": origin,
        "reachable": bool(site.public or site.phones_address) or not network.is_loopback(origin),
    }


def regions(site: Site, now: Moment, seat: Seat) -> dict[str, str]:
    """The GM's live regions that come from the server, and not from the campaign."""
    if not seat.gm:
        return {}
    macros, base = render.macros("host/door"), urls.table_path(now.name)
    door = macros["door"](base, site, site.door.waiting(now.name))
    return {"door": door, "phones": macros["phones"](site)}
