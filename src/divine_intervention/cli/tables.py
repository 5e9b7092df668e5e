"""The views that the terminal draws as tables or charts."""

from ..table.text import reports
from ..table.text.debt_line import debt_line
from ..table.text.phrases import d20_range
from ..table.views.base import View
from ..table.views.gods import GodView, PantheonView
from ..table.views.history import LogView
from ..table.views.odds import DyingOdds, PrayerOdds, RankedGods, RerollOdds
from ..table.views.prayers import DebtsView
from ..table.views.standing import StandingView
from .terminal import Cell, columns, row_of, say, section, tell


def draw(view: View) -> None:
    match view:
        case LogView():
            _log(view)
        case DebtsView():
            _debts(view)
        case StandingView():
            tell(list(reports.standing(view)))
        case PantheonView():
            _gods(view)
        case GodView(god, concord):
            section(god.name, [row_of(line) for line in reports.god_facts(god)])
            section("The Concord", [[rule] for rule in concord])
        case RankedGods([]):
            say(reports.NO_GODS)
        case PrayerOdds() | RankedGods() | RerollOdds() | DyingOdds():
            from . import charts

            charts.draw(view)


def _debts(data: DebtsView) -> None:
    say(reports.debts_title(data.debts), "head")
    columns(row_of(debt_line(debt)) for debt in data.debts)


def _log(data: LogView) -> None:
    day = None
    for entry in data.log:
        if reports.day_of(entry) != day:
            day = reports.day_of(entry)
            say(day, "accent")
        first, *details = reports.entry(entry)
        columns([[Cell(entry.time[11:16], "quiet"), Cell(first.text, first.tone)]], 0)
        tell(details, 8)


def _gods(data: PantheonView) -> None:
    if not data.gods:
        say(f"{reports.NO_GODS} To make one: divine god NAME --like DOMAIN")
        return
    titles = ("God", "Needs", "Conditions", "Retribution", "Concerns")
    rows: list[list[Cell | str]] = [
        [
            f"  {god.name}" if god.master else god.name,
            f"{god.target}+",
            d20_range(god.conditions),
            d20_range(god.retribution),
            Cell(god.concerns, "quiet"),
        ]
        for god in data.gods
    ]
    columns([[Cell(title, "head") for title in titles], *rows], 0)
