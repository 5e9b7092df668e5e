"""Watching the linked campaigns, to tell each channel what was done outside Discord."""

import asyncio
import logging
from collections import defaultdict
from pathlib import Path
from weakref import WeakValueDictionary

import discord
from msgspec import Struct

from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..storage import discord_links
from ..storage.discord_links import ChannelLink
from ..storage.home import Home
from ..table.seats import ONLOOKER
from . import news, posts
from .delivery import Channel, is_deleted, send_direct
from .messages import Answer, Receipt
from .session import open_linked

log = logging.getLogger(__name__)

SECONDS = 1.0
# The rest are in rounds of that length. A file changes a moment before its commit can be read,
# and some disks keep coarse times, so a changed file is read a few times, and any now and then.
_SETTLING = 3
_ANYWAY = 60
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 300

FileState = tuple[tuple[int, int, int] | None, ...]


class _Watch(Struct):
    """`quiet` counts the rounds since the files changed, and `pause` follows a failure."""

    files: FileState = ()
    quiet: int = 0
    pause: int = 0
    waiting: int = 0
    task: asyncio.Task[None] | None = None

    def is_due(self, files: FileState, place: int) -> bool:
        """Its `place` among the channels keeps the quiet ones from all being read at once."""
        if self.task and not self.task.done():
            return False
        self.files, self.quiet = files, self.quiet + 1 if files == self.files else 0
        if self.pause:
            self.waiting -= 1
            return self.waiting <= 0
        return self.quiet < _SETTLING or (self.quiet + place) % _ANYWAY == 0


class Relay:
    def __init__(self, client: discord.Client, home: Home) -> None:
        self._client, self._home = client, home
        self._watches: defaultdict[int, _Watch] = defaultdict(_Watch)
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
                await asyncio.sleep(SECONDS * _ANYWAY)
            await asyncio.sleep(SECONDS)

    async def round(self) -> list[asyncio.Task[None]]:
        """Start on each channel that may have news, so that a slow one holds up no other."""
        found = await asyncio.to_thread(_file_states, self._home)
        for channel in self._watches.keys() - found.keys():
            if not self.lock(channel).locked():
                del self._watches[channel]
        started = []
        for place, (channel, files) in enumerate(found.items()):
            if (watch := self._watches[channel]).is_due(files, place):
                watch.task = asyncio.create_task(self._in_order(channel))
                started.append(watch.task)
        return started

    async def _in_order(self, channel: int) -> None:
        async with self.lock(channel):
            await self.catch_up(channel)

    async def catch_up(self, channel: int) -> None:
        """Tell a channel its news, unless that has lately failed. The caller holds its lock."""
        watch = self._watches[channel]
        if watch.waiting > 0:
            return
        fault = None
        try:
            failure = await self._tell(channel)
        except Refusal as refused:
            failure = refused.message
        except Exception as error:
            failure, fault = "The bot has hit a fault.", error
        if failure and not watch.pause:
            log.warning("Channel %s cannot be told its news. %s", channel, failure, exc_info=fault)
        longer = min(2 * watch.pause or _FIRST_PAUSE, _LONGEST_PAUSE)
        watch.pause = watch.waiting = longer if failure else 0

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
        for link in await asyncio.to_thread(_linked, self._home):
            own = link.server == server and link.gm == gm
            if own and link.channel and await is_deleted(self._client, link.channel):
                await self.free(link.channel)

    async def conclude(self, channel: int, answer: Answer, receipt: Receipt) -> None:
        """Note what was sent, put earlier messages right, and tell the GM what is for them alone."""
        if answer.head or answer.mended:
            await asyncio.to_thread(posts.remember, self._home, channel, answer, receipt)
            await Channel(self._client, channel).mend(answer.mended)
        # News that failed is told again, and this with it.
        if answer.gm and answer.direct and not receipt.failure:
            await send_direct(self._client, answer.gm, answer.direct)


def _linked(home: Home) -> list[ChannelLink]:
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


def _file_states(home: Home) -> dict[int, FileState]:
    return {link.channel: _file_state(home, link) for link in _linked(home) if link.channel}


def _file_state(home: Home, link: ChannelLink) -> FileState:
    """It changes with every write, and is far cheaper to get than the campaign's last action."""
    path = home.file(link.campaign)
    return _stat(path), _stat(Path(f"{path}-wal"))


def _stat(path: Path) -> tuple[int, int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns
