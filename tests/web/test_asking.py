"""Asking for one change at a time, as a page does behind a proxy that holds back streams."""

import json

from divine_intervention.web.live import streams


def ask(caller, mark=""):
    text = caller.get(f"/table/test/live?after={mark}").raise_for_status().text
    return json.loads(text.removeprefix("data: ")) if text.startswith("data: ") else None


def test_an_ask_waits_for_a_change_and_ends_with_it(gm, lars):
    first = ask(lars)
    waiting = lars.follow(f"/table/test/live?after={first['mark']}")
    gm.do("grant", who="Lars")
    changed = waiting.next()
    assert "2 points" in str(changed["regions"]) and "2 points" not in str(first["regions"])
    assert waiting.next() is None
    assert ask(lars, first["mark"]) == changed


def test_a_secret_is_no_change(party, lars, monkeypatch):
    mark = ask(lars)["mark"]
    party("edit Lars --favor 40")
    assert ask(lars)["mark"] == mark
    monkeypatch.setattr(streams, "HEARTBEAT", 0.2)
    assert ask(lars, mark) is None


def test_asks_that_have_ended_hold_no_place_among_a_seats_streams(lars):
    assert all(ask(lars) for _ in range(streams.STREAMS_A_SEAT + 5))
