"""`divine shortcut`, in a scratch user's folder."""

import configparser
import os
import shlex
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from urllib.request import url2pathname

import httpx
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It would change the real menu.")


@pytest.fixture(autouse=True)
def user(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.delenv("SUDO_USER", raising=False)
    return tmp_path / "user"


def test_the_icon_opens_the_table_of_the_home_that_made_it(divine, user, monkeypatch, tmp_path):
    monkeypatch.setenv("DIVINE_HOME", str(tmp_path / "Hârn’s own games"))
    divine("new Thursday")
    made = Path(divine("shortcut --port 0")["shortcut"])
    assert made.parent == user / ".local/share/applications"
    file = configparser.ConfigParser()
    file.read(made, "utf-8")
    entry = file["Desktop Entry"]
    assert entry["Terminal"] == "false" and Path(entry["Icon"]).name == "icon-192.png"

    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o700)
    menu = {"HOME": str(user), "PATH": os.defpath, "BROWSER": str(browser)}
    command = shlex.split(entry["Exec"])
    with subprocess.Popen(command, env=menu, stdout=subprocess.PIPE, text=True) as table:
        try:
            link = next(line.split()[1] for line in table.stdout if line.startswith("opened "))
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=30) as host:
                front = host.get(link)
                assert "/host/open/Thursday" in front.text
                host.post(front.url.join("/host/stop"))
            assert table.wait(30) == 0
        finally:
            table.kill()


def test_with_no_terminal_a_refusal_is_shown_in_the_browser(divine, divine_home, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("divine_intervention.web.serving.second_start.find", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert divine.refused(f"shortcut --port {port} --open '{divine_home}'") == "port_busy"
    note = Path(url2pathname(opened[0].removeprefix("file://")))
    assert f"Port {port} is already in use" in note.read_text("utf-8")
    note.unlink()


def test_a_path_that_a_launcher_would_misread_is_refused(divine, user, monkeypatch, tmp_path):
    monkeypatch.setenv("DIVINE_HOME", str(tmp_path / "100% $games"))
    assert divine.refused("shortcut") == "invalid" and not user.exists()
