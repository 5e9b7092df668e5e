"""How much of the server one seat's reads may take.

Python runs one thread at a time, so a read that holds no lock still slows everyone while it lasts.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ...rules.refusals import Refusal

T = TypeVar("T")

WAITING = 200
# A player may use this many seconds of the processor at once, and then this share of its time.
BURST = 1.0
SHARE = 0.2


class SeatQueue:
    """One read at a time, in the order of their coming."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._waiting = 0
        # When all the work so far will have been paid for, at the seat's share.
        self._paid = 0.0

    async def run(
        self,
        in_thread: Callable[[Callable[[], T]], Awaitable[T]],
        work: Callable[[], T],
        rationed: bool,
    ) -> T:
        def timed() -> T:
            began, start = time.monotonic(), time.thread_time()
            try:
                return work()
            finally:
                self._paid = max(self._paid, began) + (time.thread_time() - start) / SHARE

        if self._waiting >= WAITING:
            raise Refusal("too_fast", "This seat is still waiting for many answers. Wait for them.")
        self._waiting += 1
        try:
            async with self._lock:
                if (rest := self._paid - BURST / SHARE - time.monotonic()) > 0:
                    await asyncio.sleep(rest)
                return await in_thread(timed if rationed else work)
        finally:
            self._waiting -= 1
