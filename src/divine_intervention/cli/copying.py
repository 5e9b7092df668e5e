"""Keeping the copies up to date while `play`, `serve` or `bot` runs."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from ..storage import copier
from ..storage.home import Home
from .terminal import say

_HANDLERS: dict[str, Callable[[int, object], None]] = {
    "SIGTERM": lambda number, _: sys.exit(128 + number),
    # The terminal was closed. A server knows how to stop for SIGTERM, and would take an exit in
    # the midst of a request for that request's fault, and run on.
    "SIGHUP": lambda number, _: signal.raise_signal(signal.SIGTERM),
}


@contextmanager
def keeping_copies(home: Home) -> Iterator[None]:
    """A signal to stop ends the program in good order, so that the last copy is made."""
    with copier.running(home, _warn), ExitStack() as handlers:
        for stop in signal.Signals:
            # Windows has no SIGHUP, and under nohup it is to be ignored.
            if stop.name in _HANDLERS and signal.getsignal(stop) == signal.SIG_DFL:
                signal.signal(stop, _HANDLERS[stop.name])
                handlers.callback(signal.signal, stop, signal.SIG_DFL)
        yield


def _warn(warning: str) -> None:
    # The terminal may have been closed.
    with suppress(OSError):
        say(warning, "warn", err=True)
