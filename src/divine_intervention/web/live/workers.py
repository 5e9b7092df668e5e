"""The threads that do the work of every campaign.

Python runs one thread at a time, and changes threads at each call to SQLite. Many brief jobs at
once would spend most of their time changing. So they start in turn, but none waits for a long one.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# One can work while another waits for the disk.
_AT_ONCE = 2
# A job that has run this many seconds is costly or is waiting for a file, and gives up its place.
_BRIEF = 0.02
_THREADS = 40
# A thread waits this long for the processor after every call to SQLite, while another is busy.
# Python's own 5 ms would let one costly read add most of a second to each write.
_SWITCH = 0.0005


class Workers:
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH)
        self._threads = ThreadPoolExecutor(_THREADS)
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def run(self, work: Callable[[], T]) -> T:
        async with self._places:
            job = asyncio.get_running_loop().run_in_executor(self._threads, work)
            await asyncio.wait([job], timeout=_BRIEF)
        return await job

    def close(self) -> None:
        self._threads.shutdown(wait=False)
