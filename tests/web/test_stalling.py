"""Nobody can stall the table. It is all shown by order and by count."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from divine_intervention.rules.refusals import Refusal
from divine_intervention.storage import actions
from divine_intervention.storage.home import Home
from divine_intervention.table import service
from divine_intervention.table.commands.status import Status
from divine_intervention.table.open_table import Table
from divine_intervention.web.live import live_campaign
from divine_intervention.web.pages import screens


def test_a_players_reads_go_one_at_a_time_and_the_gm_acts_meanwhile(site, gm, lars, monkeypatch):
    entered, release, run = threading.Semaphore(0), threading.Event(), Status.run

    def held(self, context):
        if not context.seat.gm:
            entered.release()
            assert release.wait(20)
        return run(self, context)

    monkeypatch.setattr(Status, "run", held)
    with ThreadPoolExecutor(30) as pool:
        asked = [pool.submit(lars.status) for _ in range(30)]
        try:
            assert entered.acquire(timeout=20)
            assert gm.do("grant", who="Lars").status_code == 200
            assert gm.status()["seat"]["gm"]
            assert not entered.acquire(blocking=False)
        finally:
            release.set()
    assert [each.result()["seat"]["who"] for each in asked] == ["Lars"] * 30


def test_a_page_that_is_being_drawn_holds_up_no_request(site, gm, monkeypatch):
    entered, release, draw = threading.Event(), threading.Event(), screens.regions

    def held(*given):
        entered.set()
        assert release.wait(20)
        return draw(*given)

    monkeypatch.setattr(screens, "regions", held)
    stream = gm.follow("/table/test/live")
    assert entered.wait(20)
    assert gm.do("grant", who="Lars").status_code == 200
    release.set()
    assert stream.next()["regions"]


def test_a_search_of_the_log_lets_an_undo_in_and_keeps_to_its_own_moment(party, monkeypatch):
    party("grant Lars --reason Valour")
    pause, undone = actions.Actions.pause, []
    with Table(Home(), "test") as table, ThreadPoolExecutor(1) as pool:

        def undo_meanwhile(store):
            pause(store)
            if not undone:
                undone.append(pool.submit(service.run, table, "undo").result(20))

        monkeypatch.setattr(actions, "_SEARCHED", 1)
        monkeypatch.setattr(actions.Actions, "pause", undo_meanwhile)
        granted = [service.run(table, "standing", {"who": "Lars"}).data.granted for _ in range(2)]
    assert [len(each) for each in granted] == [1, 0]


def test_streams_count_towards_the_limit_before_they_begin(lars):
    async def admitted(table):
        live, streams = live_campaign.LiveCampaign(table), []
        for _ in range(100):
            try:
                streams.append(live.streams.follow(table.holder(lars.token), screens.regions))
            except Refusal as refusal:
                assert refusal.code == "too_fast"
        return len(streams)

    with Table(Home(), "test") as table:
        assert asyncio.run(admitted(table)) == 64
