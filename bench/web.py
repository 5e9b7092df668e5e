"""The web table's latency, weight and memory on loopback, each beside a bare FastAPI stream."""

import asyncio
import gc
import gzip
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, takewhile

from divine_intervention.storage.home import Home
from divine_intervention.table import service
from divine_intervention.table.commands.seating import Invite
from divine_intervention.web.seats import rates

DIVINE = [sys.executable, "-m", "divine_intervention"]
SERVERS = {
    "ours": [*DIVINE, "serve", "--port=0", "--no-browser", "--json"],
    "bare": [sys.executable, "-m", "bench.web", "bare"],
}
COSTLY = (
    ("odds%20reroll", {"expression": "d20+100d2", "vs": 160}),
    ("log", {"limit": 1000}),
    ("standing", {"who": "Hero A"}),
    ("chronicle", {"file": "story.html"}),
    ("roll", {"who": "Hero A", "expression": "1000d20"}),
)
Seats = dict[str, list[str]]
Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def serve_bare() -> None:
    """The baseline: each POST's body goes to that campaign's streams, and nothing is kept."""
    import uvicorn
    from fastapi import FastAPI, Request
    from fastapi.responses import StreamingResponse

    from divine_intervention.web.serving.network import listen

    app, queues = FastAPI(), {}

    @app.post("/api/campaigns/{name}/commands/{command}")
    async def act(name: str, request: Request) -> None:
        for queue in queues.get(name, ()):
            queue.put_nowait(await request.body())

    @app.get("/table/{name}/live")
    async def live(name: str) -> StreamingResponse:
        queue = asyncio.Queue()
        queue.put_nowait(b"{}")
        queues.setdefault(name, []).append(queue)

        async def events() -> AsyncIterator[bytes]:
            while True:
                yield b"data: %b\n\n" % await queue.get()

        return StreamingResponse(events())

    listener = listen(0, lan=False)
    print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
    config = uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


@contextmanager
def running(kind: str) -> Iterator[tuple[int, Callable[[], float]]]:
    """A server's port, and a way to ask for its present megabytes."""
    with subprocess.Popen(SERVERS[kind], stdout=subprocess.PIPE) as process:
        ask = ["ps", "-o", "rss=", "-p", str(process.pid)]
        try:
            port = int(json.loads(process.stdout.readline())["url"].rpartition(":")[2])
            yield port, lambda: int(subprocess.check_output(ask)) / 1024
        finally:
            process.send_signal(signal.SIGINT)


def seated(name: str, players: int, rolls: int = 25) -> list[str]:
    """Make a campaign with a full log, and give its tokens, the GM's first."""
    service.run_at_home(Home(), "new", {"name": name})
    with service.Table(Home(), name) as table:
        tokens = [table.perform(Invite(gm=True)).data.token]
        for who in (f"Hero {letter}" for letter in "ABCDEFGH"[:players]):
            service.run(
                table, "add", {"who": who, "level": 5, "hp": 40, "god": "Larani", "piety": 1}
            )
            tokens.append(table.perform(Invite(who=who)).data.token)
        for _ in range(rolls):
            service.run(table, "roll", {"who": "Orc", "expression": "d20+4"})
    return tokens


def send(line: Line, method: str, path: str, token: str, body: bytes = b"") -> None:
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    head += "Accept-Encoding: gzip\r\n"
    line[1].write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


async def answer(line: Line) -> bytes:
    head = await line[0].readuntil(b"\r\n\r\n")
    if not head.startswith(b"HTTP/1.1 200"):
        raise SystemExit(f"The server said: {head.splitlines()[0]!r}")
    return head + await line[0].readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))


async def connect(port: int) -> Line:
    return await asyncio.open_connection("127.0.0.1", port, limit=2**20)


async def follow(port: int, name: str, token: str) -> Line:
    line = await connect(port)
    send(line, "GET", f"/table/{name}/live", token)
    await line[0].readuntil(b"\n\n")
    return line


async def arrival(streams: list[Line], mark: str) -> float:
    """When the last of the pages has been sent the action that bears this mark."""
    for reader, _ in streams:
        while mark.encode() not in await reader.readuntil(b"\n\n"):
            pass
    return time.perf_counter()


