"""The log as a seat may read it."""

from collections.abc import Iterable, Iterator

from ...rules.events import Prayed, Rerolled, Rolled
from ...rules.state import State
from ...storage.action import Action
from ..seats import Seat
from ..text.audience import Audience
from ..text.line import Line
from ..text.narration import date_of, narrate
from . import prayers
from .base import View

_SETTING_UP = ("new", "set", "add", "edit", "import", "retire", "god", "pantheon")


class Entry(View, frozen=True):
    action: int | None
    time: str
    by: str
    command: str
    undone: bool
    lines: list[Line]
    prayer: prayers.PrayerView | None
    # The game's date, if the campaign had one.
    date: str | None = None
    # The number of the roll that it threw again.
    rerolled: int | None = None


class LogView(View, frozen=True):
    log: list[Entry]


def entries(actions: Iterable[tuple[Action, bool]], state: State, seat: Seat) -> Iterator[Entry]:
    """An action that is all secret leaves no entry, and no gap: only the GM gets their numbers."""
    audience = Audience(state, seat)
    for action, undone in actions:
        if lines := narrate(action.events, seat, undone, state=state):
            prayed = (
                prayers.prayer(state, event.prayer)
                for event in action.events
                if isinstance(event, Prayed) and audience.sees_prayer(event.prayer)
            )
            rerolls = (event.roll.id for event in action.events if isinstance(event, Rerolled))
            yield Entry(
                action=action.seq if seat.gm else None,
                time=action.time,
                by=_by(action, state),
                command=_command(action, audience),
                undone=undone,
                lines=lines,
                prayer=next(prayed, None) if seat.gm or not undone else None,
                date=date_of(action.events),
                rerolled=next(rerolls, None),
            )


def played(actions: Iterable[tuple[Action, bool]], state: State, seat: Seat) -> Iterator[Entry]:
    """The log that the table sees, which leaves out setting it up."""
    return entries((pair for pair in actions if pair[0].command not in _SETTING_UP), state, seat)


def _by(action: Action, state: State) -> str:
    if not action.seat:
        return "GM"
    player = state.characters.get(action.seat)
    return player.name if player else "a player"


def _command(action: Action, audience: Audience) -> str:
    """An NPC's dying check is one more secret roll."""
    secret = any(
        isinstance(event, Rolled) and not audience.sees_roll(event.roll) for event in action.events
    )
    return "roll" if secret and action.command == "bleed" else action.command
