"""The socket to listen on, and the address at which phones can reach it."""

import errno
import re
import socket
from typing import Protocol

from ...rules.refusals import Refusal
from . import addresses

EVERYWHERE = "0.0.0.0"
THIS_COMPUTER = "127.0.0.1"


class Phones(Protocol):
    """Whether the running server can be reached from the home network."""

    async def let_in(self, address: str | None = None) -> None: ...

    async def shut_out(self) -> None: ...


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
        f"Port {port} is already in use, perhaps by a table that is still open.",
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


def own_address() -> str | None:
    """The likeliest address on the home network."""
    return next((each.ip for each in addresses.listed() if not each.virtual), None)


def is_loopback(origin: str) -> bool:
    """Whether a link to this origin would work only on the computer that serves it."""
    return bool(re.fullmatch(r"\w+://(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)(:\d+)?", origin))