async def play(port: int, name: str, tokens: list[str], actions: int, gap: float) -> list[float]:
    """The milliseconds from sending each action to its arrival on every page. A lost one is inf."""
    streams = [await follow(port, name, token) for token in tokens]
    await asyncio.sleep(3 * gap + random.Random(name).random() * gap)
    gm, times, began = await connect(port), [], time.perf_counter()
    for n in range(actions):
        due = began + n * gap
        await asyncio.sleep(due - time.perf_counter())
        if time.perf_counter() > due + 10:
            return times + [float("inf")] * (actions - n)
        mark = f"Orc-{n}-"
        roll = {"who": mark, "expression": "d20+4", "kind": "attack", "vs": 15}
        # A grant changes the party too, so more of each page must be drawn again.
        command, body = ("roll", roll) if n % 3 else ("grant", {"who": "Hero A", "reason": mark})
        start, path = time.perf_counter(), f"/api/campaigns/{name}/commands/{command}"
        send(gm, "POST", path, tokens[0], json.dumps(body).encode())
        try:
            times.append(1000 * (await asyncio.wait_for(arrival(streams, mark), 10) - start))
        except TimeoutError:
            return times + [float("inf")] * (actions - n)
        await asyncio.wait_for(answer(gm), 30)
    return times


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[min(int(share * len(times)), len(times) - 1)]


def report(label: str, ours: float, beside: float, unit: str, target: float, by: str = "") -> None:
    """The target is in the unit, or with `by` of "×" is a ratio."""
    met = (ours / beside if by else ours) <= target
    print(
        f"  {label:22} {ours:6.1f} {unit}, {ours / beside:5.1f}× the baseline's {beside:.1f}; "
        f"target {target}{by or ' ' + unit}{'' if met else ', MISSED'}",
        flush=True,
    )


def load(kind: str, seats: Seats, actions: int, gap: float) -> tuple[list[float], float]:
    async def everyone(port: int, memory: Callable[[], float]) -> tuple[list[float], float]:
        tables = (play(port, name, tokens, actions, gap) for name, tokens in seats.items())
        playing, peak = asyncio.gather(*tables), 0.0
        while not playing.done():
            await asyncio.wait([playing], timeout=5)
            peak = max(peak, await asyncio.to_thread(memory))
        return [each for table in playing.result() for each in table], peak

    with running(kind) as (port, memory):
        return asyncio.run(everyone(port, memory))


async def from_the_command_line(port: int, tokens: list[str]) -> tuple[float, float]:
    """The slowest of 20, from starting the process to arrival, and the process alone."""
    streams, arrived, ran = [await follow(port, "one", token) for token in tokens], [], []
    for n in range(20):
        start, mark = time.perf_counter(), f"Imp-{n}-"
        waiting = asyncio.create_task(arrival(streams, mark))
        line = [*DIVINE, "roll", mark, "d20", "--campaign", "one"]
        await asyncio.to_thread(subprocess.run, line, check=True, stdout=subprocess.DEVNULL)
        ran.append(time.perf_counter() - start)
        arrived.append(await asyncio.wait_for(waiting, 10) - start)
    return 1000 * max(arrived), 1000 * max(ran)


async def unwatched(port: int, token: str) -> float:
    """The median from sending an action to its reply, with no page to draw."""
    gm, times = await connect(port), []
    for _ in range(100):
        await asyncio.sleep(0.04)
        start, body = time.perf_counter(), b'{"who": "Orc", "expression": "d20+4"}'
        send(gm, "POST", "/api/campaigns/one/commands/roll", token, body)
        await answer(gm)
        times.append(1000 * (time.perf_counter() - start))
    return percentile(times, 0.5)


async def first_load(port: int, token: str) -> tuple[float, float]:
    """Kilobytes of the page, all that it names and its stream's first event, and the page alone."""
    line, sizes, wanted = await connect(port), {}, ["/table/one"]
    for path in wanted:
        if path not in sizes:
            send(line, "GET", path, token)
            whole = await answer(line)
            sizes[path] = len(whole)
            head, _, body = whole.partition(b"\r\n\r\n")
            if b"content-encoding: gzip" in head:
                body = gzip.decompress(body)
            named = re.findall(r'(?:/static/|"\./|url\()([\w/.-]+\.\w+)', body.decode())
            wanted += [f"/static/{name}" for name in named]
    send(line, "GET", "/table/one/live", token)
    first_event = await line[0].readuntil(b"\n\n")
    return (sum(sizes.values()) + len(first_event)) / 1000, sizes[wanted[0]] / 1000


