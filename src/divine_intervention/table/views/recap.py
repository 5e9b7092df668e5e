"""“Since last time”: a few lines for a seat that comes back after a day or more."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime, timedelta

from ...rules.events import Asked, Prayed
from ...rules.state import State
from ...storage.store import Store
from ..seats import Seat
from ..text import phrases
from ..text.audience import Audience
from ..text.line import Line, Tone, count
from . import history, prayers
from .base import View

_AWAY = timedelta(days=1)
# Whoever arrives late still gets it, though the others have begun.
_ONE_NIGHT = timedelta(hours=6)
_MOST = 3


class Recap(View, frozen=True):
    """`last_played` is the time of the latest action before the break."""

    last_played: str
    lines: list[Line]


def recap(store: Store, state: State, seat: Seat, now: datetime) -> Recap | None:
    """None if the table has not been away, or has nothing to remember."""
    last_played = _before_a_break(store, state, seat, now)
    if last_played is None:
        return None
    lines = [*_calls(store, Audience(state, seat), last_played), *_owed(state, seat)]
    return Recap(last_played.isoformat(), lines) if lines else None


def _before_a_break(store: Store, state: State, seat: Seat, now: datetime) -> datetime | None:
    later = now
    for entry in history.played(store.newest_first(), state, seat):
        time = datetime.fromisoformat(entry.time)
        if later - time >= _AWAY:
            return time
        if now - time > _ONE_NIGHT:
            return None
        later = time
    return None


def _calls(store: Store, audience: Audience, until: datetime) -> deque[Line]:
    """The latest points spent and prayers made, oldest first."""
    lines: deque[Line] = deque(maxlen=_MOST)
    for action in store.containing(Asked, Prayed):
        time = datetime.fromisoformat(action.time)
        if time > until:
            continue
        for event in action.events:
            if text := _call(event, audience):
                lines.append(Line(text, label=f"{time.day} {time:%B %Y}"))
    return lines


def _call(event: object, audience: Audience) -> str:
    match event:
        case Asked(who, answered=True, patient=patient) if audience.knows(who):
            bought = f"to stabilise {audience.name(patient)}" if patient else "on a reroll"
            return f"{who.name} spent a point {bought}."
        case Prayed(prayer) if prayer.who and audience.sees_prayer(prayer):
            answer = phrases.outcome(prayer.outcome, prayer.god)
            aid = audience.state.aids.get(prayer.id or 0)
            if aid and aid.countered_by:
                answer = "another god undid the help."
            return f"{prayer.who.name} prayed to {prayer.god}: {answer}"
    return ""


def _owed(state: State, seat: Seat) -> Iterator[Line]:
    """What falls due next comes first."""
    owing = prayers.nearest_first(prayers.known_debts(state, seat))
    for debt in owing[:_MOST]:
        tone: Tone = "bad" if debt.fallen_due else "plain"
        yield Line(debt.sentence, tone, debt.deadline.capitalize() or "Owed")
    if more := len(owing[_MOST:]):
        yield Line(f"And {count(more, 'more debt')}.", "quiet")
