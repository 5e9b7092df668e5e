"""A short game night in Firefox and in WebKit, Safari's engine. `make browsers` runs it."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.browsers import programs
from tests.browsers.page import Page
from tests.browsers.programs import caddy, firefox, webkit

LAPTOP, PHONE = (1366, 900), (390, 844)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def serve(stack, folder, tls):
    """What `divine serve` printed."""
    port, outer = programs.free_port(), programs.free_port()
    command = [sys.executable, "-m", "divine_intervention", "serve", f"--port={port}"]
    command += ["--no-browser", "--campaign=test", "--json"]
    if tls:
        stack.enter_context(caddy(f"127.0.0.1:{port}", folder / "caddy", outer))
        command.append(f"--public=https://127.0.0.1:{outer}")
    server = stack.enter_context(programs.running(command, folder, subprocess.PIPE))
    return json.loads(server.stdout.readline())


@pytest.mark.parametrize(
    ("gms", "players", "tls"),
    [(firefox, webkit, False), (webkit, firefox, False), (firefox, webkit, True)],
    ids=["a WebKit phone", "a Firefox phone", "behind TLS"],
)
def test_a_game_night(table, stack, tmp_path, gms, players, tls):
    table("add Rannos --hp 20 --god Larani", "add Davion --level 2 --hp 9 --god Ilvir --piety 2")
    table("edit Rannos --points 0")
    served = serve(stack, tmp_path, tls)
    gm = Page(stack.enter_context(gms(tmp_path / "gm")))
    davion = Page(stack.enter_context(players(tmp_path / "phone")))
    gm.driver.set_window_size(*LAPTOP)
    davion.driver.set_window_size(*PHONE)

    gm.open(served["host_link"])
    gm.press("Menu")
    gm.press("Players")
    if tls:
        davion.driver.get(gm.sees("#table-address").get_property("textContent"))
        davion.sees("html.loaded")
        davion.press("Knock as Davion")
        gm.press(f"Let in Davion, with the word {davion.sees('.check-word').text}")
        davion.sees("#signal", "Live")
        link = davion.driver.current_url
    else:
        gm.press("Personal link for Davion")
        link = gm.sees("[name=link]").get_property("value")
    assert link.startswith(served["url"])
    gm.click("button.close")
    davion.open(link)
    davion.sees(".hero", "1 point")
    assert {cookie["secure"] for cookie in davion.driver.get_cookies()} == {tls}
    assert davion.driver.execute_script("return matchMedia('(max-width: 40rem)').matches")

    gm.click(".rollbox label", "Attack")
    gm.fill(".rollbox", who="Ogre", expression="d20+8", target="Rannos", vs="18", dice="15")
    gm.press("Roll", ".rollbox button.primary")
    davion.sees(".open", "a hit")
    gm.fill(".member:first-child", expression="32")
    gm.press("Hurt Rannos")
    for page in (gm, davion):
        page.sees(".prompt", "Rannos has been killed")
    assert davion.driver.execute_script("return document.body.scrollWidth <= innerWidth")

    davion.press("Reroll Ogre’s attack on Rannos")
    davion.fill("form", dice="3")
    davion.press("Spend the point")
    davion.sees("dialog .outcome", "a miss")
    davion.press("Done")
    davion.sees(".hero", "0 points")
    gm.sees(".member:first-child", "20/20")
    gm.sees(".member", "forfeits XP")

    davion.click("button", "Pray")
    davion.fill("form", plea="Let us both live")
    davion.press("Send the plea")
    davion.sees(".plea", "Let us both live")
    gm.press("Judge")
    gm.sees(".chance", "20%")
    gm.click("label", "Worthy +2")
    gm.sees(".chance", "30%")
    gm.fill("form", dice="15, 8")
    gm.press("Roll the prayer")
    for page in (gm, davion):
        page.sees(".outcome", "Conditional")
        assert page.faults == []

    assert (table.sheet("Rannos", "hp"), table.sheet("Davion", "points")) == (20, 0)
