"""What Windows and macOS do to a server, planted here as their documentation tells it."""

import asyncio
import mimetypes
import socket
import threading
import time

import pytest

from divine_intervention.web.serving import network, server
from divine_intervention.web.urls import STATIC


def test_files_keep_their_types_whatever_the_registry_says(site, monkeypatch):
    types = {"table.js": "text/javascript", "base.css": "text/css", "die.svg": "image/svg+xml"}
    site.stop()
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("table.js")[0] == "text/plain"
    site.start()
    for name, wanted in types.items():
        assert site.caller().get(f"{STATIC}/{name}").headers["content-type"].startswith(wanted)


@pytest.mark.parametrize("lan", ["", "--lan"])
def test_a_second_server_is_refused_where_the_system_would_allow_it(
    site, divine, monkeypatch, tmp_path, lan
):
    # One of the same home would open the table that is running.
    monkeypatch.setenv("DIVINE_HOME", str(tmp_path))
    create = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: create(("127.0.0.1", 0)))
    monkeypatch.setattr(server, "run", lambda *_: None)
    assert divine.refused(f"serve --port {site.port} --no-browser {lan}") == "port_busy"


def test_it_listens_again_after_windows_has_closed_its_socket(site, caplog):
    """Python there closes the listener when a phone gives up while it is being accepted."""
    listener = site._server.servers[0]
    loop, dropped = listener.get_loop(), threading.Event()

    def drop():
        (own,) = listener._sockets
        loop.call_exception_handler(
            {"message": "Accept failed on a socket", "exception": OSError(22, "No longer there")}
        )
        loop.call_exception_handler({"message": "Lost", "exception": ConnectionResetError()})
        loop.call_exception_handler({"message": "A fault of ours", "exception": KeyError()})
        loop.remove_reader(own)
        own.close()
        dropped.set()

    loop.call_soon_threadsafe(drop)
    assert dropped.wait(30)
    for _ in range(600):
        if network.is_taken(site.port):
            break
        time.sleep(0.05)
    assert site.caller().get("/gods").status_code == 200
    assert [each.message for each in caplog.records if each.name == asyncio.__name__] == [
        "A fault of ours"
    ]
