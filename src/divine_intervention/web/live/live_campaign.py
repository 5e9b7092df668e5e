"""One open campaign, and the order in which its requests are served.

All work is done in threads. Writes take turns, with at most one of each seat's waiting for the
turn. Reads and drawing take no turn: see `queues.py` for what bounds them.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from ...rules.structs import replace
from ...storage.seats import SeatToken
from ...table import registry, service
from ...table.catalog.reply import Reply
from ...table.following import Follower
from ...table.transaction import Table
from ...table.views.base import View
from .. import responses
from ..pages.screens import Screens
from .idempotency import FirstReplies
from .queues import SeatQueue
from .streams import Streams, seat_of
from .workers import Workers

T = TypeVar("T")


class LiveCampaign:
    def __init__(self, table: Table, first_replies: FirstReplies, workers: Workers) -> None:
        self.table = table
        self.follower = Follower(table)
        self.screens = Screens()
        self.streams = Streams(self.follower, self._in_thread)
        self.used = time.monotonic()
        self._first_replies = first_replies
        self._workers = workers
        self._file = (table.name, _identity(table))
        self._closed = False
        self._working = 0
        # Waiting here, not in a thread, keeps a locked campaign from starving the others.
        self._turn = asyncio.Lock()
        self._reads: defaultdict[int, SeatQueue] = defaultdict(SeatQueue)
        self._writes: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._arrivals: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._chores = asyncio.Lock()

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def gone(self) -> bool:
        """Whether its file has been deleted or replaced."""
        return self._closed or self.follower.poll().file != "here"

    @property
    def busy(self) -> bool:
        return self._working > 0

    async def call(self, work: Callable[[], T]) -> T:
        """Brief work that is no one seat's."""
        async with self._chores:
            return await self._in_thread(work)

    async def look(self, link: SeatToken, work: Callable[[], T]) -> T:
        """A seat's reading or drawing. However costly, it holds up only that seat's other reads."""
        return await self._reads[link.character].run(self._in_thread, work, bool(link.character))

    async def _write(self, link: SeatToken, work: Callable[[], T]) -> T:
        async with self._writes[link.character], self._turn:
            return await self._in_thread(work)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        self._require_open()
        self._working += 1
        try:
            return await self._workers.run(work)
        except ValueError:
            # What a table says once it has been closed.
            self._require_open()
            raise
        finally:
            self._working -= 1

    def _require_open(self) -> None:
        if self._closed:
            raise Refusal("file_changed", "The campaign’s file has just changed. Nothing was done.")

    async def close(self) -> None:
        self.streams.end()
        async with self._turn:
            self._closed = True
            await run_in_threadpool(self.table.close)

    async def links(self, tokens: list[str]) -> dict[str, SeatToken]:
        """Those of the tokens that are seats here."""

        def find(wait: bool) -> dict[str, SeatToken]:
            found = ((token, self.table.holder(token, wait=wait)) for token in tokens)
            return {token: link for token, link in found if link}

        # One asker's flood of requests is one place in the queue for the turn.
        async with self._arrivals.setdefault(tuple(tokens), asyncio.Lock()):
            self._require_open()
            try:
                # This is quicker than changing threads.
                return find(wait=False)
            except Refusal as refusal:
                if refusal.code != "locked":
                    raise
            async with self._turn:
                return await self._in_thread(lambda: find(wait=True))

    async def run(
        self, command: str, arguments: Mapping[str, object], link: SeatToken, key: str | None = None
    ) -> Reply[View]:
        """The link is checked again in the transaction, since it may have been revoked since."""

        def run() -> Reply[View]:
            reply = service.run(self.table, command, arguments, seat_of(link), key, link)
            if reply.download and link.character:
                # Writing it is the costly part, and must be done in the player's own time.
                return replace(reply, download=responses.written_out(reply.download))
            return reply

        def once() -> Reply[View]:
            return run() if key is None else self._first_replies.once(self._asked(link, key), run)

        if not registry.find(command).about.writes:
            return await self.look(link, once)
        reply = await self._write(link, once)
        self.streams.tell_soon()
        return reply

    async def settle(self, link: SeatToken, key: str) -> Reply[View] | None:
        """The reply to a request that was carried out. With None it was not, and now cannot be."""

        def settle() -> Reply[View] | None:
            first = self.table.settle(seat_of(link), key, link)
            return first or self._first_replies.given(self._asked(link, key))

        return await self._write(link, settle)

    def _asked(self, link: SeatToken, key: str | None) -> Hashable:
        return self._file, link.character, key


def _identity(table: Table) -> tuple[int, int] | None:
    with suppress(OSError):
        found = table.store.path.stat()
        return found.st_dev, found.st_ino
    return None
