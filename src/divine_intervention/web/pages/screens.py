"""The live regions of the GM's screen and of a player's phone.

Each macro in a part's `gm_live.html` or `player_live.html` is a region, unless its name starts
with an underscore. Its parameters name the facts that it is drawn from: any field of the seat's
status, one that a part adds, or one of those in `_facts`. It is drawn again only when they change.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

from jinja2.runtime import Macro
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

from ...table import demo
from ...table.commands.debts import Owe, WriteDebt
from ...table.commands.notes import Note
from ...table.following import Moment
from ...table.seats import Seat
from ...table.views.history import Entry
from ...table.views.prayers import PrayerView
from .. import urls
from . import parts, render

_WRITING_DOWN = {each.about.name for each in (WriteDebt, Owe, Note)}

Wanted = Iterable[tuple[str, Macro, list[object]]]
# By name: the facts that it was drawn from, and its HTML.
Drawn = dict[str, tuple[list[object], str]]


class _Log(Struct, frozen=True):
    entries: list[Entry] = []
    drawn: Drawn = {}
    html: Markup = Markup()


@cache
def region_macros(screen: str) -> dict[str, Macro]:
    templates = (f"{part.name}/{screen}_live" for part in parts.PARTS)
    return parts.merged(pair for each in templates for pair in render.macros(each).items())


class Screens:
    """One table's pages, and what they last showed."""

    def __init__(self) -> None:
        self._seats: dict[Seat, Drawn] = {}
        self._latest_phone: Drawn = {}
        self._logs = {True: _Log(), False: _Log()}

    def regions(self, now: Moment, seat: Seat) -> dict[str, str]:
        """Each region's HTML, by name."""
        log = self._logs[seat.gm] = _log(now.log(seat), self._logs[seat.gm])
        fact = _facts(now, seat, log.html).__getitem__
        macros = region_macros("gm" if seat.gm else "player")
        wanted = ((name, macro, [*map(fact, macro.arguments)]) for name, macro in macros.items())
        if seat.gm:
            drawn = _redraw(wanted, self._seats.get(seat, {}))
        else:
            drawn = _redraw(wanted, self._seats.get(seat, {}), self._latest_phone)
            self._latest_phone = drawn
        self._seats[seat] = drawn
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


def _facts(now: Moment, seat: Seat, log_html: Markup) -> Mapping[str, object]:
    """All of it comes from what `status` and `log` tell this seat."""
    status = now.status(seat)
    own = ((n, each) for n, each in enumerate(status.characters) if each.name == status.seat.who)
    place, me = next(own, (None, None))
    facts = asdict(status) | {
        "base": urls.table_path(now.name),
        "me": me,
        "my_place": place,
        "sample": now.name == demo.NAME,
        "steps": now.steps(seat),
        "log_html": log_html,
        "prayer": _on_stage(now.log(seat)),
    }
    for part in parts.PARTS:
        facts.update(part.gm_facts(status) if seat.gm else part.player_facts(status))
    return facts


def _on_stage(log: list[Entry]) -> PrayerView | None:
    """A prayer stays in view while what came of it is being written down."""
    for each in log:
        if not each.undone and each.command not in _WRITING_DOWN:
            return each.prayer
    return None


def _log(entries: list[Entry], before: _Log) -> _Log:
    if entries == before.entries:
        return before
    macro = render.macros("host/macros")["entry"]
    dated = zip(_keys(entries), render.dating(entries), strict=True)
    drawn = _redraw(((key, macro, [e, key, shown]) for key, (e, shown) in dated), before.drawn)
    return _Log(entries, drawn, Markup("".join([html for _, html in drawn.values()])))


def _keys(log: list[Entry]) -> list[str]:
    """An id for each entry. A player's have no numbers to use."""
    seen: Counter[str] = Counter()
    keys = []
    for entry in reversed(log):
        key = urls.fingerprint([entry.action, entry.time, entry.lines[0]])
        seen[key] += 1
        keys.append(f"{key}-{seen[key]}")
    return keys[::-1]
