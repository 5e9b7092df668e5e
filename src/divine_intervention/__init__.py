"""Divine intervention points and prayers for tabletop games.

The names in `__all__` are the public API. Every module below this one is internal, and may change.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import (
        Campaign,
        Prayer,
        Refusal,
        Reply,
        dying_odds,
        god_odds,
        pray,
        prayer_odds,
        reroll_odds,
    )
else:
    # The command line imports this package too, and starts sooner without the API.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
