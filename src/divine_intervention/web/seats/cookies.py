"""The cookies that a browser holds: the host's, and one for each of its seats.

Browsers share cookies between ports, so another home's may come too, and must not be overwritten.
"""

from fastapi import Request, Response

from ..serving import settings
from . import sign_ins
from .sign_ins import hashed

_HOST = "divine-host-"
_SEAT = "divine-seat-"
_YEAR = 365 * 24 * 3600
_MOST = 100


def host(host_token: str) -> str:
    return _HOST + hashed(host_token)[:12]


def latest(campaign: str) -> str:
    """The cookie of the seat last taken, which an address that names no seat leads to."""
    return _SEAT + hashed(campaign.casefold())[:12]


def own(cookie: str) -> str:
    """Named for no campaign, so that it outlasts a rename."""
    return _SEAT + hashed(cookie)[:16]


def tokens(request: Request, campaign: str = "") -> dict[str, str]:
    """The link's token for each cookie that may be a seat at this campaign, the likeliest first.

    A link that was made for this browser alone needs no sign-in, and its token is the cookie.
    """
    held = [cookie for name, cookie in request.cookies.items() if name.startswith(_SEAT)]
    if not held:
        return {}
    ordered = [request.cookies.get(latest(campaign), ""), *reversed(held[-_MOST:])]
    kept = settings.read(request.app.state.site.home)
    return {cookie: sign_ins.token_of(kept, cookie) or cookie for cookie in ordered if cookie}


def of_the_host(request: Request) -> str | None:
    """The browser's cookie, if it is signed in by the host's present link."""
    if not any(name.startswith(_HOST) for name in request.cookies):
        return None
    kept = settings.read(request.app.state.site.home)
    cookie = request.cookies.get(host(kept.host_token), "")
    return cookie if sign_ins.token_of(kept, cookie) == kept.host_token else None


def keep(request: Request, response: Response, name: str, cookie: str) -> None:
    # Strict would withhold it from the very page that a scanned link leads to.
    secure = bool(request.app.state.site.public) or request.scope["scheme"] == "https"
    response.set_cookie(name, cookie, _YEAR, secure=secure, httponly=True, samesite="lax")
