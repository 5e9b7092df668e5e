"""The streams that follow one campaign. Each is told when what it shows has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from typing import TypeVar, cast
from weakref import WeakSet

from fastapi.concurrency import run_in_threadpool

from ...rules.refusals import Refusal
from ...storage.seats import SeatToken
from ...table import following
from ...table.following import Follower, Snapshot
from ...table.open_table import Table
from ...table.seats import GM, Seat

# What a stream shows a seat. It is sent only when it differs from the last.
Shown = TypeVar("Shown")
Draw = Callable[[Snapshot, Seat], Shown]

HEARTBEAT = 15
STREAMS_A_SEAT = 64


def seat_of(link: SeatToken) -> Seat:
    return Seat(character=link.character) if link.character else GM


class Listener:
    """Holds only the latest view, so a slow phone costs no memory and holds nobody up."""

    def __init__(self, link: SeatToken, view: Draw[object]) -> None:
        self.link = link
        self.view = view
        # What it shows, and the version of the campaign that this was drawn from.
        self.latest: object = None
        self.version: object = None
        self.ended = False
        self.news = asyncio.Event()

    def end(self) -> None:
        self.ended = True
        self.news.set()


class Streams:
    def __init__(self, table: Table) -> None:
        # Weak, so that a stream whose answer never begins is forgotten.
        self.listeners: WeakSet[Listener] = WeakSet()
        self._table = table
        self._follower = Follower()
        self._looking_due = self._drawing_due = False
        self._teller: asyncio.Task[None] | None = None

    def follow(self, link: SeatToken, view: Draw[Shown]) -> AsyncIterator[Shown | None]:
        """The view now and whenever it changes, with None for a heartbeat."""
        own = [other for other in self.listeners if other.link.character == link.character]
        if len(own) >= STREAMS_A_SEAT:
            raise Refusal("too_fast", "This seat has too many pages open. Close some.")
        listener = Listener(link, view)
        self.listeners.add(listener)
        self.tell_soon()
        return cast(AsyncIterator[Shown | None], self._views(listener))

    async def _views(self, listener: Listener) -> AsyncIterator[object]:
        try:
            while True:
                try:
                    async with asyncio.timeout(HEARTBEAT):
                        await listener.news.wait()
                except TimeoutError:
                    yield None
                    continue
                if listener.ended:
                    return
                listener.news.clear()
                yield listener.latest
        finally:
            self.listeners.discard(listener)

    def end(self, link: SeatToken | None = None) -> None:
        """Every stream, or only those of one link."""
        for listener in self.listeners:
            if link in (None, listener.link):
                listener.end()

    def notice_changes(self) -> None:
        """Follow the file itself, since the command line and the bot write to it too."""
        if self.listeners and self._follower.has_news(self._table.store.path):
            self.tell_soon()

    def redraw(self) -> None:
        """Draw the pages again, though the campaign may not have changed."""
        self._drawing_due = True
        self.tell_soon()

    def tell_soon(self) -> None:
        """Changes that come while pages are being drawn are told together, next."""
        self._looking_due = True
        if self.listeners and not self._teller:
            self._teller = asyncio.create_task(self._keep_telling())

    async def _keep_telling(self) -> None:
        try:
            while self._looking_due:
                anyway = self._drawing_due
                self._looking_due = self._drawing_due = False
                views = await run_in_threadpool(self._draw, list(self.listeners), anyway)
                for listener, view in views.items():
                    if view is None:
                        listener.end()
                    elif view != listener.latest:
                        listener.latest = view
                        listener.news.set()
        except Exception as fault:
            # Pages say that they are offline, and try again.
            self.end()
            if not (isinstance(fault, Refusal) or self._table.is_gone()):
                raise
        finally:
            self._teller = None

    def _draw(self, listeners: list[Listener], anyway: bool) -> dict[Listener, object]:
        """Once for each seat, however many pages it has open. A revoked link gets None."""
        version = following.version(self._table)
        behind = [listener for listener in listeners if anyway or listener.version != version]
        if not behind:
            return {}
        snapshot = following.snapshot(self._table)
        by_seat: dict[Hashable, object] = {}
        views = {}
        for listener in behind:
            listener.version = snapshot.version
            shown = listener.view, listener.link.character
            if shown not in by_seat:
                by_seat[shown] = listener.view(snapshot, seat_of(listener.link))
            views[listener] = by_seat[shown] if listener.link in snapshot.links else None
        return views
