"""Applying an event to the state.

Events hold what was decided. The little that is worked out here instead is in `frozen`.
"""

from typing import assert_never

from .. import events as e
from ..state import State
from . import fight, party, prayers
from .changes import with_ids

# Of checkpoints. Raise the number whenever this package changes. A test holds the rest to State.
VERSION = "5-dfd110f6"


def evolve(state: State, event: e.Event) -> State:
    if isinstance(event, e.FightEvent):
        return fight.evolve(state, event)
    if isinstance(event, e.FacesTyped | e.Dated):
        return state
    if isinstance(event, e.PartyEvent):
        return party.evolve(state, event)
    if isinstance(event, e.PrayerEvent):
        return prayers.evolve(state, event)
    if isinstance(event, e.Undone):
        return with_ids(state, event.ids)
    assert_never(event)
