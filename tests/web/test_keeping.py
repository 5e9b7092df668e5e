"""Files that change under the server, and what the host does about them in the browser."""

import asyncio
import html
import re
import shutil
import socket
import sqlite3
import threading
from contextlib import closing

import pytest

from divine_intervention.storage.home import Home
from divine_intervention.web.live import live_campaign
from divine_intervention.web.seats import cookies


def pressed(caller, page, text):
    """The answer to a page's button."""
    action = re.search(f'formaction="([^"]+)"[^>]*>{text}<', page)[1]
    return caller.post(html.unescape(action), headers={"X-Fragment": "1"})


def browser(site, *paths):
    caller = site.caller()
    for path in paths:
        assert caller.get(path).status_code == 303
    return caller


def test_a_seat_revoked_while_its_body_is_on_the_way_does_nothing(site, gm, party):
    body = b'{"gm": true}'
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as line:
        line.sendall(
            f"POST {gm.api}/commands/invite HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n"
            f"Authorization: Bearer {gm.token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        )
        answers = line.makefile("rb")
        # The server asks for the body only once it has admitted the seat.
        assert b" 100 " in answers.readline() + answers.readline()
        party("revoke --gm")
        line.sendall(body)
        assert b" 401 " in answers.readline()
    assert party("seats")["seats"] == []


def garbage(path, older):
    path.write_bytes(b"garbage" * 999)


def cut_short(path, older):
    path.write_bytes(path.read_bytes()[:5000])


def removed(path, older):
    path.unlink()


def copied_over(path, older):
    shutil.copyfile(older, path)


def swapped(path, older):
    older.replace(path)


@pytest.mark.parametrize("spoil", [garbage, cut_short, removed, copied_over, swapped])
def test_a_spoilt_file_blocks_no_other_and_leads_to_its_way_back(site, party, spoil, tmp_path):
    party("new other", "use test")
    host, lars = site.host(), browser(site, party("invite Lars")["path"])
    lars.get(party("invite --gm --campaign other")["path"])
    host.get("/host/open/test")
    path, older = Home().path("test"), tmp_path / "older"
    shutil.copyfile(path, older)
    assert host.post("/table/test/do/grant?who=Lars").status_code == 200
    stream = lars.follow("/table/test/live")
    stream.next()
    spoil(path, older)

    assert stream.next() is None
    assert host.post("/table/test/do/grant?who=Lars").status_code == 503
    told = lars.get("/table/test")
    assert told.status_code == 503 and "Whoever runs the table can recover it" in told.text
    assert "formaction" not in told.text
    assert "/table/other" in lars.get("/").raise_for_status().text
    assert "<h1>other</h1>" in host.get("/host/open/other", follow_redirects=True).text
    site.served.opening = "test"
    fresh = site.caller()
    front = fresh.get(site.host_path, follow_redirects=True).raise_for_status().text
    assert "Recover it in its place" in front
    assert "Go back in time" in fresh.get("/host/keep/test").text

    assert "test is ready" in pressed(host, host.get("/table/test").text, "Recover it in.*?").text
    assert "2 points" in lars.get("/table/test").text
    assert host.post("/table/test/do/grant?who=Lars").status_code == 200
    assert (party.sheet("Lars", "points"), Home().names()) == (3, ["other", "test"])


def test_a_campaign_that_another_program_holds_keeps_no_other_waiting(site, gm, party, monkeypatch):
    party("new other")
    other, on_the_loop = site.seat(campaign="other"), []
    gm.status(), other.status()
    links, reached = live_campaign.Table.links, threading.Event()

    def watched(table, tokens, wait=True):
        if table.name == "test" and wait:
            on_the_loop.append(asyncio._get_running_loop() is not None)
            reached.set()
        return links(table, tokens, wait=wait)

    monkeypatch.setattr(live_campaign.Table, "links", watched)
    waiting = threading.Thread(target=gm.status)
    with closing(sqlite3.connect(Home().path("test"))) as program:
        program.execute("BEGIN EXCLUSIVE")
        waiting.start()
        assert reached.wait(20) and on_the_loop == [False]
        other.status()
    waiting.join()


def test_links_cookies_and_streams_follow_a_rename(site, party):
    link = party("invite Lars")
    host, lars = site.host(), site.caller()
    # All that an earlier release gave a browser.
    lars.cookies.set(cookies.latest("test"), link["token"])
    stream = lars.follow("/table/test/live")
    assert stream.next()["base"] == "/table/test"
    host.post("/host/do/rename?from=test&name=Thursday").raise_for_status()
    assert stream.next()["base"] == "/table/Thursday"
    assert lars.post("/table/test/do/roll?who=Lars&expression=d20").status_code == 200
    party("new test")
    for caller, path in ((lars, "/table/test"), (site.caller(), link["path"])):
        page = caller.get(path, follow_redirects=True)
        assert page.url.path == "/table/Thursday" and "<h2>Lars</h2>" in page.text
    assert site.caller("wrong").get("/table/test").status_code == 401


def test_a_deleted_campaign_ends_its_seats_and_can_be_brought_back(site, party, lars):
    host = site.host()
    host.get("/host/open/test")
    assert "test is sound" in pressed(host, host.get("/host/keep/test").text, "Check").text
    pressed(host, host.get("/host/keep/test").text, "Delete it").raise_for_status()
    assert lars.do("status").status_code == 401
    assert "test has been deleted" in host.get("/table/test").text
    assert "test is ready" in pressed(host, host.get("/").text, "Bring it back").text
    assert "Davion" in host.get("/host/open/test", follow_redirects=True).text
    assert lars.do("status").status_code == 401


def test_going_back_in_time_keeps_what_came_after(site, party):
    host = site.host()
    party("end-encounter", "add Mira")
    assert "Mira" in host.get("/host/open/test", follow_redirects=True).text
    pressed(host, host.get("/host/keep/test").text, "Put in its place").raise_for_status()
    page = host.get("/host/open/test", follow_redirects=True).raise_for_status().text
    assert "Davion" in page and "Mira" not in page
    pressed(host, host.get("/").text, "Bring it back").raise_for_status()
    assert party.sheet("Mira", "name") == "Mira"


def test_a_browser_holds_several_seats_and_each_request_names_one(site, party):
    first = party("invite Lars")
    both = site.caller()
    both.cookies.set(cookies.latest("test"), first["token"], "127.0.0.1")
    both.get(party("invite Davion")["path"], headers={"User-Agent": "Mozilla/5.0 (iPhone)"})
    assert "<h2>Davion</h2>" in both.get("/table/test").text
    assert "<h2>Lars</h2>" in both.get("/table/test?as-seat=2").text
    roll = "/table/test/do/roll?who=Lars&expression=d20"
    statuses = [both.post(roll, headers={"X-Seat": each}).status_code for each in "2301"]
    assert statuses == [200, 403, 401, 401]
    assert [each["device"] for each in party("seats")["seats"]] == [None, "an iPhone"]
    party("revoke Lars")
    assert both.get("/table/test?as-seat=2").status_code == 401


def test_the_rules_are_those_that_the_table_uses(site, party, lars):
    assert "all your XP" in site.caller().get("/rules").text
    party("set prayers off", "set xp off")
    rules = lars.get("/table/test/dialog/rules").text
    assert "a debt to your god" in rules and "Prayers" not in rules and "XP" not in rules
