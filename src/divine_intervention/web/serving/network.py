"""The sockets to listen on, and the addresses that lead to them."""

import errno
import re
import socket
from urllib.parse import urlsplit

from msgspec import Struct

from ...rules.refusals import Refusal

EVERYWHERE = "0.0.0.0"
THIS_COMPUTER = "127.0.0.1"


class Reach(Struct, frozen=True):
    """Where a running table is found: on its own computer, through a proxy, and by phones."""

    local: str
    public: str | None
    lan: str | None
    former_address: str | None

    @property
    def url(self) -> str:
        return self.public or self.local


def listen(port: int, lan: bool) -> socket.socket:
    # macOS and Windows let one program listen everywhere, and another on loopback, at one port.
    if port and is_taken(port):
        raise _busy(port)
    return listen_at(EVERYWHERE if lan else THIS_COMPUTER, port)


def is_taken(port: int) -> bool:
    with socket.socket() as line:
        # Windows would go on trying a closed port for seconds.
        line.settimeout(0.25)
        return line.connect_ex((THIS_COMPUTER, port)) == 0


def _busy(port: int) -> Refusal:
    return Refusal(
        "port_busy",
        f"Port {port} is already in use, by another program or another home’s table.",
        "Stop that program, or choose another port: divine serve --port N",
    )


def listen_at(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port), backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _busy(port) from error
        raise Refusal(
            "port_refused",
            f"This computer will not let the table listen on port {port}.",
            "Choose another, above 1023: divine serve --port N",
        ) from error
    # Otherwise each small event can wait 40 ms for the one before it to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def public_origin(typed: str) -> str:
    """As a browser would write it."""
    refusal = Refusal(
        "invalid",
        "The public address must be https:// and a name, with no path after it.",
        "For example: divine serve --public https://table.example.org",
    )
    try:
        url = urlsplit(typed.strip())
        origin = f"{url.scheme}://{url.netloc.encode('idna').decode().lower()}"
        if url.port == 0 or url.path not in ("", "/") or url.query or url.fragment:
            raise refusal
    except ValueError as error:
        raise refusal from error
    if not re.fullmatch(r"https://([a-z\d_.-]+|\[[a-f\d:]+\])(:\d+)?", origin):
        raise refusal
    return origin.removesuffix(":443")


def is_loopback(origin: str) -> bool:
    """Whether a link to this origin would work only on the computer that serves it."""
    return bool(re.fullmatch(r"\w+://(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)(:\d+)?", origin))
