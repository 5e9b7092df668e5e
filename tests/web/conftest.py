"""A real server on loopback, in this process, for each test."""

import asyncio
import json
import logging
import queue
import random
import socket
import threading
from contextlib import suppress
from logging.handlers import BufferingHandler
from types import SimpleNamespace

import httpx
import pytest
import uvicorn.server

from divine_intervention.storage.home import Home
from divine_intervention.web.live.open_campaigns import OpenCampaigns
from divine_intervention.web.seats import host_link
from divine_intervention.web.serving import addresses, network
from divine_intervention.web.serving import site as serving
from divine_intervention.web.serving.server import Server


class Stream:
    """Server-sent events, read as they come. `next` gives None once the server has ended it."""

    def __init__(self, client, path):
        self.response = client.send(client.build_request("GET", path, timeout=60), stream=True)
        assert self.response.status_code == 200
        assert self.response.headers["content-type"].startswith("text/event-stream")
        self._events = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(httpx.HTTPError):
            for line in self.response.iter_lines():
                if line.startswith("data: "):
                    self._events.put(json.loads(line.removeprefix("data: ")))
        self._events.put(None)

    def next(self):
        return self._events.get(timeout=20)


class Caller(httpx.Client):
    """Someone at the campaign `test`, or another. Paths are those of the whole server."""

    def __init__(self, url, token=None, campaign="test"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=url, headers=headers, timeout=30, trust_env=False, verify=False)
        self.token = token
        self.api = f"/api/campaigns/{campaign}"

    def do(self, command, key=None, **arguments):
        headers = {"Idempotency-Key": key} if key else {}
        return self.post(f"{self.api}/commands/{command}", json=arguments, headers=headers)

    def status(self):
        return self.get(f"{self.api}/status").raise_for_status().json()

    def follow(self, path=None):
        return Stream(self, path or f"{self.api}/stream")


class Site:
    def __init__(self, divine, port=0):
        self.divine = divine
        self.port = port
        self.callers = []
        self.errors = BufferingHandler(1000)
        self.start()

    def start(self, lan=False, public=None):
        dice, ready = random.Random(1), threading.Event()
        self.campaigns = OpenCampaigns(Home(), roller=lambda sides: dice.randint(1, sides))
        listener = network.listen(self.port, lan=lan)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.served = serving.Site(self.campaigns, self.port, public=public)
        self.host_path = host_link.path(Home())
        self._server = Server(self.served, ready.set)
        logging.getLogger("uvicorn.error").addHandler(self.errors)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        assert ready.wait(30)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(30)
        assert not self._thread.is_alive()

    def restart(self, **options):
        self.stop()
        self.start(**options)

    def caller(self, token=None, campaign="test"):
        self.callers.append(Caller(self.url, token, campaign))
        return self.callers[-1]

    def seat(self, who="--gm", campaign="test"):
        return self.caller(self.divine(f"invite {who} --campaign {campaign}")["token"], campaign)

    def host(self):
        host = self.caller()
        host.get(self.host_path)
        return host

    def raw(self, request):
        """The status of a request that no well-behaved client would send."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=20) as line:
            line.sendall(request)
            return int(line.makefile("rb").readline().split()[1])


@pytest.fixture
def port():
    """Any that is free."""
    return 0


@pytest.fixture
def site(divine, port, monkeypatch):
    # uvicorn naps for a tenth of a second between ticks, and again as it stops.
    hasty = vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 5)}
    monkeypatch.setattr(uvicorn.server, "asyncio", SimpleNamespace(**hasty))
    site = Site(divine, port)
    yield site
    site.stop()
    for caller in site.callers:
        caller.close()
    assert not site.errors.buffer


@pytest.fixture
def networks(monkeypatch):
    """Puts this computer on some networks. Further loopback addresses stand for theirs."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("This system has only one loopback address.")

    def join(*own):
        listed = [addresses.Address(ip, "Wi-Fi", False) for ip in own]
        monkeypatch.setattr(addresses, "listed", lambda: listed)

    join("127.0.0.2")
    return join


@pytest.fixture
def party(table):
    """The command line, at a table of three."""
    table(
        "add Rannos --hp 20 --god Larani",
        "add Lars --level 5 --hp 30 --god Peoni",
        "add Davion --level 2 --hp 9 --god Ilvir --piety 2",
    )
    return table


@pytest.fixture
def gm(site, party):
    return site.seat()


@pytest.fixture
def lars(site, party):
    return site.seat("Lars")
