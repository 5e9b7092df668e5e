"""Asking for one change at a time, as a page does behind a proxy that holds back streams."""

from concurrent.futures import ThreadPoolExecutor

from divine_intervention.web.live import streams


def ask(caller, mark=""):
    return caller.get(f"/table/test/live?after={mark}").raise_for_status().json()


def test_an_ask_waits_for_a_change_and_ends_with_it(gm, lars):
    first = ask(lars)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, lars, first["mark"])
        gm.do("grant", who="Lars")
        changed = waiting.result()
    assert "2 points" in str(changed["regions"]) and "2 points" not in str(first["regions"])
    assert ask(lars, first["mark"]) == changed


def test_a_secret_is_no_change(party, lars, monkeypatch):
    mark = ask(lars)["mark"]
    party("edit Lars --favor 40")
    assert ask(lars)["mark"] == mark
    monkeypatch.setattr(streams, "HEARTBEAT", 0.2)
    assert ask(lars, mark) == {}


def test_asks_that_have_ended_hold_no_place_among_a_seats_streams(lars):
    assert all(ask(lars) for _ in range(streams.STREAMS_A_SEAT + 5))
