"""Running the app on uvicorn until Ctrl-C."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from .app import make_app
from .hall import Hall


class Server(uvicorn.Server):
    def __init__(self, hall: Hall, ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                make_app(hall),
                # A link's token is in its path, so no request is ever logged.
                access_log=False,
                log_level="error",
                server_header=False,
                ws="none",
                lifespan="off",
                timeout_keep_alive=30,
                timeout_graceful_shutdown=1,
            )
        )
        self._hall = hall
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hall.end_streams()
        await super().shutdown(sockets)
        await self._hall.close()


def run(hall: Hall, listener: socket.socket, ready: Callable[[], None]) -> None:
    with suppress(KeyboardInterrupt):
        Server(hall, ready).run([listener])
