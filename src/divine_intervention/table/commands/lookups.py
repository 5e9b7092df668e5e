"""Finding who or what a command names, though they have left play."""

from ...rules.events import GodRenamed, Prayed
from ...rules.names import same
from ...rules.records import Prayer
from ...rules.refusals import Refusal
from ...rules.state import Character, State
from ...rules.structs import replace
from ..catalog.command import Context
from ..seats import Seat


def anyone(state: State, seat: Seat, typed: str) -> Character:
    """Someone whom the seat knows of, retired or not."""
    known = state if seat.gm else state.as_players_know_it()
    return known.named(typed) or known.character(typed)


def past_prayer(context: Context, id: int) -> Prayer:
    """With its god as now called. If it is someone's latest, the log need not be read."""
    for character in context.state.characters.values():
        if character.last_prayer and character.last_prayer.id == id:
            return character.last_prayer
    found = None
    for action in context.store.containing(Prayed, GodRenamed):
        for event in action.events:
            if isinstance(event, Prayed) and event.prayer.id == id:
                found = event.prayer
            elif found and isinstance(event, GodRenamed) and same(found.god, event.old):
                found = replace(found, god=event.new)
    if found:
        return found
    raise Refusal("unknown_prayer", f"There is no prayer {id}.", "To find its number: divine log")
