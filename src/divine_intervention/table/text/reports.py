"""Words for the commands that answer with data, shared by the terminal, Discord and scripts."""

from collections.abc import Iterator

from ...rules.names import listed
from ..views.base import View
from ..views.gods import GodInBrief, GodInFull, GodView, PantheonView
from ..views.history import Entry, LogView
from ..views.odds import DyingOdds, PrayerOdds, RankedGods, RerollOdds
from ..views.prayers import DebtsView, DebtView, nearest_first
from ..views.standing import PastChange, StandingView, WithGod
from ..views.status import StatusView
from . import status_report
from .debt_line import debt_line
from .line import Line, count, fraction, head, percent
from .phrases import WORTHS, d20_range

_BAR = 10
_PRAYERS_SHOWN = 10
_CHANGES_SHOWN = 20
NO_GODS = "This campaign has no gods yet."


def report(view: View) -> Iterator[Line]:
    """A view as plain lines. Most need none, since their reply's sentences say it all."""
    match view:
        case StatusView():
            yield from status_report.lines(view)
        case LogView(entries):
            yield from _log(entries)
        case DebtsView(debts):
            yield head(debts_title(debts))
            yield from map(debt_line, debts)
        case StandingView():
            yield from standing(view)
        case GodView(god):
            yield head(god.name)
            yield from counsel(view)
        case PantheonView(gods):
            yield head("The gods" if gods else NO_GODS)
            for brief in gods:
                serves = f" (serves {brief.master})" if brief.master else ""
                yield Line(god_numbers(brief), label=brief.name + serves)
        case PrayerOdds():
            yield from (_chance(name.title(), chance) for name, chance in view.outcomes.items())
        case RankedGods(ranked):
            yield head("The gods, by the chance of aid")
            for odds in ranked:
                aid, free, harm = map(percent, (odds.aid, odds.granted, odds.retribution))
                yield Line(f"{aid} aid ({free} free), {harm} retribution", label=odds.name)
        case RerollOdds() | DyingOdds():
            yield from (_chance(label, chance) for label, chance in view.labelled.items())


def _log(entries: list[Entry]) -> Iterator[Line]:
    day = None
    for logged in entries:
        if day_of(logged) != day:
            day = day_of(logged)
            yield Line(day, "quiet")
        yield from entry(logged)


def day_of(logged: Entry) -> str:
    day = logged.time[:10]
    return f"{day} · {logged.date}" if logged.date else day


def _chance(label: str, chance: str) -> Line:
    full = round(fraction(chance) * _BAR)
    return Line(f"{'▰' * full}{'▱' * (_BAR - full)} {label}: {percent(chance)}")


def debts_title(debts: list[DebtView]) -> str:
    return "Debts to the gods" if debts else "Nothing is owed to the gods."


def standing(view: StandingView) -> Iterator[Line]:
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


def entry(logged: Entry) -> list[Line]:
    """One action of the log, its headline first."""
    first, *details = logged.lines
    by = "" if logged.by == "GM" else f" [by {logged.by}]"
    if not logged.undone:
        return [Line(f"{first}{by}", first.tone), *details]
    struck = (Line(line.text, "struck", line.label) for line in details)
    return [Line(f"(undone) {first}{by}", "struck"), *struck]


def god_numbers(god: GodInBrief) -> str:
    return (
        f"needs {god.target}+; Conditions {d20_range(god.conditions)}; "
        f"Retribution {d20_range(god.retribution)}"
    )


def god_facts(god: GodInFull) -> list[Line]:
    """Example pleas come one to a row of their line's text."""
    pleas = {
        WORTHS["worthy"]: god.worthy,
        WORTHS["unworthy"]: god.unworthy,
        WORTHS["forbidden"]: god.forbidden,
    }
    facts = {
        "A call": god_numbers(god),
        "Serves": god.master,
        "Concerns": god.concerns,
        "Morals": god.morals,
        "Opposed to": listed(god.opponents),
        **{label: "\n".join(f"“{plea}”" for plea in asked or ()) for label, asked in pleas.items()},
    }
    return [Line(text, label=label) for label, text in facts.items() if text]


def counsel(view: GodView) -> Iterator[Line]:
    for fact in god_facts(view.god):
        yield Line(fact.text.replace("\n", " · "), label=fact.label)
    yield Line(" ".join(view.concord), "quiet", "The Concord")
