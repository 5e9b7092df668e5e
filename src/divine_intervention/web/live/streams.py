"""The streams that follow one campaign. Each is told when what it shows has changed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Protocol, TypeVar, cast
from weakref import WeakSet

from ...rules.refusals import Refusal
from ...storage.seats import SeatToken
from ...table.following import Follower, Moment
from ...table.seats import GM, Seat
from ...table.transaction import Watch

T = TypeVar("T")
# What a stream shows a seat. It is sent only when it differs from the last.
Shown = TypeVar("Shown")
Draw = Callable[[Moment, Seat], Shown]

HEARTBEAT = 15
STREAMS_A_SEAT = 64


class InThread(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


def seat_of(link: SeatToken) -> Seat:
    return Seat(character=link.character) if link.character else GM


class Listener:
    """Holds only the latest view, so a slow phone costs no memory and holds nobody up."""

    def __init__(self, link: SeatToken, view: Draw[object]) -> None:
        self.link = link
        self.view = view
        # The campaign's name and head when it was last drawn.
        self.head: object = None
        self.latest: object = None
        self.ended = False
        self.news = asyncio.Event()

    def end(self) -> None:
        self.ended = True
        self.news.set()


class Streams:
    def __init__(self, follower: Follower, in_thread: InThread) -> None:
        self.listeners: set[Listener] = set()
        self._follower = follower
        self._in_thread = in_thread
        # Those whose streams have not begun count too. One that never begins is forgotten.
        self._admitted: WeakSet[Listener] = WeakSet()
        self._told: Watch | None = None
        self._changed = False
        self._teller: asyncio.Task[None] | None = None

    def follow(self, link: SeatToken, view: Draw[Shown]) -> AsyncIterator[Shown | None]:
        """The view now and whenever it changes, with None for a heartbeat."""
        streams = (each.link.character for each in self._admitted if not each.ended)
        if sum(each == link.character for each in streams) >= STREAMS_A_SEAT:
            raise Refusal("too_fast", "This seat has too many pages open. Close some.")
        self._admitted.add(listener := Listener(link, view))
        return cast(AsyncIterator[Shown | None], self._follow(listener))

    async def _follow(self, listener: Listener) -> AsyncIterator[object]:
        self.listeners.add(listener)
        self.tell_soon()
        try:
            while not listener.ended:
                if not await _happens(listener.news, HEARTBEAT):
                    yield None
                elif not listener.ended:
                    yield listener.latest
        finally:
            listener.ended = True
            self.listeners.discard(listener)

    def end(self) -> None:
        for listener in self.listeners:
            listener.end()

    def notice_changes(self) -> None:
        """Follow the file itself, since the command line and the bot write to it too."""
        if self.listeners and not self._teller and self._follower.poll() != self._told:
            self.tell_soon()

    def tell_soon(self) -> None:
        """Changes that come while pages are being drawn are told together, next."""
        self._changed = True
        if self.listeners and not self._teller:
            self._teller = asyncio.create_task(self._keep_telling())

    async def _keep_telling(self) -> None:
        try:
            while self._changed:
                self._changed = False
                await self._tell(list(self.listeners))
        except Exception as fault:
            # Pages say that they are offline, and try again.
            self.end()
            if not isinstance(fault, Refusal):
                raise
        finally:
            self._teller = None

    async def _tell(self, listeners: list[Listener]) -> None:
        moment, news = await self._in_thread(lambda: self._draw(listeners))
        self._told = moment.watch
        for listener in listeners:
            listener.head = (moment.name, moment.head)
            if listener.link not in moment.links:
                listener.end()
            elif listener in news:
                listener.latest = news[listener]
                listener.news.set()

    def _draw(self, listeners: list[Listener]) -> tuple[Moment, dict[Listener, object]]:
        """Once for each seat, however many pages it has open."""
        moment = self._follower.moment()
        views: dict[Hashable, object] = {}
        news = {}
        for each in listeners:
            if each.head != (moment.name, moment.head):
                key = each.view, each.link.character
                if key not in views:
                    views[key] = each.view(moment, seat_of(each.link))
                if views[key] != each.latest:
                    news[each] = views[key]
        return moment, news


async def _happens(event: asyncio.Event, within: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await event.wait()
    happened = event.is_set()
    event.clear()
    return happened
