"""How near death a character is, and the steps that brought them there."""

from typing import Literal

from msgspec import Struct

Health = Literal["well", "disabled", "dying", "last_chance", "stable", "dead"]


class Vitals(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`hp` is None when nobody tracks it."""

    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None
    state: Health = "well"
    successes: int = 0
    failures: int = 0
    # Untracked hp that were declared for a stabilisation are forgotten on recovery.
    while_down: bool = False

    @property
    def sinking(self) -> bool:
        return self.state in ("dying", "last_chance")

    @property
    def constitution(self) -> int:
        return self.con or 10


class _Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="step"):
    pass


class Harm(_Step, frozen=True, tag="harm"):
    """Damage, or a death effect if there is no amount.

    It hangs on `roll`, and is averted while that roll's result is not `when`.
    """

    amount: int | None
    otherwise: int = 0
    critical: bool = False
    roll: int | None = None
    when: bool = True
    averted: bool = False


class Healing(_Step, frozen=True, tag="healing"):
    amount: int


class FirstAid(_Step, frozen=True, tag="first_aid"):
    pass


class Stabilizing(_Step, frozen=True, tag="stabilizing"):
    pass


class DyingCheck(_Step, frozen=True, tag="dying_check"):
    """`roll` is set where the check is a d20, and so can be rerolled."""

    sides: int
    face: int
    roll: int | None = None


class Succumbing(_Step, frozen=True, tag="succumbing"):
    """A last chance running out."""


class Revival(_Step, frozen=True, tag="revival"):
    hp: int


class Declared(_Step, frozen=True, tag="declared"):
    """Said to be dying at this hp, by a table that keeps hp on paper."""

    hp: int


class Override(_Step, frozen=True, tag="override"):
    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None


Step = (
    Harm
    | Healing
    | FirstAid
    | Stabilizing
    | DyingCheck
    | Succumbing
    | Revival
    | Declared
    | Override
)


class Moment(Struct, frozen=True, forbid_unknown_fields=True):
    before: Vitals
    step: Step

    @property
    def roll(self) -> int | None:
        return self.step.roll if isinstance(self.step, Harm | DyingCheck) else None


Trail = tuple[Moment, ...]
"""The steps that a reroll could still change, and all those since."""


def latest_harm(trail: Trail) -> int | None:
    places = reversed(range(len(trail)))
    return next((place for place in places if isinstance(trail[place].step, Harm)), None)
