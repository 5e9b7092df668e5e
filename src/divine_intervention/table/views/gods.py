"""The gods."""

from msgspec import convert
from msgspec.structs import asdict

from ...rules.gods import God
from ...rules.prayers.call import Call
from ...rules.prayers.pantheon import Pantheon
from ...rules.structs import replace
from ..seats import Seat
from .base import View
from .odds import PrayerOdds, prayer


class GodInBrief(View, frozen=True):
    name: str
    title: str
    master: str | None
    target: int
    conditions: int
    retribution: int
    concerns: str
    opponents: list[str]


class GodInFull(GodInBrief, frozen=True):
    """The example pleas and the ideas are the GM's."""

    morals: str
    worthy: list[str] | None = None
    unworthy: list[str] | None = None
    forbidden: list[str] | None = None
    ideas: dict[str, list[str]] | None = None


class PantheonView(View, frozen=True):
    gods: list[GodInBrief]


def pantheon(gods: Pantheon) -> PantheonView:
    return PantheonView([in_brief(god) for god in gods.in_order()])


class RatedGod(View, frozen=True):
    """`rank` counts the masters above them, and `odds` are of a call with no modifiers."""

    god: GodInBrief
    rank: int
    odds: PrayerOdds


def rated(gods: Pantheon) -> list[RatedGod]:
    return [
        RatedGod(in_brief(god), len(gods.lineage(god)) - 1, prayer(Call(god)))
        for god in gods.in_order()
    ]


class GodView(View, frozen=True):
    god: GodInFull
    concord: list[str]


def in_brief(god: God) -> GodInBrief:
    return convert(god, GodInBrief, from_attributes=True)


def in_full(god: God, seat: Seat) -> GodInFull:
    known = GodInFull(**asdict(in_brief(god)), morals=god.morals)
    if not seat.gm:
        return known
    return replace(
        known,
        worthy=list(god.worthy),
        unworthy=list(god.unworthy),
        forbidden=list(god.forbidden),
        ideas={kind: list(ideas) for kind, ideas in asdict(god.ideas).items()},
    )
