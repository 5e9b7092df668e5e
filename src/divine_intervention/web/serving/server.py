"""Running the app on uvicorn, and listening wherever phones are let in."""

import asyncio
import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn

from ...rules.refusals import Refusal
from ..app import make_app
from . import network
from .site import Site

# How long Ctrl-C waits for requests that are under way.
GRACE = 0.5
# A tick is a tenth of a second. A laptop may wake on another network with the table still open.
_TICKS_BETWEEN_LOOKS = 30


class Server(uvicorn.Server):
    """`ready` is called on the server's own loop, and any task that it starts ends with that."""

    def __init__(self, site: Site, ready: Callable[[], None], grace: float | None = None) -> None:
        super().__init__(
            uvicorn.Config(
                make_app(site, self),
                # A link's token is in its path, so no request is ever logged.
                access_log=False,
                log_level="error",
                # Otherwise it asks the terminal, and a shortcut has none.
                use_colors=False,
                # Only a proxy on this computer may say whom a request is from.
                forwarded_allow_ips=network.THIS_COMPUTER,
                server_header=False,
                ws="none",
                lifespan="off",
                timeout_keep_alive=30,
            )
        )
        self._site = site
        self._ready = ready
        self._grace = grace
        self._relistening = asyncio.Lock()
        self._listening: dict[str, asyncio.Server] = {}
        self._everywhere = False

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(_report)
        await super().startup(sockets)
        address, _ = self.servers[0].sockets[0].getsockname()
        self._listening[address] = self.servers[0]
        self._everywhere = address == network.EVERYWHERE
        with suppress(Refusal, OSError):
            await self.relisten()
        self._ready()

    async def on_tick(self, counter: int) -> bool:
        self._site.campaigns.notice_changes()
        if counter % _TICKS_BETWEEN_LOOKS == _TICKS_BETWEEN_LOOKS - 1:
            if self._site.knocks.expire():
                self._site.campaigns.redraw()
            with suppress(Refusal, OSError):
                await self.relisten()
        return await super().on_tick(counter)

    async def relisten(self) -> None:
        """Listen on loopback and where phones are let in, and cut off whoever is elsewhere."""
        site = self._site
        async with self._relistening:
            before = site.phones_address, site.former_address
            address = await asyncio.to_thread(site.address_for_phones, self._everywhere)
            if self._everywhere:
                wanted = [network.EVERYWHERE]
            else:
                wanted = [network.THIS_COMPUTER, address] if address else [network.THIS_COMPUTER]
            if self._listening.keys() - set(wanted):
                self._close_all_but(wanted)
                site.phones_address = None
            for missing in wanted:
                await self._listen_at(missing)
            site.phones_address = address
            if before != (site.phones_address, site.former_address):
                site.campaigns.redraw()

    async def _listen_at(self, address: str) -> None:
        # On Windows, Python closes a listener if a phone gives up while it is being accepted.
        if address not in self._listening or self._listening[address].sockets[0].fileno() == -1:
            await super().startup([network.listen_at(address, self._site.port)])
            self._listening[address] = self.servers[0]
            self.servers = list(self._listening.values())

    def _close_all_but(self, kept: list[str]) -> None:
        for address in self._listening.keys() - set(kept):
            self._listening.pop(address).close()
        self.servers = list(self._listening.values())
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname")[0] not in kept:
                connection.transport.abort()

    async def shut_out(self) -> None:
        """Their links still stand, for when they are let in again."""
        await asyncio.to_thread(self._site.shut_phones_out)
        self._everywhere = False
        await self.relisten()

    def stop(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        campaigns = self._site.campaigns
        campaigns.end_streams()
        leaving = asyncio.create_task(super().shutdown(sockets))
        await asyncio.wait([leaving], timeout=self._grace)
        if not leaving.done():
            # Whoever is still sending or reading is cut off.
            self._close_all_but([])
            await asyncio.wait([leaving], timeout=self._grace)
        await campaigns.close()
        if not leaving.done():
            # Nothing can interrupt a thread that waits on a locked file, and Python would wait
            # for it. Its action has had no answer, and SQLite keeps all of one or none.
            os._exit(0)


def _report(loop: asyncio.AbstractEventLoop, fault: dict[str, Any]) -> None:
    """On Windows a phone that drops its line would put a traceback before the GM."""
    dropped = isinstance(fault.get("exception"), ConnectionError)
    if not dropped and fault["message"] != "Accept failed on a socket":
        loop.default_exception_handler(fault)


def run(site: Site, listener: socket.socket, ready: Callable[[], None]) -> None:
    server = Server(site, ready, GRACE)
    # What is imported lives to the end, so the collector need never look at it.
    gc.freeze()
    with suppress(KeyboardInterrupt):
        server.run([listener])
