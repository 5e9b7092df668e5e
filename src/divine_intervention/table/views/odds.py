"""Exact chances, as fractions in lowest terms."""

from collections.abc import Sequence

from ...rules.prayers.call import Call
from ...rules.records import Outcome
from .base import View


class PrayerOdds(View, frozen=True):
    name: str
    piety: int
    modifiers: dict[str, int]
    granted: str
    conditional: str
    unanswered: str
    retribution: str
    aid: str
    # The caller's relics of this god, and their amulets.
    relics: Sequence[str] = ()
    # Those whom this god serves, nearest first. A caller's piety may be theirs.
    masters: Sequence[str] = ()

    @property
    def outcomes(self) -> dict[Outcome, str]:
        return {
            "granted": self.granted,
            "conditional": self.conditional,
            "unanswered": self.unanswered,
            "retribution": self.retribution,
        }


def prayer(call: Call) -> PrayerOdds:
    from ...rules import odds

    chances = odds.prayer(call)
    return PrayerOdds(
        name=call.god.name,
        piety=call.bonuses.get("piety", 0),
        modifiers=dict(call.modifiers),
        granted=str(chances["granted"]),
        conditional=str(chances["conditional"]),
        unanswered=str(chances["unanswered"]),
        retribution=str(chances["retribution"]),
        aid=str(chances["granted"] + chances["conditional"]),
    )


class RankedGods(View, frozen=True):
    gods: list[PrayerOdds]


class RerollOdds(View, frozen=True):
    success: str

    @property
    def labelled(self) -> dict[str, str]:
        return {"Ends in success": self.success}


class DyingOdds(View, frozen=True):
    unaided: str
    last_moment: str
    every_round: str

    @property
    def labelled(self) -> dict[str, str]:
        return {
            "Survives unaided": self.unaided,
            "Asking at the last moment": self.last_moment,
            "Asking every round": self.every_round,
        }
