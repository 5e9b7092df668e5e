"""Running the app on uvicorn until Ctrl-C."""

import asyncio
import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from ..app import make_app
from ..live.open_campaigns import OpenCampaigns
from . import addresses, network

# How long Ctrl-C waits for requests that are under way.
GRACE = 0.7


class Server(uvicorn.Server):
    def __init__(
        self, campaigns: OpenCampaigns, ready: Callable[[], None], grace: float | None = None
    ) -> None:
        super().__init__(
            uvicorn.Config(
                make_app(campaigns, self),
                # A link's token is in its path, so no request is ever logged.
                access_log=False,
                log_level="error",
                server_header=False,
                ws="none",
                lifespan="off",
                timeout_keep_alive=30,
            )
        )
        self._campaigns = campaigns
        self._ready = ready
        self._grace = grace
        self._relistening = asyncio.Lock()
        self._listening: dict[str, asyncio.Server] = {}
        self._port = 0

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(_report)
        await super().startup(sockets)
        address, self._port = self.servers[0].sockets[0].getsockname()
        self._listening[address] = self.servers[0]
        self._ready()

    async def on_tick(self, counter: int) -> bool:
        self._campaigns.notice_changes()
        # On Windows, Python closes a listener if a phone gives up while it is being accepted.
        async with self._relistening:
            for address, server in list(self._listening.items()):
                if server.sockets[0].fileno() == -1:
                    with suppress(Refusal):
                        await self._listen_at(address)
        return await super().on_tick(counter)

    async def _listen_at(self, address: str) -> None:
        await super().startup([network.listen_at(address, self._port)])
        self._listening[address] = self.servers[0]
        self.servers = list(self._listening.values())

    def _listen_only_at(self, *kept: str) -> None:
        """Those that are connected elsewhere are cut off too."""
        for address in set(self._listening) - set(kept):
            self._listening.pop(address).close()
        self.servers = list(self._listening.values())
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname")[0] not in kept:
                connection.transport.abort()

    async def let_in(self, address: str | None = None) -> None:
        """On the home network's address or the host's pick alone, and not on every adapter."""
        address = await run_in_threadpool(_usable, address)
        async with self._relistening:
            if not {address, network.EVERYWHERE} & set(self._listening):
                await self._listen_at(address)
                self._listen_only_at(network.THIS_COMPUTER, address)
            self._campaigns.lan_url = f"http://{address}:{self._port}"

    async def shut_out(self) -> None:
        """Their links still stand, for when they are let in again."""
        async with self._relistening:
            self._listen_only_at(network.THIS_COMPUTER)
            if not self._listening:
                await self._listen_at(network.THIS_COMPUTER)
            self._campaigns.lan_url = None

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._campaigns.end_streams()
        leaving = asyncio.create_task(super().shutdown(sockets))
        await asyncio.wait([leaving], timeout=self._grace)
        if leaving.done():
            await self._campaigns.close()
            return
        # Nothing can interrupt a thread that waits on a locked file, and Python would wait for
        # it. Its action has had no answer, and SQLite keeps all of one or none.
        await self._campaigns.close_idle()
        os._exit(0)


def _usable(picked: str | None) -> str:
    if picked is None:
        if address := network.own_address():
            return address
        raise Refusal(
            "no_network", "This computer seems to be on no network. Join the Wi-Fi first."
        )
    if picked not in (each.ip for each in addresses.listed()):
        raise Refusal("no_network", "This computer does not have that address now. Pick another.")
    return picked


def _report(loop: asyncio.AbstractEventLoop, fault: dict[str, Any]) -> None:
    """On Windows a phone that drops its line would put a traceback before the GM."""
    dropped = isinstance(fault.get("exception"), ConnectionError)
    if not dropped and fault["message"] != "Accept failed on a socket":
        loop.default_exception_handler(fault)


def run(campaigns: OpenCampaigns, listener: socket.socket, ready: Callable[[], None]) -> None:
    server = Server(campaigns, ready, GRACE)
    # What is imported lives to the end, so the collector need never look at it.
    gc.freeze()
    with suppress(KeyboardInterrupt):
        server.run([listener])
