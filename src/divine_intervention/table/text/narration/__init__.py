"""An action's events as sentences, built from what the seat may see."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ....rules import events as e
from ....rules.state import State
from ....rules.structs import replace
from ....rules.vitals import DyingCheck, Succumbing
from ...seats import Seat
from ..audience import Audience
from ..line import Line, head
from . import fight, harm, party, prayers, retracted


def narrate(
    events: Sequence[e.Event], seat: Seat, undone: bool = False, *, state: State
) -> list[Line]:
    """Empty if the whole action is the GM's secret. `state` is the campaign as it now stands."""
    audience = Audience(state, seat)
    withheld = undone and not seat.gm
    if withheld:
        events = [retracted.without_words(event) for event in events]
    if events and isinstance(events[0], e.Begun):
        # A table need not read of what it chose to go without.
        events = events[:1]
    lines: list[Line] = []
    # The end of an encounter is the news, though what it does to the fallen is recorded first.
    for event in sorted(_merged(events), key=lambda event: not isinstance(event, e.EncounterEnded)):
        if isinstance(event, e.FacesTyped) and not lines:
            continue
        told = list(_tell(event, events, audience, undone))
        lines += retracted.told(event, events, told, state) if withheld else told
    if not lines and seat.gm and any(isinstance(event, e.SheetRead) for event in events):
        return [head("The party’s file is read, and changes nothing here.")]
    if lines and lines[0].tone not in ("head", "story"):
        lines[0] = Line(str(lines[0]), "head")
    return lines


def _tell(
    event: e.Event, action: Sequence[e.Event], audience: Audience, undone: bool
) -> Iterator[Line]:
    if isinstance(event, e.HarmEvent):
        yield from harm.tell(event, audience, action)
    elif isinstance(event, e.FightEvent):
        yield from fight.tell(event, audience)
    elif isinstance(event, e.PartyEvent):
        yield from party.tell(event, audience, asked_for=event is action[0])
    elif isinstance(event, e.PrayerEvent):
        yield from prayers.tell(event, audience, undone)
    elif isinstance(event, e.FacesTyped):
        if audience.gm or not any(_has_secret_dice(other, audience) for other in action):
            yield Line(f"Typed faces: {_typed(event.faces)}", "quiet")
    elif not isinstance(event, e.Undone | e.Dated):
        assert_never(event)


def date_of(events: Sequence[e.Event]) -> str | None:
    """The game's date on which an action was taken."""
    return next((event.text for event in events if isinstance(event, e.Dated)), None)


def _merged(events: Sequence[e.Event]) -> Iterator[e.Event]:
    """A last chance that ends in the action that began it is told as a plain death."""
    ended = {
        event.who.id: event.after
        for event in events
        if isinstance(event, e.VitalsChanged) and isinstance(event.step, Succumbing)
    }
    told = set()
    for event in events:
        if isinstance(event, e.VitalsChanged | e.TrailRevised) and event.who.id in ended:
            if event.who.id in told:
                continue
            by_check = isinstance(event, e.TrailRevised) or isinstance(event.step, DyingCheck)
            if by_check and event.after.state == "last_chance":
                told.add(event.who.id)
                event = replace(event, after=ended[event.who.id])
        yield event


def _has_secret_dice(event: e.Event, audience: Audience) -> bool:
    if isinstance(event, e.Rolled | e.Rerolled):
        return not audience.sees_roll(event.roll)
    if isinstance(event, e.VitalsChanged):
        return event.who.npc and not isinstance(event.step, Succumbing)
    return isinstance(event, e.Joined) and event.who.npc


def _typed(faces: tuple[int, ...]) -> str:
    shown = ", ".join(map(str, faces[:20]))
    return f"{shown}…" if len(faces) > 20 else shown
