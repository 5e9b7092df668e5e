"""Words for the commands that answer with data, shared by the terminal, Discord and scripts."""

from collections.abc import Iterator, Sequence

from ...rules.names import listed
from ...rules.records import Outcome
from ..text.line import Line, count, fraction, head, percent
from ..text.phrases import WORTHS, d20_range
from ..views.base import View
from ..views.gods import GodInBrief, GodView, PantheonView
from ..views.history import Entry, LogView
from ..views.odds import DyingOdds, PrayerOdds, RankedGods, RerollOdds
from ..views.prayers import DebtsView, nearest_first
from ..views.standing import PastChange, StandingView, WithGod
from ..views.status import StatusView
from . import status_report
from .debt_line import debt_line

_BAR = 20
# Each outcome has its own shade, so that a bar reads without colour.
_SHADES: dict[Outcome, str] = {
    "granted": "█",
    "conditional": "▓",
    "unanswered": "░",
    "retribution": "▒",
}
_PRAYERS_SHOWN = 10
_CHANGES_SHOWN = 20
_NO_GODS = "This campaign has no gods yet."


def report(view: View) -> Iterator[Line]:
    """A view as plain lines. Most need none, since their reply's sentences say it all."""
    match view:
        case StatusView():
            yield from status_report.lines(view)
        case LogView(entries):
            yield from _log(entries)
        case DebtsView(debts):
            yield head("Debts to the gods" if debts else "Nothing is owed to the gods.")
            yield from map(debt_line, debts)
        case StandingView():
            yield from _standing(view)
        case GodView(god):
            yield head(god.name)
            yield from counsel(view)
        case PantheonView(gods):
            yield head("The gods" if gods else _NO_GODS)
            for brief in gods:
                serves = f" (serves {brief.master})" if brief.master else ""
                yield Line(god_numbers(brief), label=brief.name + serves)
        case PrayerOdds():
            yield Line(_bar(view))
            for name, chance in view.outcomes.items():
                yield Line(f"{percent(chance)} ({chance})", label=f"{_SHADES[name]} {name}")
        case RankedGods(ranked):
            yield from _ranked(ranked)
        case RerollOdds() | DyingOdds():
            for label, chance in view.labelled.items():
                yield Line(percent(chance), label=label)


def _log(entries: list[Entry]) -> Iterator[Line]:
    last_day = None
    for logged in entries:
        day = f"{logged.time[:10]} · {logged.date}" if logged.date else logged.time[:10]
        if day != last_day:
            last_day = day
            yield Line(day, "story")
        first, *details = logged.lines
        time, by = logged.time[11:16], "" if logged.by == "GM" else f" [by {logged.by}]"
        if logged.undone:
            yield head(f"{time} (undone) {first}{by}")
            yield from (Line(line.text, "struck", line.label) for line in details)
        else:
            yield Line(f"{time} {first}{by}", "story" if first.tone == "story" else "head")
            yield from details


def _bar(odds: PrayerOdds) -> str:
    """Rounded at each running total, so that every bar is as long as the next."""
    bar, total = "", 0.0
    for outcome, chance in odds.outcomes.items():
        total += fraction(chance)
        bar = bar.ljust(round(total * _BAR), _SHADES[outcome])
    return bar


def _ranked(gods: list[PrayerOdds]) -> Iterator[Line]:
    if not gods:
        yield head(_NO_GODS)
        return
    yield head("The gods, by the chance of aid")
    for god in gods:
        chances = f"{percent(god.aid)} aid, {percent(god.retribution)} retribution"
        yield Line(f"{_bar(god)} {chances}", label=god.name)
    yield Line("  ".join(f"{shade} {name}" for name, shade in _SHADES.items()), "quiet")
    if hopeless := [god.name for god in gods if god.aid == "0"]:
        whom = "any of them" if len(hopeless) == len(gods) else listed(hopeless, "or")
        yield Line(f"This prayer cannot succeed at all with {whom}.", "bad")


def _standing(view: StandingView) -> Iterator[Line]:
    if not (view.gods or view.granted or view.spent or view.favor_changes):
        yield head(f"{view.who} has no past with the gods.")
    for past in view.gods:
        yield from with_god(view.who, past)
    for title, changes, start in (
        ("Points spent", view.spent, ""),
        ("Rewards", view.granted, "granted "),
        ("Favor", view.favor_changes, ""),
    ):
        if changes:
            yield head(title)
            yield from (_past_change(change, start) for change in changes[-_CHANGES_SHOWN:])


def with_god(who: str, past: WithGod, shown: int = _PRAYERS_SHOWN) -> Iterator[Line]:
    facts = ["their god"] if past.worshipped else []
    if past.piety:
        facts.append(f"piety +{past.piety}")
    title = f"{who} and {past.god}"
    yield head(f"{title}: {', '.join(facts)}" if facts else title)
    if past.relics:
        yield Line(listed(past.relics), label="Carries")
    settled = [debt for debt in past.debts if debt.status != "open"]
    yield from map(debt_line, nearest_first(past.debts) + settled[-shown:])
    if earlier := len(past.prayers[:-shown]):
        yield Line(f"{count(earlier, 'earlier prayer')}, in the chronicle", "quiet")
    for made in past.prayers[-shown:]:
        plea = f"“{made.prayer.plea}” " if made.prayer.plea else ""
        countered = f", but countered by {made.countered_by}" if made.countered_by else ""
        text = f"{made.when}: {plea}{made.prayer.outcome}{countered}"
        yield Line(text, label=f"Prayer {made.prayer.id}")
        if made.prayer.pledge:
            yield Line(f"“{made.prayer.pledge}”", "quiet", "Pledge")
        yield from (Line(note, "quiet", "Then") for note in made.notes)
    yield from map(_past_change, past.changes[-shown:])


def _past_change(change: PastChange, start: str = "") -> Line:
    return Line(
        start + change.what + (f": {change.reason}" if change.reason else ""), label=change.when
    )


def god_numbers(god: GodInBrief) -> str:
    return (
        f"needs {god.target}+; Conditions {d20_range(god.conditions)}; "
        f"Retribution {d20_range(god.retribution)}"
    )


def gods_table(pantheon: PantheonView) -> Iterator[list[str]]:
    """For a terminal, with headings by which `pantheon` can read it back."""
    yield ["God", "Needs", "Conditions", "Retribution", "Concerns"]
    for god in pantheon.gods:
        name = f"  {god.name}" if god.master else god.name
        ranges = d20_range(god.conditions), d20_range(god.retribution)
        yield [name, f"{god.target}+", *ranges, god.concerns]


def counsel(view: GodView) -> Iterator[Line]:
    god = view.god
    facts = {
        "A call": god_numbers(god),
        "Serves": god.master,
        "Concerns": god.concerns,
        "Morals": god.morals,
        "Opposed to": listed(god.opponents),
        WORTHS["worthy"]: _quoted(god.worthy),
        WORTHS["unworthy"]: _quoted(god.unworthy),
        WORTHS["forbidden"]: _quoted(god.forbidden),
    }
    yield from (Line(text, label=label) for label, text in facts.items() if text)
    yield Line(" ".join(view.concord), "quiet", "The Concord")


def _quoted(pleas: Sequence[str] | None) -> str:
    return " · ".join(f"“{plea}”" for plea in pleas or ())
