"""The live regions of the GM's screen and of a player's phone.

Each macro in `screens/gm_live.html` or `screens/player_live.html` is a region, unless its name
starts with an underscore. Its parameters name those of the facts below that it is drawn from.
"""

from datetime import datetime, timedelta

from ...table.commands.debts import Owe, WriteDebt
from ...table.commands.notes import Note
from ...table.following import Snapshot
from ...table.seats import Seat
from ...table.views.history import Entry
from .. import urls
from . import render

_WRITING_DOWN = {command.about.name for command in (WriteDebt, Owe, Note)}
_ANSWER_STAYS = timedelta(hours=1)


def regions(now: Snapshot, seat: Seat) -> dict[str, str]:
    """Each region's HTML, by name. All of it comes from what `status` and `log` tell this seat."""
    status, log = now.status(seat), now.log(seat)
    own = (character for character in status.characters if character.name == status.seat.who)
    facts = {
        "base": urls.table_path(now.name),
        "status": status,
        "me": next(own, None),
        "steps": now.steps(seat),
        "log": log,
        "latest": _latest(log),
    }
    macros = render.macros("screens/gm_live" if seat.gm else "screens/player_live")
    return {
        name: macro(*(facts[fact] for fact in macro.arguments)) for name, macro in macros.items()
    }


def _latest(log: list[Entry]) -> Entry | None:
    """A god's answer stays in view a while, even as what came of it is written down."""
    for entry in log:
        if not entry.undone and entry.command not in _WRITING_DOWN:
            age = datetime.now().astimezone() - datetime.fromisoformat(entry.time)
            return entry if age < _ANSWER_STAYS else None
    return None
