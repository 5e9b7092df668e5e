"""Divine intervention points and prayers for tabletop games.

The names in `__all__` are the public API. Every module below this one is internal, and may change.
"""

from .api import Campaign, Prayer, Reply, dying_odds, god_odds, pray, prayer_odds, reroll_odds
from .rules.refusals import Refusal

__all__ = [
    "Campaign",
    "Prayer",
    "Refusal",
    "Reply",
    "dying_odds",
    "god_odds",
    "pray",
    "prayer_odds",
    "reroll_odds",
]
