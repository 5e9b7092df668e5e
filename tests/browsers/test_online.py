"""The files in `deploy/`: a table behind a real Caddy, with TLS, and its systemd unit."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from divine_intervention.web.seats import knocks
from scripts import ensure_chromium
from tests.browsers import programs
from tests.web.browser.hands import LAPTOP, PHONE, button, dialog, menu, press

UNIT = (programs.DEPLOY / "divine.service").read_text("utf-8")
DIVINE = str(Path(sys.executable).with_name("divine"))
expect.set_options(timeout=programs.PATIENCE * 1000)


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("This system has no systemd.")
    unit = tmp_path / "divine.service"
    unit.write_text(UNIT.replace("/usr/local/bin/divine", DIVINE), "utf-8")
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")


@contextmanager
def service(origin, port, folder):
    """The unit's own command, without Discord. Gives what it printed."""
    line = re.search(r"^ExecStart=\S+ (.*) --bot$", UNIT, re.M)[1]
    words = shlex.split(line.replace("https://table.example.org", origin))
    command = [DIVINE, *words, f"--port={port}", "--json"]
    with programs.running(command, folder, subprocess.PIPE) as process:
        yield json.loads(process.stdout.readline())
    assert f"SuccessExitStatus={process.returncode}" in UNIT


def visitor(origin, address):
    """Another loopback address stands for another household."""
    transport = httpx.HTTPTransport(verify=False, local_address=address)
    return httpx.Client(base_url=origin, transport=transport, trust_env=False, timeout=30)


def test_a_night_online_with_a_flood_and_a_restart(table, tmp_path, capfd):
    table("add Lars --hp 30 --god Peoni")
    port, outer = programs.free_port(), programs.free_port()
    origin = f"https://127.0.0.1:{outer}"
    with (
        programs.caddy(f"127.0.0.1:{port}", tmp_path / "caddy", outer),
        sync_playwright() as playwright,
        visitor(origin, "127.0.0.9") as flooder,
    ):
        browser = playwright.chromium.launch(executable_path=ensure_chromium.find())
        gm, lars = (browser.new_page(ignore_https_errors=True, **size) for size in (LAPTOP, PHONE))
        polled = []
        lars.on("request", lambda asked: "after=" in asked.url and polled.append(asked.url))

        with service(origin, port, tmp_path) as first:
            gm.goto(first["host_link"])
            gm.get_by_role("link", name="test").click()
            menu(gm, "Players")
            press(dialog(gm), "Copy to send")
            expect(dialog(gm)).to_contain_text("You have sent this")
            address = gm.locator("#table-address").inner_text()
            assert address.startswith(f"{origin}/t/")
            gm.keyboard.press("Escape")

            claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(knocks.KNOCKS_AT_ONCE + 3)]
            flood = [flooder.post(f"{address}?who=Lars", headers=claim) for claim in claims]
            assert flood[0].is_success and flood[-1].status_code == 429
            lars.goto(address)
            button(lars, "Knock as Lars").press("Enter")
            press(gm, f"Let in Lars, with the word {lars.locator('.check-word').inner_text()}")
            expect(lars.locator("#signal")).to_have_text("Live")
            assert {cookie["secure"] for cookie in lars.context.cookies()} == {True}

            press(lars, "Spend a point")
            press(dialog(lars), "Spend the point")
            expect(gm.locator(".member")).to_contain_text("0 points")
            table("grant Lars")
            expect(lars.locator(".hero")).to_contain_text("1 point")
            assert not polled

        expect(lars.locator("#signal")).to_contain_text("Offline")
        assert flooder.get(first["host_link"]).status_code == 502
        table("grant Lars")
        with service(origin, port, tmp_path) as second:
            assert second == first
            for page, place in ((lars, ".hero"), (gm, ".member")):
                expect(page.locator(place)).to_contain_text("2 points")
            gm.goto(origin)
            expect(button(gm, "Stop the table")).to_be_visible()
            assert "Lars" in flooder.get(address).text
    logged = capfd.readouterr().err
    assert "connection refused" in logged and first["host_link"].split("/")[-1] not in logged
