"""Keeping the copies up to date while `play`, `serve` or `bot` runs."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from ..storage import copier
from ..storage.home import Home
from .terminal import say

# A service is stopped by the first. A terminal that is closed sends the second, but not on Windows.
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def keeping_copies(home: Home) -> Iterator[None]:
    """A signal to stop ends the program in good order, so that the last copy is made."""
    with copier.running(home, _warn), ExitStack() as handlers:
        for stop in _STOPS:
            # Under nohup, it is to be ignored.
            if signal.getsignal(stop) == signal.SIG_DFL:
                signal.signal(stop, lambda number, _: sys.exit(128 + number))
                handlers.callback(signal.signal, stop, signal.SIG_DFL)
        yield


def _warn(warning: str) -> None:
    # The terminal may have been closed.
    with suppress(OSError):
        say(warning, "warn", err=True)
