"""The live parts of the GM's screen and of a player's phone."""

from collections import Counter

from ..table.command import Json
from ..table.seats import Seat
from ..table.service import Table
from . import render

_GM_PARTS = ("tools", "party", "names", "prompts", "now", "undo", "log", "debts")
_PLAYER_PARTS = ("hero", "prompts", "now", "debts", "party", "log")
_GM_LOG = 25
_PLAYER_LOG = 8


def parts(table: Table, seat: Seat) -> Json:
    """Each part's HTML, by name. All of it comes from what `status` and `log` tell this seat."""
    status = table.run("status", {}, seat).data
    log = table.run("log", {"limit": _GM_LOG if seat.gm else _PLAYER_LOG}, seat).data["log"]
    standing = [entry for entry in reversed(log) if not entry["undone"]]
    view = status | {
        "base": render.table_path(table.name),
        "log": keyed(log),
        "latest": standing[0] if standing else None,
        # A prayer holds the stage while its debt is being written.
        "prayer": next((each["prayer"] for each in standing if each["command"] != "debt"), None),
        # Other harm is offered inside the paper roll's own sheet, to keep the page quiet.
        "fallen": [c["name"] for c in status["characters"] if c["state"] not in (None, "well")],
        "me": next((c for c in status["characters"] if c["name"] == status["seat"]["who"]), None),
    }
    if seat.gm:
        return render.parts("gm_live", _GM_PARTS, view)
    return render.parts("player_live", _PLAYER_PARTS, view)


def keyed(log: list[Json]) -> list[Json]:
    """Newest first, each with an id of its own. A player's entries have no numbers to use."""
    seen: Counter[str] = Counter()
    entries = []
    for entry in log:
        key = render.fingerprint([entry["action"], entry["time"], entry["lines"][0]])
        seen[key] += 1
        entries.append(entry | {"key": f"{key}-{seen[key]}"})
    return entries[::-1]
