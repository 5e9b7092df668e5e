"""Pathfinder, first edition."""

from ..records import RollKind
from ..structs import replace
from ..vitals import Vitals
from .base import Game


class Pathfinder(Game):
    name = "pf1"
    title = "Pathfinder"
    check_die = 20

    def death_hp(self, vitals: Vitals) -> int:
        return 0 if vitals.lifeless else -vitals.constitution

    def check_modifier(self, vitals: Vitals) -> int:
        return (vitals.constitution - 10) // 2 + (vitals.hp or 0)

    def succeeds(self, kind: RollKind, natural: int | None, total: int, vs: int) -> bool:
        return (kind == "dying" and natural == 20) or super().succeeds(kind, natural, total, vs)

    def check(self, vitals: Vitals, face: int) -> Vitals:
        total = face + self.check_modifier(vitals)
        if self.succeeds("dying", face, total, self.check_target(vitals)):
            return replace(vitals, state="stable")
        return self.slip(vitals)
