"""The `divine` process. Most of a command's time is Python's own starting and stopping."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # What is imported lives to the end, so the collector need never look at it.
    gc.disable()
    from .cli.main import main as run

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
