"""The tokens that a browser holds: the host's, and one for each of its seats."""

from hashlib import sha256

from fastapi import Request, Response

HOST = "divine-host"
_SEAT = "divine-seat-"
_YEAR = 365 * 24 * 3600
_MOST = 100


def _named(text: str, length: int) -> str:
    return _SEAT + sha256(text.encode(errors="replace")).hexdigest()[:length]


def latest(campaign: str) -> str:
    """The cookie of the link last opened, which an address that names no seat leads to."""
    return _named(campaign.casefold(), 12)


def own(token: str) -> str:
    """Named for no campaign, so that it outlasts a rename."""
    return _named(token, 16)


def tokens(request: Request, campaign: str) -> list[str]:
    """Any of them may be a seat at this campaign. The likeliest comes first."""
    held = [token for name, token in request.cookies.items() if name.startswith(_SEAT)]
    first = request.cookies.get(latest(campaign), "")
    return [token for token in dict.fromkeys([first, *reversed(held)]) if token][:_MOST]


def keep(request: Request, response: Response, cookie: str, token: str) -> Response:
    # Strict would withhold it from the very page that a scanned link leads to.
    secure = request.scope["scheme"] == "https"
    response.set_cookie(cookie, token, _YEAR, secure=secure, httponly=True, samesite="lax")
    return response
