"""Finding who or what a command names, though they have left play."""

from itertools import chain

from ...rules.events import Prayed
from ...rules.records import Prayer
from ...rules.refusals import Refusal
from ...rules.state import Character, State
from ..catalog.command import Context
from ..seats import Seat


def anyone(state: State, seat: Seat, typed: str) -> Character:
    """Someone whom the seat knows of, retired or not."""
    known = state if seat.gm else state.as_players_know_it()
    return known.named(typed) or known.character(typed)


def past_prayer(context: Context, id: int) -> Prayer:
    latest = (each.last_prayer for each in context.state.characters.values())
    events = (event for action in context.store.containing(Prayed) for event in action.events)
    for prayer in chain(latest, (event.prayer for event in events if isinstance(event, Prayed))):
        if prayer and prayer.id == id:
            return prayer
    raise Refusal("unknown_prayer", f"There is no prayer {id}.", "To find its number: divine log")
