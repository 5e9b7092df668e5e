"""D&D, fifth edition."""

from ..records import RollKind
from ..structs import replace
from ..vitals import Health, Vitals
from .base import Game, Tally


class Fifth(Game):
    name = "5e"
    title = "D&D 5e"
    check_die = 20
    check_kind = "death_save"
    first_dying_hp = 0
    tally = Tally(successes=3, failures=3)
    confirms_criticals = False

    def death_hp(self, vitals: Vitals) -> int:
        return 0

    def succeeds(self, kind: RollKind, natural: int | None, total: int, vs: int) -> bool:
        return super().succeeds(kind, natural if kind == "attack" else None, total, vs)

    def at(self, vitals: Vitals, hp: int) -> Vitals:
        fresh = replace(vitals, hp=max(hp, 0), successes=0, failures=0)
        return replace(fresh, state="well" if hp > 0 else "dying")

    def hurt(self, vitals: Vitals, hp: int, amount: int, critical: bool) -> Vitals:
        if vitals.max_hp is not None and amount - hp >= vitals.max_hp:
            return replace(vitals, hp=0, state="dead")
        if hp > 0:
            return self.at(vitals, hp - amount)
        failures = min(vitals.failures + (2 if critical else 1), 3)
        return replace(vitals, failures=failures, state="dead" if failures == 3 else "dying")

    def check(self, vitals: Vitals, face: int) -> Vitals:
        if face == 20:
            return self.at(vitals, 1)
        if face < self.check_target(vitals):
            failures = min(vitals.failures + (2 if face == 1 else 1), 3)
            state: Health = "last_chance" if failures == 3 else "dying"
            return replace(vitals, failures=failures, state=state)
        if vitals.successes == 2:
            return replace(vitals, state="stable", successes=0, failures=0)
        return replace(vitals, successes=vitals.successes + 1)
