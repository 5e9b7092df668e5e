"""The prayers that a form offers to pick from."""

from ...rules.events import Prayed
from ...rules.state import State
from ...storage.store import Store
from ..seats import Seat
from .prayers import PrayerView, prayer


def prayers_made(store: Store, state: State, seat: Seat) -> list[PrayerView]:
    """Every one that stands, newest first. Only the GM's commands name a prayer."""
    if not seat.gm:
        return []
    events = (event for action in store.containing(Prayed) for event in action.events)
    return [prayer(state, event.prayer) for event in events if isinstance(event, Prayed)][::-1]
