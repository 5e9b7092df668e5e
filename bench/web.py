"""The web table on loopback. An action is timed from its request until every page has it."""

import asyncio
import json
import random
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from divine_intervention import Campaign
from divine_intervention.storage.home import Home

from . import campaigns
from .client import BARE, OURS, Connection, Server, running
from .figures import compare, percentile, report

HEAVY = (
    ("odds-reroll", {"expression": "d20+100d2", "vs": 160}),
    ("log", {"limit": 1000}),
    ("standing", {"who": "Lars"}),
    ("chronicle", {"file": "story.html"}),
    ("roll", {"who": "Lars", "expression": "1000d20"}),
)
# Each campaign's tokens, the GM's first.
Seats = dict[str, list[str]]


def latency(_: Path) -> None:
    """300 actions reach a GM and 8 phones, beside a bare FastAPI stream"""
    seats = _seated("one", count=1, players=8)
    ours, bare = [], []
    # Turn about, since a shared machine's speed drifts.
    for _round in range(5):
        ours += _load(OURS, seats, actions=60, gap=0.04)[0]
        bare += _load(BARE, seats, actions=60, gap=0.04)[0]
    compare("median", median(ours), median(bare), 10)
    compare("99th percentile", percentile(ours, 0.99), percentile(bare, 0.99), None)


def flood(_: Path) -> None:
    """the GM's longest wait behind one player's 20 heavy requests, beside their time"""
    campaigns.play(Home(), "busy", 5000)
    with Campaign("busy") as campaign:
        gm = campaign.run("invite", gm=True).data["token"]
        player = campaign.run("invite", who="Lars").data["token"]

    async def one_round(server: Server) -> tuple[float, float]:
        began, waits = time.perf_counter(), []
        heavy = islice(cycle(HEAVY), 20)
        flooding = asyncio.gather(*(server.do("busy", player, *request) for request in heavy))
        while not flooding.done():
            asked = time.perf_counter()
            assert await server.do("busy", gm, "grant", {"who": "Rannos"}) == 200
            waits.append(1000 * (time.perf_counter() - asked))
            await asyncio.wait([flooding], timeout=0.05)
        assert set(flooding.result()) == {200}
        return max(waits), 1000 * (time.perf_counter() - began)

    with running(OURS) as server:
        rounds = [asyncio.run(one_round(server)) for _ in range(5)]
    waits, floods = zip(*rounds, strict=True)
    ratio = median(wait / flooding for wait, flooding in rounds)
    report("median of 5", ratio, 0.15, f"{median(waits):.0f} ms beside {median(floods):.0f}")


def tables(_: Path) -> None:
    """100 campaigns of 5 pages, an action in each every 10 s, beside one campaign"""
    # Each side has 300 actions, at ten a second in all.
    one, one_memory = _load(OURS, _seated("alone", count=1, players=4), actions=300, gap=0.1)
    many, memory = _load(OURS, _seated("table", count=100, players=4), actions=3, gap=10)
    compare("median", median(many), median(one), None)
    compare("99th percentile", percentile(many, 0.99), percentile(one, 0.99), 5)
    compare("memory", memory, one_memory, None, "MB")
    if memory > 300:
        print("  That is OVER 300 MB.")


def overload(_: Path) -> None:
    """250 campaigns of 5 pages, an action a second in each for 5 s, whatever the server can bear"""
    seats = _seated("crowd", count=250, players=4)

    async def crowd(server: Server, name: str, tokens: list[str]) -> dict[str, int]:
        pages = [await server.follow(name, token) for token in tokens]
        await everyone_is_seated.wait()
        await asyncio.sleep(random.Random(name).random())
        sent = {}
        for number in range(5):
            given = {"who": "Hero A", "reason": f"Deed-{number}-"}
            sent[given["reason"]] = asyncio.create_task(server.do(name, tokens[0], "grant", given))
            await asyncio.sleep(1)
        statuses = {deed: await answer for deed, answer in sent.items()}
        for page in pages:
            page.writer.close()
        return statuses

    async def everyone(server: Server) -> list[dict[str, int]]:
        return await asyncio.gather(*(crowd(server, *table) for table in seats.items()))

    everyone_is_seated = asyncio.Barrier(len(seats))
    with running(OURS) as server:
        answers = asyncio.run(everyone(server))
    fates: Counter[str] = Counter()
    for name, statuses in zip(seats, answers, strict=True):
        with Campaign(name) as campaign:
            log = campaign.run("log").text
        fates.update(_fate(status, log.count(deed)) for deed, status in statuses.items())
    for fate, number in fates.items():
        print(f"  {number:,} of {fates.total():,} {fate}")


def _fate(status: int, times_stored: int) -> str:
    if status == 200 and times_stored == 1:
        return "stored and acknowledged"
    if status in (429, 503) and times_stored == 0:
        return "refused, and not stored"
    return f"WRONG: answered {status}, and stored {times_stored} times"


def _seated(prefix: str, count: int, players: int) -> Seats:
    seats = {}
    for number in range(count):
        with Campaign.create(f"{prefix}-{number}") as campaign:
            invites = [campaign.run("invite", gm=True)]
            for letter in "ABCDEFGH"[:players]:
                campaign.run("add", who=f"Hero {letter}", level=5, hp=40, god="Larani", piety=1)
                invites.append(campaign.run("invite", who=f"Hero {letter}"))
        seats[f"{prefix}-{number}"] = [invite.data["token"] for invite in invites]
    return seats


def _load(
    module: tuple[str, ...], seats: Seats, actions: int, gap: float
) -> tuple[list[float], float]:
    """The milliseconds that each action took, and the server's megabytes at the end."""

    async def everyone(server: Server) -> tuple[list[float], float]:
        pages = {
            name: [await server.follow(name, token) for token in tokens]
            for name, tokens in seats.items()
        }
        playing = (_play(server, name, seats[name][0], pages[name], actions, gap) for name in seats)
        times = [taken for table in await asyncio.gather(*playing) for taken in table]
        return times, server.megabytes()

    with running(module) as server:
        return asyncio.run(everyone(server))


async def _play(
    server: Server, name: str, token: str, pages: list[Connection], actions: int, gap: float
) -> list[float]:
    gm = await server.ask("GET", f"/api/campaigns/{name}/status", token)
    await gm.status()
    times, first = [], time.perf_counter() + random.Random(name).random() * gap
    for number in range(actions):
        await asyncio.sleep(first + number * gap - time.perf_counter())
        mark = f"Orc-{number}-"
        if number % 3:
            command, given = (
                "roll",
                {"who": mark, "expression": "d20+4", "kind": "attack", "vs": 15},
            )
        else:
            # A grant changes the party too.
            command, given = "grant", {"who": "Hero A", "reason": mark}
        began = time.perf_counter()
        gm.send(
            "POST", f"/api/campaigns/{name}/commands/{command}", token, json.dumps(given).encode()
        )
        async with asyncio.timeout(60):
            for page in pages:
                await page.until(mark)
            times.append(1000 * (time.perf_counter() - began))
            assert await gm.status() == 200
    return times