def one_table() -> None:
    print("A GM's screen and 8 phones, 500 actions, beside a bare FastAPI stream:")
    seats = {"one": seated("one", 8)}
    ours, bare = (load(kind, seats, 500, 0.04)[0] for kind in SERVERS)
    report("median to all", percentile(ours, 0.5), percentile(bare, 0.5), "ms", 3, "×")
    report("99th percentile", percentile(ours, 0.99), percentile(bare, 0.99), "ms", 50)
    with running("ours") as (port, _):
        alone = asyncio.run(unwatched(port, seats["one"][0]))
        print(f"  With no page open, the reply takes {alone / percentile(bare, 0.5):.1f}×.")
        print("A roll at the command line, the slowest of 20, beside the command alone:")
        report(
            "start to arrival", *asyncio.run(from_the_command_line(port, seats["one"])), "ms", 500
        )
        print("A player's first load, beside its HTML alone:")
        report("on the wire", *asyncio.run(first_load(port, seats["one"][1])), "KB", 100)


async def pester(port: int, token: str) -> None:
    """A player's costliest requests: a whole burst at once, and then the steady rate."""

    async def ask(command: str, body: dict[str, object]) -> None:
        line, path = await connect(port), f"/api/campaigns/busy/commands/{command}"
        try:
            send(line, "POST", path, token, json.dumps(body).encode())
            head = await line[0].readuntil(b"\r\n\r\n")
            if head.split()[1] not in (b"200", b"429"):
                raise SystemExit(f"To {command} the server said: {head.splitlines()[0]!r}")
        finally:
            line[1].close()

    async with asyncio.TaskGroup() as asking:
        for n, request in enumerate(cycle(COSTLY)):
            asking.create_task(ask(*request))
            if n >= rates.PLAYER.burst:
                await asyncio.sleep(1 / rates.PLAYER.a_second)


def busy_table() -> None:
    print("The GM's action while a player sends all that the limits allow, beside a quiet table:")
    tokens = seated("busy", 8)

    async def timed(port: int, pestered: bool) -> list[float]:
        others = [asyncio.create_task(pester(port, tokens[1]))] if pestered else []
        try:
            # The player who is over the limit could not open a page.
            return await play(port, "busy", [tokens[0], *tokens[2:]], 60, 0.2)
        finally:
            for each in others:
                each.cancel()

    def run(pestered: bool) -> list[float]:
        with running("ours") as (port, _):
            return asyncio.run(timed(port, pestered))

    quiet, busy = run(False), run(True)
    report("median to all", percentile(busy, 0.5), percentile(quiet, 0.5), "ms", 5, "×")
    report("slowest of 60", max(busy), max(quiet), "ms", 5, "×")


def many_tables(count: int) -> bool:
    """Whether the server kept up."""
    print(
        f"{count} campaigns of 5 pages, an action a second in each for 15 s, beside bare streams:"
    )
    seats = {f"table-{count}-{n}": seated(f"table-{count}-{n}", 4, 6) for n in range(count)}
    (ours, memory), (bare, bare_memory) = (load(kind, seats, 15, 1) for kind in SERVERS)
    report("median to all", percentile(ours, 0.5), percentile(bare, 0.5), "ms", 250)
    report("99th percentile", percentile(ours, 0.99), percentile(bare, 0.99), "ms", 250)
    report("memory", memory, bare_memory, "MB", 300)
    stored = 0
    for name in seats:
        log = service.run_at_home(Home(), "log", {"limit": 100}, name).json()["log"]
        stored += sum("Orc-" in entry["lines"][0]["text"] for entry in log)
    arrived = sum(each != float("inf") for each in ours)
    print(f"  Of {len(ours):,} actions, {stored:,} were stored and {arrived:,} reached every page.")
    return percentile(ours, 0.99) <= 250 and memory <= 300


def main() -> None:
    import resource

    # Some systems allow only 256 open files unless asked.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(4096, hard)), hard))
    # The measurer's own pauses are not the server's.
    gc.disable()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DIVINE_HOME"] = scratch
        os.environ.pop("DIVINE_CAMPAIGN", None)
        one_table()
        busy_table()
        # Upwards, since a load far past what the server can bear takes minutes to drain.
        most = max(takewhile(many_tables, (25, 50, 75, 100, 250)), default="fewer than 25")
        print(f"Live campaigns: {most}; target 250{'' if most == 250 else ', MISSED'}")


if __name__ == "__main__":
    serve_bare() if sys.argv[1:] == ["bare"] else main()
