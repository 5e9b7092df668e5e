"""A link can be opened in many browsers. Each gets a cookie of its own, so one can leave alone."""

from hashlib import sha256, shake_256

from ...storage.home import Home
from ..serving import settings
from ..serving.settings import Settings, SignIn

BROWSERS_A_LINK = 50


def hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _masked(token: bytes, cookie: str) -> bytes:
    """Seals a token or unseals it, so that the home folder alone gives away no seat's link."""
    mask = shake_256(cookie.encode()).digest(len(token))
    return bytes(a ^ b for a, b in zip(token, mask, strict=True))


def add(home: Home, token: str) -> str:
    """Gives the cookie. Past the limit, the link's earliest browser is signed out."""
    cookie, link = settings.new_token(), hashed(token)
    with settings.changing(home) as kept:
        kept.sign_ins[hashed(cookie)] = SignIn(link, _masked(token.encode(), cookie))
        browsers = [key for key, sign_in in kept.sign_ins.items() if sign_in.link == link]
        for key in browsers[:-BROWSERS_A_LINK]:
            del kept.sign_ins[key]
    return cookie


def token_of(kept: Settings, cookie: str) -> str | None:
    sign_in = kept.sign_ins.get(hashed(cookie))
    return _masked(sign_in.sealed, cookie).decode(errors="replace") if sign_in else None


def remove(home: Home, cookie: str) -> None:
    with settings.changing(home) as kept:
        kept.sign_ins.pop(hashed(cookie), None)
