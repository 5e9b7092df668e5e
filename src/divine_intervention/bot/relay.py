"""Watching the linked campaigns, to tell each channel what was done outside Discord."""

import asyncio
import logging
from collections import defaultdict
from weakref import WeakValueDictionary

import discord
from msgspec import Struct

from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..storage import discord_links
from ..storage.discord_links import ChannelLink
from ..storage.home import Home
from ..table.following import Follower
from ..table.seats import ONLOOKER
from . import news, posts
from .delivery import Channel, is_deleted, send_direct
from .messages import Answer, Receipt
from .session import open_linked

log = logging.getLogger(__name__)

SECONDS = 1.0
# After a failure, a channel is left alone for more and more rounds of that length.
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 300


class _Pause(Struct, frozen=True):
    rounds: int
    ends: int


class Relay:
    def __init__(self, client: discord.Client, home: Home) -> None:
        self._client, self._home = client, home
        self._round = 0
        self._followers: defaultdict[int, Follower] = defaultdict(Follower)
        self._pauses: dict[int, _Pause] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, channel: int) -> asyncio.Lock:
        """Held from reading a channel's news until it is told, which keeps it in order."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def run(self) -> None:
        while True:
            try:
                await self.round()
            except Exception as error:
                fault = not isinstance(error, Refusal)
                log.warning("No channel can be told its news for now. %s", error, exc_info=fault)
                await asyncio.sleep(60)
            await asyncio.sleep(SECONDS)

    async def round(self) -> list[asyncio.Task[None]]:
        """Start on each channel that may have news, so that a slow one holds up no other."""
        self._round += 1
        self._tasks = {channel: task for channel, task in self._tasks.items() if not task.done()}
        channels = await asyncio.to_thread(self._with_news)
        started = {channel: asyncio.create_task(self._in_order(channel)) for channel in channels}
        self._tasks |= started
        return list(started.values())

    def _with_news(self) -> list[int]:
        return [
            link.channel
            for link in every_link(self._home)
            if link.channel and link.channel not in self._tasks and not self._paused(link.channel)
            if self._followers[link.channel].has_news(self._home.file(link.campaign))
        ]

    def _paused(self, channel: int) -> bool:
        pause = self._pauses.get(channel)
        return pause is not None and self._round < pause.ends

    async def _in_order(self, channel: int) -> None:
        async with self.lock(channel):
            await self.catch_up(channel)

    async def catch_up(self, channel: int) -> None:
        """Tell a channel its news, unless that has lately failed. The caller holds its lock."""
        if self._paused(channel):
            return
        fault = None
        try:
            failure = await self._tell(channel)
        except Refusal as refused:
            failure = refused.message
        except Exception as error:
            failure, fault = "The bot has hit a fault.", error
        last = self._pauses.pop(channel, None)
        if not failure:
            return
        if last is None:
            log.warning("Channel %s cannot be told its news. %s", channel, failure, exc_info=fault)
        rounds = min(2 * last.rounds, _LONGEST_PAUSE) if last else _FIRST_PAUSE
        self._pauses[channel] = _Pause(rounds, self._round + rounds)
        # A new follower finds the news still there.
        self._followers.pop(channel, None)

    async def _tell(self, channel: int) -> str | None:
        answer = await asyncio.to_thread(_pending, self._home, channel)
        if answer is None:
            return None
        receipt = await Channel(self._client, channel).announce(answer.public)
        await self.conclude(channel, answer, receipt)
        if receipt.failure and await is_deleted(self._client, channel):
            await self.free(channel)
            return None
        return receipt.failure

    async def free(self, channel: int) -> None:
        """A deleted channel's campaign is kept, as after /campaign unlink."""
        await asyncio.to_thread(_unlink, self._home, channel)

    async def free_deleted(self, server: int, gm: int) -> None:
        """Discord sends no word of a channel that went while the bot was stopped."""
        for link in await asyncio.to_thread(every_link, self._home):
            own = link.server == server and link.gm == gm
            if own and link.channel and await is_deleted(self._client, link.channel):
                await self.free(link.channel)

    async def conclude(self, channel: int, answer: Answer, receipt: Receipt) -> None:
        """Note what was sent, mend earlier messages, and tell the GM what is for them alone."""
        if answer.head or answer.mended:
            await asyncio.to_thread(posts.remember, self._home, channel, answer, receipt)
            await Channel(self._client, channel).mend(answer.mended)
        # News that failed is told again, and this with it.
        if answer.gm and answer.direct and not receipt.failure:
            await send_direct(self._client, answer.gm, answer.direct)


def every_link(home: Home) -> list[ChannelLink]:
    with discord_links.opened(home) as linked:
        return linked.every()


def _unlink(home: Home, channel: int) -> None:
    with discord_links.opened(home, writing=True) as linked:
        if link := linked.in_channel(channel):
            linked.save(replace(link, channel=None))
        linked.forget_posts(channel)


def _pending(home: Home, channel: int) -> Answer | None:
    with discord_links.opened(home) as linked:
        link = linked.in_channel(channel)
    if link is None:
        return None
    with open_linked(home, link, ONLOOKER) as session:
        if session is None or (told := news.told(session)) == session.table.head():
            return None
        return news.since(session, told)
