"""A server on loopback, and a client so slight that it takes little of the processor from it."""

import asyncio
import gc
import json
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

OURS = ("divine_intervention", "serve", "--port=0", "--no-browser", "--json")
BARE = ("bench.bare",)


@dataclass
class Server:
    pid: int
    port: int

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024

    async def ask(self, method: str, path: str, token: str, body: bytes = b"") -> "Connection":
        connection = Connection(*await asyncio.open_connection("127.0.0.1", self.port, limit=2**22))
        connection.send(method, path, token, body)
        return connection

    async def do(self, campaign: str, token: str, command: str, given: Mapping[str, object]) -> int:
        """Run a command on a connection of its own. Gives the status, once all has been sent."""
        path, body = f"/api/campaigns/{campaign}/commands/{command}", json.dumps(given).encode()
        connection = await self.ask("POST", path, token, body)
        try:
            return await connection.status()
        finally:
            connection.writer.close()

    async def follow(self, campaign: str, token: str) -> "Connection":
        page = await self.ask("GET", f"/table/{campaign}/live", token)
        await page.until("data:")
        return page


@dataclass
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def send(self, method: str, path: str, token: str, body: bytes) -> None:
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    async def status(self) -> int:
        """Read one whole answer."""
        first, *headers = (await self.reader.readuntil(b"\r\n\r\n")).decode().splitlines()
        length = dict(header.split(": ", 1) for header in headers if header).get("content-length")
        await (
            self.reader.readexactly(int(length)) if length else self.reader.readuntil(b"\n0\r\n")
        )
        return int(first.split()[1])

    async def until(self, mark: str) -> None:
        """Read a stream up to the event that holds these words."""
        while mark.encode() not in await self.reader.readuntil(b"\n\n"):
            pass


@contextmanager
def running(module: tuple[str, ...]) -> Iterator[Server]:
    with subprocess.Popen([sys.executable, "-m", *module], stdout=subprocess.PIPE) as process:
        # The measurer's own pauses are not the server's.
        gc.disable()
        try:
            url = json.loads(process.stdout.readline())["url"]
            yield Server(process.pid, int(url.rpartition(":")[2]))
        finally:
            process.send_signal(signal.SIGINT)
            gc.enable()
