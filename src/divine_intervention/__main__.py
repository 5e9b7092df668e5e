"""The `divine` process. Most of a command's time is Python's own starting and stopping."""

import gc
import gettext
import os
import sys
from contextlib import suppress


def main() -> None:
    # What is imported lives to the end, so the collector need never look at it.
    gc.disable()
    # There are no translations, and click would load the locale to look for them.
    gettext.gettext = str  # type: ignore[assignment]
    # msgspec loads this large module if it is there, though Python 3.11 has all that it wants.
    sys.modules["typing_extensions"] = None  # type: ignore[assignment]
    from .cli.main import main as run

    del sys.modules["typing_extensions"]
    gc.freeze()
    # Nor need it often look at the rest, nearly all of which dies without its help.
    gc.set_threshold(20_000)
    gc.enable()
    status = run()
    # Every file is closed and on the disk, so taking each module apart would only cost time.
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
