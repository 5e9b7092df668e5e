"""What goes in the chronicle: the campaign's dealings with the gods, told as a story."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from ...rules import events as e
from ...rules.names import listed
from ...rules.state import State
from ...storage.store import Store
from ..seats import Seat
from ..text.line import Line, count, head
from ..text.narration import date_of, narrate
from . import standing
from .party import CharacterView, character
from .prayers import DebtView, known_debts, nearest_first

# Play that runs past midnight belongs to the night on which it began.
_DAWN = timedelta(hours=6)
_HEALTH = e.VitalsChanged | e.TrailRevised | e.Judged | e.Amended | e.Undecided | e.Decided
_DIVINE = (
    *(e.Joined, e.Renamed, e.Retired, e.GodSet, e.PointsSet, e.PointGranted, e.ArtifactGiven),
    *(e.Asked, e.Rerolled, e.PointSpent, e.Noted),
    *(e.Prayed, e.PledgeSetAside, e.DebtOpened, e.DebtWritten, e.DebtSettled, e.Countered),
)


class Passage(Struct, frozen=True):
    """One action. `date` is the game's, where it differs from that of the passage before."""

    night: date
    date: str | None
    prayer: bool
    lines: list[Line]


class Chronicle(Struct, frozen=True):
    campaign: str
    version: str
    nights: Iterator[tuple[str, Iterator[Passage]]]
    party: list[list[Line]]
    debts: list[DebtView]


def chronicle(store: Store, state: State, seat: Seat) -> Chronicle:
    """`nights` reads the file for itself, as far as the present, while the page is written."""
    passages = _passages(store.path, store.head(), state, seat)
    pasts = standing.Pasts(store.containing(*standing.EVENTS), state, seat)
    return Chronicle(
        campaign=store.path.stem,
        version="The GM’s copy, with its secrets." if seat.gm else "As the players know it.",
        nights=(
            (f"{night:%A} {night.day} {night:%B %Y}", played)
            for night, played in groupby(passages, key=lambda passage: passage.night)
        ),
        party=[
            list(
                _at_the_end(character(state, member, seat), pasts.of(member), state.options.points)
            )
            for member in state.roster
            if seat.sees_sheet(member)
        ],
        debts=nearest_first(known_debts(state, seat)),
    )


def _passages(path: Path, head: int, state: State, seat: Seat) -> Iterator[Passage]:
    told = None
    with closing(Store(path)) as store, store.reading():
        for action, undone in store.oldest_first():
            if undone or action.seq > head:
                continue
            if lines := narrate(_divine(action.events), seat, state=state):
                night = (datetime.fromisoformat(action.time) - _DAWN).date()
                day = date_of(action.events)
                prayer = any(isinstance(event, e.Prayed) for event in action.events)
                yield Passage(night, None if (night, day) == told else day, prayer, lines)
                told = night, day


def _divine(events: tuple[e.Event, ...]) -> list[e.Event]:
    """Points, forfeits, prayers and debts. Harm is told only where a point has touched it."""
    asked = any(
        isinstance(event, e.Asked) or (isinstance(event, e.Judged) and event.roll.callers)
        for event in events
    )
    asked = asked or any(isinstance(event, e.Decided) for event in events)
    paid = any(isinstance(event, e.XpAwarded) for event in events)
    return [
        event
        for event in events
        if isinstance(event, _DIVINE)
        or (isinstance(event, _HEALTH) and asked)
        or (isinstance(event, e.PietySet) and event.reason)
        or (isinstance(event, e.LevelSet) and event.earned)
        or (isinstance(event, e.LevelCorrected) and event.points)
        or (isinstance(event, e.EncounterEnded) and event.forfeits and not paid)
        or (isinstance(event, e.XpAwarded) and event.withheld)
    ]


def _at_the_end(sheet: CharacterView, past: standing.StandingView, points: bool) -> Iterator[Line]:
    facts = list(sheet.facts)
    if points:
        facts.append(count(sheet.points or 0, "point"))
    if sheet.condition:
        facts.append(sheet.condition)
    yield head(f"{sheet.name}: {', '.join(facts)}" if facts else sheet.name)
    for dealings in past.gods:
        yield Line("; ".join(_with_god(dealings)), label=dealings.god)


def _with_god(past: standing.WithGod) -> Iterator[str]:
    if past.worshipped:
        yield "their god"
    yield f"piety +{past.piety}" if past.piety else "no piety"
    if past.prayers:
        verdicts = Counter(made.prayer.verdict for made in past.prayers)
        ended = ", ".join(f"{times} {verdict}" for verdict, times in verdicts.items())
        yield f"{count(len(past.prayers), 'prayer')} ({ended})"
    if past.debts:
        statuses = Counter(debt.status for debt in past.debts)
        yield ", ".join(f"{count(times, 'debt')} {status}" for status, times in statuses.items())
    if past.relics:
        yield f"carries {listed(past.relics)}"
