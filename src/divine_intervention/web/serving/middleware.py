"""What holds for every request: none from other sites, and strict headers on the way out."""

import asyncio
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...table.seats import forbidden
from ..responses import refused
from ..urls import STATIC

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # By this a page tells our answers from a proxy's own.
    "X-Table": "1",
}
_LINGER = 1.0


def from_another_site(method: str, headers: Headers, public: str | None) -> bool:
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    if site == "same-origin":
        # The browser's own word, which holds even where a proxy has rewritten Host.
        return False
    host = headers.get("host", "").lower()
    if origin is not None and origin != public and origin.partition("://")[2].lower() != host:
        return True
    following_a_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    return site in ("cross-site", "same-site") and not following_a_link


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, public: str | None) -> None:
        self.app = app
        self.public = public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        unread = scope["method"] == "POST" and "expect" not in headers

        async def read() -> Message:
            nonlocal unread
            message = await receive()
            unread = unread and message.get("more_body", False)
            return message

        async def write(message: Message) -> None:
            if message["type"] == "http.response.start":
                out = MutableHeaders(scope=message)
                out.update(HEADERS)
                lasting = scope["path"].startswith(STATIC) and message["status"] == 200
                out["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-store"
                if unread:
                    await discard()
            await send(message)

        async def discard() -> None:
            # A client that is cut off while it is still sending never reads the refusal.
            with suppress(TimeoutError):
                async with asyncio.timeout(_LINGER):
                    while unread:
                        await asyncio.wait_for(read(), _LINGER / 5)

        if from_another_site(scope["method"], headers, self.public):
            refusal = forbidden("Requests from other sites are refused. Use the table’s own page.")
            return await refused(refusal)(scope, read, write)
        return await self.app(scope, read, write)
