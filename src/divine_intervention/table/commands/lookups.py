"""Finding who or what a command names, though they have left play."""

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
    """Most often it is someone's latest, and then the log need not be read."""
    for character in context.state.characters.values():
        if character.last_prayer and character.last_prayer.id == id:
            return character.last_prayer
    for action in context.store.containing(Prayed):
        for event in action.events:
            if isinstance(event, Prayed) and event.prayer.id == id:
                return event.prayer
    raise Refusal("unknown_prayer", f"There is no prayer {id}.", "To find its number: divine log")
