"""The things that events carry and the state keeps. All are part of the file format."""

from typing import Literal

from msgspec import Struct

from .expression import Die

RollKind = Literal["attack", "save", "check", "damage", "dying", "death_save"]
Price = Literal["xp", "debt"]
Cost = Literal[Price, "none"]
Devotion = Literal["devout", "casual", "undevoted"]
Worth = Literal["worthy", "neutral", "unworthy", "forbidden"]
WORTH: dict[Worth, int] = {"worthy": 2, "neutral": 0, "unworthy": -2, "forbidden": 0}
Outcome = Literal["granted", "conditional", "unanswered", "retribution"]
Cause = Literal["condition", "retribution", "price", "vow"]
DebtKind = Literal["minor", "major", "curse", "quest", "penance"]
Settlement = Literal["fulfilled", "refused", "forgiven"]
DebtStatus = Literal["open", "countered", Settlement]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Who(Record, frozen=True):
    """A character as they were then called or, with no id, a monster."""

    name: str
    id: int = 0
    npc: bool = False
    hidden: bool = False


class Ids(Record, frozen=True):
    """The highest id given out, of each kind."""

    character: int = 0
    roll: int = 0
    prayer: int = 0
    debt: int = 0
    encounter: int = 0
    plea: int = 0


class Roll(Record, frozen=True):
    """A paper roll has no dice or total until it is rerolled, unless it was `described`."""

    id: int
    kind: RollKind
    expression: str
    roller: Who | None = None
    target: Who | None = None
    comment: str = ""
    dice: tuple[Die, ...] = ()
    total: int | None = None
    vs: int | None = None
    success: bool | None = None
    secret: bool = False
    paper: bool = False
    # Who has been answered on this roll, once for each point, and who has not.
    callers: tuple[Who, ...] = ()
    unheard: tuple[int, ...] = ()
    described: bool = False
    # The character who described it. A save that names no roller is taken for theirs.
    described_by: int = 0
    # Where another tool showed it, as MESSAGE:PLACE.
    source: str = ""
    # An attack straight after the same foe's high roll, which may be confirming a critical.
    follows_threat: bool = False
    # When it was entered, in seconds since 1970. Formats 1 and 2 did not say.
    time: int = 0

    @property
    def d20s(self) -> list[int]:
        """The places of the d20s among the dice."""
        if self.paper and not self.dice:
            return [0]
        return [place for place, die in enumerate(self.dice) if die.sides == 20]

    @property
    def natural(self) -> int | None:
        """The face of its one kept d20."""
        kept = [die.face for die in self.dice if die.sides == 20 and die.kept]
        return kept[0] if len(kept) == 1 else None

    @property
    def opens(self) -> bool:
        """Damage never counts as the last d20, nor does a roll without one."""
        return self.kind != "damage" and bool(self.d20s)


class Artifact(Record, frozen=True):
    """One that is lost has no `bearer`, and an amulet may have no `god`."""

    name: str
    god: str | None
    bearer: int | None
    spent: bool = False
    # One that was recorded only as a relic or an amulet has no point.
    lends_point: bool = True
    relic: bool = False
    amulet: bool = False


class Encounter(Record, frozen=True):
    id: int
    name: str = ""
    present: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()
    # NPCs and the absent who spent a point, and so forfeit a share of their own too.
    other_forfeits: tuple[int, ...] = ()


class Imported(Record, frozen=True):
    """What the files imported so far last said of a character."""

    name: str
    level: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None
    god: str | None = None
    piety: int | None = None
    favor: int | None = None
    temp_hp: int | None = None
    successes: int | None = None
    failures: int | None = None


class Plea(Record, frozen=True):
    id: int
    who: Who
    god: str
    text: str
    pledge: str = ""


class Prayer(Record, frozen=True):
    """A call and its answer. A forbidden call has no `first` die."""

    god: str
    outcome: Outcome
    worth: Worth
    modifiers: tuple[tuple[str, int], ...]
    target: int
    first: int | None
    second: int
    # The top of the Conditions or Retribution range that the second die was rolled against.
    within: int
    id: int | None = None
    who: Who | None = None
    plea: str = ""
    pledge: str = ""
    against: Who | None = None
    on_behalf: str = ""
    # The reason for the modifier called “other”.
    why: str = ""
    secret: bool = False
    # Before format 3, a pledge that was heard lapsed at the next d20.
    pledge_waits: bool = False

    @property
    def modifier(self) -> int:
        return sum(bonus for _, bonus in self.modifiers)

    @property
    def total(self) -> int | None:
        return None if self.first is None else self.first + self.modifier

    @property
    def aided(self) -> bool:
        return self.outcome in ("granted", "conditional")


class Debt(Record, frozen=True):
    """Its kind, text, due date and sparing are the GM's secret until it is revealed."""

    id: int
    who: Who
    god: str
    cause: Cause
    prayer: int | None
    since: str
    status: DebtStatus = "open"
    kind: DebtKind | None = None
    text: str = ""
    due: str = ""
    spared: bool = False
    revealed: bool = False
    # Whether the players do not even know of it, until it is revealed.
    secret: bool = False
    # The day that `due` was fixed to, and that day in words.
    due_day: int | None = None
    due_on: str = ""
    # The game's date when it was opened, which `evolve` fills in.
    began: str = ""
