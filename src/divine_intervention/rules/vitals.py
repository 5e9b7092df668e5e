"""How near death a character is, and the steps that brought them there."""

from typing import Literal

from msgspec import Struct

Health = Literal["well", "disabled", "dying", "last_chance", "stable", "dead"]
# Why the GM must say how much: a save now succeeds or fails, or a hit is now plain or critical.
Doubt = Literal["saved", "failed", "plain", "critical"]
# As a stated Constitution: none at all, as undead and constructs have.
NO_CON = 0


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
    temp_hp: int = 0
    # Known to have no Constitution, where `con` is otherwise only unknown.
    lifeless: bool = False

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
    # Whether anyone gave `otherwise`, and the amount first entered if it has been amended.
    told: bool = False
    entered: int | None = None
    # A save that they had passed. The harm hangs on it once its amount for a failure is known.
    passed: int | None = None
    # Where a natural 20 is a critical: whether it was one, whether the hit has since become or
    # ceased to be one, and the amount in that case.
    natural: bool = False
    regraded: bool = False
    regrade: int | None = None
    question: Doubt | None = None
    # How often its roll had been rerolled when it was dealt. Only a later reroll needs a verdict.
    earlier_rerolls: int = 0
    # The GM said that no open roll caused it.
    loose: bool = False

    @property
    def waits_on(self) -> int | None:
        """The roll whose result could change it."""
        return self.roll or self.passed

    @property
    def dealt(self) -> int | None:
        """The amount for its roll's present result."""
        if self.averted:
            return self.otherwise
        return self.regrade if self.regraded and self.regrade is not None else self.amount

    @property
    def first_entered(self) -> int | None:
        return self.amount if self.entered is None else self.entered

    @property
    def is_critical(self) -> bool:
        """`critical` is only what the GM said."""
        return not self.averted and (self.critical or self.natural) != self.regraded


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


class Forgetting(_Step, frozen=True, tag="forgetting"):
    """Hp that were declared go back to being kept on paper."""


class Override(_Step, frozen=True, tag="override"):
    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None
    temp_hp: int | None = None
    successes: int | None = None
    failures: int | None = None


Step = (
    Harm
    | Healing
    | FirstAid
    | Stabilizing
    | DyingCheck
    | Succumbing
    | Revival
    | Declared
    | Forgetting
    | Override
)


class Moment(Struct, frozen=True, forbid_unknown_fields=True):
    before: Vitals
    step: Step

    @property
    def roll(self) -> int | None:
        return self.step.roll if isinstance(self.step, Harm | DyingCheck) else None

    @property
    def waits_on(self) -> int | None:
        """The roll whose result could change this step."""
        return self.step.waits_on if isinstance(self.step, Harm) else self.roll

    @property
    def in_question(self) -> bool:
        return isinstance(self.step, Harm) and self.step.question is not None


Trail = tuple[Moment, ...]
"""The steps that a reroll could still change, and all those since."""


def latest_harm(trail: Trail) -> int | None:
    places = reversed(range(len(trail)))
    return next((place for place in places if isinstance(trail[place].step, Harm)), None)
