"""A campaign that the server has open. It serves one request at a time for each seat."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from ...rules.structs import replace
from ...storage.seats import SeatToken
from ...table import service
from ...table.catalog.command import Command
from ...table.catalog.reply import Reply
from ...table.open_table import Table
from ...table.views.base import View
from .. import responses
from .streams import Streams, seat_of

T = TypeVar("T")

WAITING = 200


class LiveCampaign:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.streams = Streams(table)
        self.used = time.monotonic()
        # By the seat's character, or None for work that is no seat's.
        self._turns: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._waiting: Counter[int | None] = Counter()

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def busy(self) -> bool:
        return self._waiting.total() > 0

    async def run(
        self,
        command: type[Command],
        arguments: Mapping[str, object],
        link: SeatToken,
        key: str | None = None,
    ) -> Reply[View]:
        """The link is checked again in the transaction, since it may have been revoked since."""

        def run() -> Reply[View]:
            reply = service.run(self.table, command, arguments, seat_of(link), key, link)
            if reply.download and link.character:
                # Writing it is the costly part, and must be done in the player's own turn.
                return replace(reply, download=responses.written_out(reply.download))
            return reply

        reply = await self.in_turn(link, run)
        if command.about.writes:
            self.streams.tell_soon()
        return reply

    async def links(self, tokens: list[str]) -> dict[str, SeatToken]:
        """Those of the tokens that are seats here."""
        try:
            # This is quicker than changing threads.
            return self.table.links(tokens, wait=False)
        except (Refusal, ValueError):
            return await self.in_turn(None, lambda: self.table.links(tokens))

    async def in_turn(self, link: SeatToken | None, work: Callable[[], T]) -> T:
        """However costly a seat's work is, it holds up only that seat's other requests.

        With no link, it must be brief: such work is no one seat's, and all of it takes one turn.
        """
        whose = link.character if link else None
        if link and self._waiting[whose] >= WAITING:
            raise Refusal("too_fast", "This seat is still waiting for many answers. Wait for them.")
        self._waiting[whose] += 1
        try:
            async with self._turns[whose]:
                return await run_in_threadpool(work)
        except ValueError as error:
            # What a table says once it has been closed.
            if self.table.is_gone():
                reason = "The campaign’s file has just changed. Nothing was done."
                raise Refusal("file_changed", reason) from error
            raise
        finally:
            self._waiting[whose] -= 1

    async def close(self) -> None:
        self.streams.end()
        await run_in_threadpool(self.table.close)
