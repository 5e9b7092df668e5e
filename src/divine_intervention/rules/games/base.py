"""What a host game decides. The defaults are those that 3.5 and Pathfinder share."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ..records import RollKind
from ..structs import replace
from ..vitals import Vitals


class Tally(NamedTuple):
    """How many dying checks must succeed to recover, and fail to die. 0 is for one not counted."""

    successes: int
    failures: int


class Game(ABC):
    name: str
    title: str
    check_die: int
    check_kind: RollKind = "dying"
    first_dying_hp = -1
    # Where the dying count their checks, and do not lose hp.
    tally: Tally | None = None
    # Whether the table has hp and levels to show.
    hosts = True
    # Otherwise a natural 20 is a critical by itself.
    confirms_criticals = True
    # The least damage in one blow that calls for a save, and the save.
    massive_damage: tuple[int, str] | None = None

    @property
    def only_dying_hp(self) -> int | None:
        """The hp of everyone who is dying, where they all have the same or none are kept."""
        return self.first_dying_hp if self.tally or not self.hosts else None

    @abstractmethod
    def death_hp(self, vitals: Vitals) -> int:
        """The hp of the dead."""

    @abstractmethod
    def check(self, vitals: Vitals, face: int) -> Vitals:
        """One dying check. A check that would kill gives `last_chance`."""

    def check_modifier(self, vitals: Vitals) -> int:
        return 0

    def check_target(self, vitals: Vitals) -> int:
        """What a d20 dying check must reach."""
        return 10

    def succeeds(self, kind: RollKind, natural: int | None, total: int, vs: int) -> bool:
        if kind in ("attack", "save") and natural in (1, 20):
            return natural == 20
        return total >= vs

    def at(self, vitals: Vitals, hp: int) -> Vitals:
        """A character who has just arrived at these hp."""
        if hp <= self.death_hp(vitals):
            return replace(vitals, hp=hp, state="dead")
        if hp == 0:
            return replace(vitals, hp=hp, state="disabled")
        return replace(vitals, hp=hp, state="well" if hp > 0 else "dying")

    def hurt(self, vitals: Vitals, hp: int, amount: int, critical: bool) -> Vitals:
        return self.at(vitals, hp - amount)

    def slip(self, vitals: Vitals) -> Vitals:
        """Lose 1 hp to a failed dying check, unless it is the last."""
        lower = self.at(vitals, (vitals.hp or 0) - 1)
        return replace(vitals, state="last_chance") if lower.state == "dead" else lower
