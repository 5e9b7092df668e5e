"""The live regions of the GM's screen and of a player's phone.

Each macro in a part's `gm_live.html` or `player_live.html` is a region, unless its name starts
with an underscore. Its parameters name the facts that it is drawn from: any field of the seat's
status, one that a part adds, or one of those in `_facts`. It is drawn again only when they change.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from weakref import WeakKeyDictionary

from jinja2.runtime import Macro
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

from ..table import demo
from ..table.commands.debts import Owe, WriteDebt
from ..table.commands.history import Log
from ..table.commands.memory import Note
from ..table.commands.steps import Steps
from ..table.seats import GM, ONLOOKER, Seat
from ..table.transaction import Moment, Table
from ..table.views.history import Entry
from ..table.views.prayers import PrayerView
from . import parts, render, urls

_GM_LOG = 15
_PLAYER_LOG = 6
_WRITING_DOWN = {each.about.name for each in (WriteDebt, Owe, Note)}

Wanted = Iterable[tuple[str, Callable[..., str], list[object]]]
# By name: the facts that it was drawn from, and its HTML.
Drawn = dict[str, tuple[list[object], str]]


class _Log(Struct, frozen=True):
    head: int
    drawn: Drawn
    html: Markup
    prayer: PrayerView | None


class _Shown(Struct):
    """What one table's pages last showed. `phone` is whichever of them was drawn last."""

    logs: dict[Seat, _Log] = {}
    seats: dict[Seat, Drawn] = {}
    phone: Drawn = {}


_tables: WeakKeyDictionary[Table, _Shown] = WeakKeyDictionary()


@cache
def region_macros(screen: str) -> dict[str, Macro]:
    templates = (f"{part.name}/{screen}_live" for part in parts.PARTS)
    return parts.merged(pair for each in templates for pair in render.macros(each).items())


def regions(source: Table | Moment, seat: Seat) -> dict[str, str]:
    """Each region's HTML, by name."""
    now = source if isinstance(source, Moment) else source.moment()
    shown = _tables.get(now.table) or _tables.setdefault(now.table, _Shown())
    fact = _facts(now, seat, _log(now, seat, shown.logs)).__getitem__
    macros = region_macros("gm" if seat.gm else "player")
    wanted = ((name, macro, [*map(fact, macro.arguments)]) for name, macro in macros.items())
    drawn = _redraw(wanted, shown.seats.get(seat, {}), {} if seat.gm else shown.phone)
    shown.seats[seat] = drawn
    if not seat.gm:
        shown.phone = drawn
    return {name: html for name, (_, html) in drawn.items()}


def _redraw(wanted: Wanted, *earlier: Drawn) -> Drawn:
    drawn = {}
    for name, macro, facts in wanted:
        for each in earlier:
            if (known := each.get(name)) and known[0] == facts:
                drawn[name] = (facts, known[1])
                break
        else:
            drawn[name] = (facts, macro(*facts))
    return drawn


def _facts(now: Moment, seat: Seat, log: _Log) -> Mapping[str, object]:
    """All of it comes from what `status` and `log` tell this seat."""
    status = now.status(seat)
    own = ((n, each) for n, each in enumerate(status.characters) if each.name == status.seat.who)
    place, me = next(own, (None, None))
    facts = asdict(status) | {
        "base": urls.table_path(now.name),
        "me": me,
        "my_place": place,
        "sample": now.name == demo.NAME,
        "steps": now.perform(Steps()).data if seat.gm else None,
        "log_html": log.html,
        "prayer": log.prayer,
    }
    for part in parts.PARTS:
        facts.update(part.gm_facts(status) if seat.gm else part.player_facts(status))
    return facts


def _log(now: Moment, seat: Seat, logs: dict[Seat, _Log]) -> _Log:
    """Every phone shows the log that an onlooker may read, so it is read once for them all."""
    reader, limit = (GM, _GM_LOG) if seat.gm else (ONLOOKER, _PLAYER_LOG)
    log = logs.get(reader)
    if log is None or log.head != now.head:
        entries = now.perform(Log(limit=limit), reader).data.log
        macro, newest_first = render.macros("host/macros")["entry"], entries[::-1]
        dated = zip(_keys(entries)[::-1], render.dating(newest_first), strict=True)
        wanted: Wanted = ((key, macro, [entry, key, shown]) for key, (entry, shown) in dated)
        drawn = _redraw(wanted, log.drawn if log else {})
        html = Markup("".join([each for _, each in drawn.values()]))
        log = logs[reader] = _Log(now.head, drawn, html, _on_stage(newest_first))
    return log


def _on_stage(newest_first: list[Entry]) -> PrayerView | None:
    """A prayer stays in view while what came of it is being written down."""
    standing = (each for each in newest_first if not each.undone)
    return next((each.prayer for each in standing if each.command not in _WRITING_DOWN), None)


def _keys(log: list[Entry]) -> list[str]:
    """An id for each entry. A player's have no numbers to use."""
    seen: Counter[str] = Counter()
    keys = []
    for entry in log:
        key = urls.fingerprint([entry.action, entry.time, entry.lines[0]])
        seen[key] += 1
        keys.append(f"{key}-{seen[key]}")
    return keys
