"""The `serve` command."""

import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace

import httpx
import pytest

from divine_intervention.storage.home import Home
from divine_intervention.web.seats import host_link
from divine_intervention.web.serving import server
from tests.web.test_addresses import plant


@pytest.fixture
def served(monkeypatch):
    """The sites that `serve` would have run. Whatever it asks for, it gets a loopback socket."""
    seen, create = SimpleNamespace(served=[], addresses=[]), socket.create_server

    def on_loopback(address, **options):
        seen.addresses.append(address[0])
        return create(("127.0.0.1", address[1]), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)

    def run(site, listener, ready):
        site.phones_address = site.address_for_phones(seen.addresses[-1] == "0.0.0.0")
        seen.served.append(site)
        ready()

    monkeypatch.setattr(server, "run", run)
    return seen


def test_it_listens_on_loopback_and_says_how_to_let_phones_in(divine, served):
    printed = divine.text("serve --port 0 --no-browser")
    assert served.addresses == ["127.0.0.1"]
    assert host_link.path(Home()) in printed and "press Players" in printed


def test_lan_names_the_home_networks_address_and_warns(divine, served, monkeypatch):
    found = {"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "eth0": "169.254.3.3"}
    plant(monkeypatch, found | {"wlan0": "10.0.0.23"})
    printed = divine.text("serve --port 0 --no-browser --lan")
    assert served.addresses == ["0.0.0.0"]
    assert "http://10.0.0.23:" in printed and "not encrypted" in printed
    plant(monkeypatch, found)
    assert "on no network" in divine.text("serve --port 0 --no-browser --lan")


def test_the_sample_opens_without_changing_the_chosen_campaign(table, served):
    table("serve --port 0 --no-browser --sample")
    assert served.served[0].opening == "Sample"
    chosen = {each["name"]: each["chosen"] for each in table("campaigns")["campaigns"]}
    assert chosen == {"Sample": False, "test": True}
    table("serve --port 0 --no-browser --campaign TEST")
    assert served.served[1].opening == "test"
    assert table.refused("serve --port 0 --no-browser --campaign other") == "unknown_campaign"


@contextmanager
def running():
    """`serve` in a process of its own, and the host at the sample. It must end without a word."""
    line = [sys.executable, "-m", "divine_intervention", "serve", "--port=0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*line, "--sample", "--json"], **pipes) as process:
        try:
            started = json.loads(process.stdout.readline())
            with httpx.Client(base_url=started["url"], trust_env=False, timeout=30) as host:
                page = host.get(started["host_link"], follow_redirects=True)
                assert "<h1>Sample</h1>" in page.text
                yield process, host
            assert process.communicate(timeout=30) == ("", "")
            assert process.returncode == 0
        finally:
            process.kill()


def test_ctrl_c_stops_it_cleanly_with_a_stream_open(divine):
    with running() as (process, host), host.stream("GET", "/table/Sample/live") as stream:
        events = stream.iter_lines()
        assert next(events).startswith("data: ")
        process.send_signal(signal.SIGINT)
        assert not any(events)


def test_ctrl_c_does_not_wait_for_a_write_to_a_locked_file(divine):
    with running() as (process, host), closing(sqlite3.connect(Home().path("Sample"))) as other:
        before = divine("log")
        other.execute("BEGIN IMMEDIATE")
        with socket.create_connection((host.base_url.host, host.base_url.port), 30) as line:
            cookie = "; ".join(f"{name}={value}" for name, value in host.cookies.items())
            line.sendall(
                f"POST /table/Sample/do/add?who=Late HTTP/1.1\r\nCookie: {cookie}\r\n"
                f"Host: {host.base_url.netloc.decode()}\r\n\r\n".encode()
            )
            # Once a later request is answered, the write is under way.
            host.get("/gods")
            process.send_signal(signal.SIGINT)
            # Had it waited, it would have answered that the file is locked.
            assert line.recv(100) == b""
        process.wait(30)
        other.rollback()
    assert divine("log") == before
