"""The campaigns that one running server has open."""

import asyncio
import sys
import time
from weakref import WeakValueDictionary

from fastapi.concurrency import run_in_threadpool

from ...rules.dice import Roller
from ...rules.refusals import Refusal
from ...storage.home import Home
from ...table.execution import system_roller
from ...table.open_table import Table
from .live_campaign import LiveCampaign

_IDLE = 300
# A thread waits this long for the processor after every call to SQLite, while another is busy.
# Python's own 5 ms would let one costly read add most of a second to each write.
_SWITCH = 0.0005


class OpenCampaigns:
    def __init__(self, home: Home, roller: Roller = system_roller) -> None:
        sys.setswitchinterval(_SWITCH)
        self.home = home
        self.roller = roller
        self._live: dict[str, LiveCampaign] = {}
        self._lock = asyncio.Lock()
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, name: str) -> LiveCampaign:
        live = self._live.get(name)
        if live is None or live.table.is_gone() or live.name != name:
            live = await self._open(name)
        live.used = time.monotonic()
        return live

    async def _open(self, typed: str) -> LiveCampaign:
        async with self._lock:
            await self._tidy()
            name = await run_in_threadpool(self._spelling, typed)
        # A file that another program has locked holds up only those who want it.
        async with self._opening.setdefault(name, asyncio.Lock()):
            if name in self._live and self._live[name].table.is_gone():
                await self._live.pop(name).close()
            if name not in self._live:
                table = await run_in_threadpool(self._table, name)
                self._live[name] = LiveCampaign(table)
            return self._live[name]

    async def _tidy(self) -> None:
        def spent(live: LiveCampaign) -> bool:
            idle = not live.streams.listeners and time.monotonic() - live.used > _IDLE
            return (live.table.is_gone() or idle) and not live.busy

        closing = {live for live in self._live.values() if spent(live)}
        # Any that has been renamed is filed under its new name.
        self._live = {live.name: live for live in self._live.values() if live not in closing}
        for live in closing:
            await live.close()

    def _spelling(self, typed: str) -> str:
        name = self.home.last_spelling(typed)
        if name and not (self.home.spelling(name) or self.home.is_deleted(name)):
            raise Refusal("file_changed", f"{name}’s file is missing: it was moved or removed.")
        return self.home.path(typed).stem

    def _table(self, name: str) -> Table:
        try:
            return Table(self.home, name, self.roller)
        except Refusal as refusal:
            # To a request, `bad_file` would mean the file that it sent.
            if refusal.code == "bad_file":
                raise Refusal("damaged", refusal.reason, refusal.cli) from refusal
            raise

    def notice_changes(self) -> None:
        for live in self._live.values():
            live.streams.notice_changes()

    def redraw(self) -> None:
        for live in self._live.values():
            live.streams.redraw()

    def end_streams(self) -> None:
        for live in self._live.values():
            live.streams.end()

    async def close(self) -> None:
        """All but any that a thread still waits on."""
        for live in list(self._live.values()):
            if not live.busy:
                await live.close()
