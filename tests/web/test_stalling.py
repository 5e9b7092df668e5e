"""Nobody can stall the table, and no load loses an action. Order and counts show it, not time."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from divine_intervention import Refusal
from divine_intervention.rules.events import Joined, PointGranted
from divine_intervention.storage import actions
from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service
from divine_intervention.table.commands.rewards import Grant
from divine_intervention.table.open_table import Table
from divine_intervention.web.live import live_campaign
from divine_intervention.web.live.live_campaign import WAITING, LiveCampaign
from divine_intervention.web.live.streams import STREAMS_A_SEAT
from divine_intervention.web.seats import rates


class Held:
    """Work that goes on until it is let go."""

    def __init__(self):
        self.entered, self.let_go, self.calls = threading.Event(), threading.Event(), 0

    def __call__(self, *_):
        self.calls += 1
        self.entered.set()
        return self.let_go.wait(60)

    async def begun(self):
        assert await asyncio.to_thread(self.entered.wait, 60)


@pytest.fixture
def held():
    held = Held()
    yield held
    held.let_go.set()


@pytest.fixture
async def live(party):
    live = LiveCampaign(Table(Home(), "test"))
    yield live
    await live.close()


def link_of(live, **whose):
    token = service.run(live.table, registry.find("invite"), whose).data.token
    return live.table.links([token])[token]


async def test_a_seat_is_served_one_request_at_a_time_and_the_gm_acts_meanwhile(live, held):
    lars, gm = link_of(live, who="Lars"), link_of(live, gm=True)
    asked = asyncio.gather(*(live.in_turn(lars, held) for _ in range(WAITING)))
    await held.begun()
    await live.run(Grant, {"who": "Lars"}, gm)
    with pytest.raises(Refusal, match="still waiting"):
        await live.in_turn(lars, held)
    assert held.calls == 1
    held.let_go.set()
    assert await asked == [True] * WAITING


async def test_a_page_that_is_being_drawn_holds_up_no_request(live, held):
    gm = link_of(live, gm=True)
    page = live.streams.follow(gm, held)
    await held.begun()
    await live.run(Grant, {"who": "Lars"}, gm)
    held.let_go.set()
    assert await anext(page) is True


async def test_streams_count_towards_the_limit_until_they_are_dropped(live):
    def follow():
        return live.streams.follow(lars, lambda moment, _: moment.name)

    lars = link_of(live, who="Lars")
    pages = [follow() for _ in range(STREAMS_A_SEAT)]
    with pytest.raises(Refusal, match="too many pages"):
        follow()
    assert await anext(pages[0]) == "test"
    await pages[0].aclose()
    assert await anext(follow()) == "test"


def test_a_search_of_the_log_lets_an_undo_in_and_keeps_to_its_own_moment(party, monkeypatch):
    party("grant Lars --reason Valour")
    monkeypatch.setattr(actions, "_SEARCHED", 1)
    with Table(Home(), "test") as table, table.reading() as (store, _):
        found = store.containing(Joined, PointGranted)
        assert next(found).command == "add"
        service.run(table, registry.find("undo"))
        assert [action.command for action in found] == ["add", "add", "grant"]


def test_past_every_limit_an_action_is_stored_and_acknowledged_or_refused(
    gm, lars, party, monkeypatch
):
    monkeypatch.setattr(live_campaign, "WAITING", 4)
    monkeypatch.setattr(rates, "PLAYER", rates.Rate(burst=5, a_second=0))
    pages = [gm.follow("/table/test/live"), lars.follow("/table/test/live")]

    def roll(number):
        seat = gm if number % 2 else lars
        return seat.do("roll", who="Lars", expression=f"d6+{number}").status_code

    numbers = range(1000, 1080)
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(roll, numbers))
    log = party.text("log --limit 100")
    fates = {(status, log.count(f"d6+{n}")) for n, status in zip(numbers, statuses, strict=True)}
    assert fates == {(200, 1), (429, 0)}
    assert all(page.next() for page in pages)
