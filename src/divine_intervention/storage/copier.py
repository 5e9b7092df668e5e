"""When copies are made. It is done in a thread, so that a folder which hangs holds nobody up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from . import copies
from .home import Home

# In seconds: between looks for new actions, and how long an action or a program's end waits.
EVERY = 60.0
PATIENCE = 2.0
LAST_PATIENCE = 20.0

_SLOW = "The folder of copies is slow to answer, so the latest copy may not be there yet."
_latest: Thread | None = None


def after_backup(home: Home) -> list[str]:
    """Gives warnings for the GM."""
    global _latest
    if copies.notes(home).folder is None:
        return []
    warnings: list[str] = []
    _latest = thread = Thread(target=lambda: warnings.extend(copies.refresh(home)), daemon=True)
    thread.start()
    thread.join(PATIENCE)
    return [_SLOW] if thread.is_alive() else warnings


def finish() -> None:
    """Let a slow copy end before the program does."""
    if _latest:
        _latest.join(LAST_PATIENCE)


@contextmanager
def running(home: Home, warn: Callable[[str], None]) -> Iterator[None]:
    """Copy what changes while a program runs, and once more as it stops."""
    stop = Event()

    def keep_copying() -> None:
        told: list[str] = []
        while not stop.wait(EVERY):
            warnings = copies.refresh(home)
            for warning in warnings:
                if warning not in told:
                    warn(warning)
            told = warnings
        for warning in copies.refresh(home):
            warn(warning)

    thread = Thread(target=keep_copying, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(LAST_PATIENCE)
        if thread.is_alive():
            warn(_SLOW)
