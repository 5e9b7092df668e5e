"""The one list of what a seat can do now. The page, Discord and the terminal only draw it."""

from typing import get_args

from ...text.audience import Audience
from . import fight, prayers, rulings
from .situation import Kind, Situation
from .spends import Spends

__all__ = ["Situation", "situations"]

_URGENCY = get_args(Kind)


def situations(audience: Audience) -> list[Situation]:
    """The most urgent first."""
    found = [*fight.situations(audience, Spends(audience)), *prayers.pleas(audience)]
    found += rulings.undecided(audience)
    if audience.gm:
        found += rulings.situations(audience)
        found += prayers.for_gm(audience.state)
    return sorted(found, key=lambda situation: _URGENCY.index(situation.kind))
