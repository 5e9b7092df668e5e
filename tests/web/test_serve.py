"""The `serve` command."""

import json
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import webbrowser
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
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


def test_a_second_start_opens_the_running_table(site, table, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    link = site.url + site.host_path
    links = {"url": site.url, "host_link": link, "lan": None, "local": site.url}
    assert table(f"serve --port {site.port} --campaign TEST") == links | {"running": True}
    assert opened == [f"{link}?campaign=test"]
    assert site.caller().get(opened[0]).headers["location"] == "/table/test"

    replaced = table(f"serve --port {site.port} --no-browser --new-host-link")["host_link"]
    assert [site.caller().get(tried).status_code for tried in (link, replaced)] == [401, 303]


def test_another_homes_table_is_a_busy_port(site, divine, monkeypatch, tmp_path):
    monkeypatch.setenv("DIVINE_HOME", str(tmp_path / "second"))
    error = divine.refusal(f"serve --port {site.port} --no-browser --sample")
    assert error["code"] == "port_busy" and str(site.port) in error["message"]
    assert Home().names() == []


def test_another_program_is_sent_no_secret_and_cannot_borrow_the_tables_answer(site, divine):
    heard, table = [], site.caller()

    class PassingOn(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + table.get(self.path).content)

    with HTTPServer(("127.0.0.1", 0), PassingOn) as other:
        threading.Thread(target=other.serve_forever, args=(0.01,)).start()
        try:
            refused = divine.refused(f"serve --port {other.server_port} --new-host-link")
        finally:
            other.shutdown()
    assert refused == "port_busy" and host_link.path(Home()) == site.host_path
    assert len(heard) == 1 and site.host_path.removeprefix("/host/") not in heard[0]


def test_public_links_carry_the_proxys_address(divine, served):
    printed = divine("serve --port 0 --no-browser --public HTTPS://Table.Example:443/")
    assert printed["url"] == "https://table.example" and served.addresses == ["127.0.0.1"]
    assert printed["host_link"] == f"https://table.example{host_link.path(Home())}"
    assert printed["local"] == f"http://127.0.0.1:{served.served[0].port}"


@pytest.mark.parametrize(
    "url",
    [
        *("http://table.example", "table.example", "https://", "https://table.example/game", ""),
        *("https://table.example?a", "https://me@table.example", "https://table.example:x"),
        *("https://table example", "https://[", "https://a..b", "https://table.example' '--lan"),
    ],
)
def test_a_public_address_is_https_and_a_name_alone(divine, served, url):
    assert divine.refused(f"serve --port 0 --no-browser --public '{url}'") == "invalid"
    assert not served.addresses


def test_the_bot_needs_its_token_before_anything_starts(divine, served, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    assert divine.refused("serve --port 0 --no-browser --bot") == "no_token"
    assert not served.addresses


def test_the_table_plays_on_when_the_bot_fails(divine, monkeypatch):
    # No such token can be sent, so Discord is never asked.
    monkeypatch.setenv("DISCORD_TOKEN", "jeton-inventé")
    with running("--bot") as (process, host):
        assert "the table plays on" in process.stderr.readline()
        assert host.get("/table/Sample").status_code == 200
        host.post("/host/stop").raise_for_status()


def test_the_host_alone_stops_the_table(divine):
    with running() as (_, host):
        cookies = dict(host.cookies)
        seat = {name: value for name, value in cookies.items() if "-seat-" in name}
        with httpx.Client(base_url=host.base_url, cookies=seat, trust_env=False) as gm:
            assert gm.post("/host/stop").status_code == 401
        assert "has stopped" in host.post("/host/stop").text


def test_a_visitor_who_never_finishes_sending_does_not_spoil_a_stop(divine, tmp_path):
    divine("demo", f"copies '{tmp_path / 'stick'}'")
    with socket.socket() as line, running() as (_, host):
        line.connect((host.base_url.host, host.base_url.port))
        line.sendall(b"POST /gods/pray HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n")
        host.post("/table/Sample/do/add?who=Latecomer").raise_for_status()
        host.post("/host/stop").raise_for_status()
    assert "Latecomer" in (tmp_path / "stick" / "Sample.jsonl").read_text("utf-8")


@contextmanager
def running(*options):
    """`serve` in a process of its own, and the host at the sample. It must end without a word."""
    line = [sys.executable, "-m", "divine_intervention", "serve", "--port=0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*line, "--sample", "--json", *options], **pipes) as process:
        try:
            started = json.loads(process.stdout.readline())
            with httpx.Client(base_url=started["url"], trust_env=False, timeout=30) as host:
                page = host.get(started["host_link"], follow_redirects=True)
                assert page.raise_for_status().url.path == "/table/Sample"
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
