"""The live regions of the GM's screen and of a player's phone.

Each macro in `screens/gm_live.html` or `screens/player_live.html` is a region, unless its name
starts with an underscore. Its parameters name the facts that it is drawn from: fields of the
seat's status, or those below.
"""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache

from msgspec.structs import asdict

from ...table.commands.debts import Owe, WriteDebt
from ...table.commands.notes import Note
from ...table.following import Snapshot
from ...table.seats import Seat
from ...table.views.history import Entry
from .. import urls
from . import render
from .pieces import drawn_once

_WRITING_DOWN = {command.about.name for command in (WriteDebt, Owe, Note)}
_ANSWER_STAYS = 3600


def regions(now: Snapshot, seat: Seat) -> dict[str, str]:
    """Each region's HTML, by name. All of it comes from what `status` and `log` tell this seat."""
    status, log = now.status(seat), now.log(seat)
    own = (character for character in status.characters if character.name == status.seat.who)
    me, latest = next(own, None), _latest(log)
    plain = (situation.roll for situation in status.situations if situation.kind == "roll")
    facts = asdict(status) | {
        "base": urls.table_path(now.name),
        "status": status,
        "me": me,
        "seated": me is not None,
        "steps": now.steps(seat),
        "log": log,
        "latest": latest,
        "rerolled": status.open_roll(latest.rerolled) if latest else None,
        "plain_rolls": [status.open_roll(id) for id in plain],
    }
    return {
        name: draw(*[facts[fact] for fact in wanted])
        for name, wanted, draw in _regions("screens/gm_live" if seat.gm else "screens/player_live")
    }


@cache
def _regions(template: str) -> list[tuple[str, Sequence[str], Callable[..., str]]]:
    """One that takes the whole `status` is never the same twice, so it is not worth keeping."""
    return [
        (name, macro.arguments, macro if "status" in macro.arguments else drawn_once(macro))
        for name, macro in render.macros(template).items()
    ]


def _latest(log: list[Entry]) -> Entry | None:
    """A god's answer stays in view a while, even as what came of it is written down.

    Once play has moved on, no undo brings it back: it would look as if it were rolled again.
    """
    for entry in log:
        if entry.command not in _WRITING_DOWN:
            age = time.time() - datetime.fromisoformat(entry.time).timestamp()
            return entry if age < _ANSWER_STAYS and not entry.undone else None
    return None
