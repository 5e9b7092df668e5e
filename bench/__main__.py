"""The benchmark: `python -m bench` runs every part, and `python -m bench flood tables` some."""

import os
import resource
import sys
import tempfile
from pathlib import Path

from . import commands, web

PARTS = {
    "start": commands.start,
    "growth": commands.growth,
    "latency": web.latency,
    "flood": web.flood,
    "tables": web.tables,
    "overload": web.overload,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part called {unknown.pop()}. The parts are {', '.join(PARTS)}.")
    # Some systems allow only 256 open files unless asked.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(4096, hard)), hard))
    os.environ.pop("DIVINE_CAMPAIGN", None)
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["DIVINE_HOME"] = str(Path(scratch, "home"))
            print(f"{name}: {PARTS[name].__doc__}", flush=True)
            PARTS[name](Path(scratch))


main(sys.argv[1:])
