"""What can happen. Events hold faces and results, so history never depends on today's rules.

Tags and field names are the file format: add to them, and never change or remove one.
"""

from typing import Literal

from msgspec import Struct

from .calendars.calendar import Calendar
from .expression import Die
from .gods import God, Pronoun
from .records import (
    Artifact,
    Cost,
    Debt,
    Devotion,
    Encounter,
    Ids,
    Imported,
    Plea,
    Prayer,
    Roll,
    Who,
)
from .vitals import Step, Trail, Vitals


class _Event(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="event"
):
    pass


class Begun(_Event, frozen=True, tag="begun"):
    game: str


class OptionSet(_Event, frozen=True, tag="option_set"):
    option: Literal[
        "points", "prayers", "allies", "stack_relics", "typed_dice", "gain", "xp", "cost"
    ]
    value: bool | Literal["since-joining", "even-levels", Cost]


class GameSet(_Event, frozen=True, tag="game_set"):
    game: str


class DateSet(_Event, frozen=True, tag="date_set"):
    """A new `calendar` counts days afresh, so fixed deadlines `shift` to stay as far away."""

    day: int
    text: str
    days: int | None = None
    calendar: Calendar | None = None
    shift: int = 0
    fallen_due: tuple[int, ...] = ()


class Dated(_Event, frozen=True, tag="dated"):
    """The game's date, on every action once there is one."""

    text: str


class FacesTyped(_Event, frozen=True, tag="faces_typed"):
    faces: tuple[int, ...]


class Undone(_Event, frozen=True, tag="undone"):
    """Carries the ids given out so far, which the retracted action must not take with it."""

    ids: Ids


class Joined(_Event, frozen=True, tag="joined"):
    who: Who
    level: int | None
    points: int
    vitals: Vitals
    god: str | None = None
    devotion: Devotion | None = None


class Renamed(_Event, frozen=True, tag="renamed"):
    who: Who
    name: str


class Retired(_Event, frozen=True, tag="retired"):
    who: Who
    back: bool = False


class LevelSet(_Event, frozen=True, tag="level_set"):
    who: Who
    level: int
    earned: int = 0


class LevelCorrected(_Event, frozen=True, tag="level_corrected"):
    """Replaces the last level given. `points` is what that adds or takes away."""

    who: Who
    level: int
    points: int = 0


class HiddenSet(_Event, frozen=True, tag="hidden_set"):
    who: Who
    hidden: bool


class SheetRead(_Event, frozen=True, tag="sheet_read"):
    who: Who
    sheet: Imported


class GodSet(_Event, frozen=True, tag="god_set"):
    who: Who
    god: str | None
    reason: str = ""
    former: str | None = None


class PietySet(_Event, frozen=True, tag="piety_set"):
    who: Who
    god: str
    piety: int
    reason: str = ""


class FavorSet(_Event, frozen=True, tag="favor_set"):
    who: Who
    favor: int | None
    reason: str = ""


class PointsSet(_Event, frozen=True, tag="points_set"):
    who: Who
    points: int


class XpSet(_Event, frozen=True, tag="xp_set"):
    who: Who
    xp: int


class PointGranted(_Event, frozen=True, tag="point_granted"):
    who: Who
    reason: str = ""


class ArtifactGiven(_Event, frozen=True, tag="artifact_given"):
    """`who` bears it now or, if nobody does, bore it last."""

    who: Who | None
    artifact: Artifact
    usable: bool


class Rolled(_Event, frozen=True, tag="rolled"):
    roll: Roll
    together: bool = False
    # The place and first face of each die that `ro` threw once more.
    replaced: tuple[tuple[int, int], ...] = ()
    # It is the bare total of a d20 on paper, so the open rolls are no longer the last.
    closes: bool = False


class Judged(_Event, frozen=True, tag="judged"):
    roll: Roll


class VitalsChanged(_Event, frozen=True, tag="vitals_changed"):
    who: Who
    step: Step
    before: Vitals
    after: Vitals
    expression: str = ""
    dice: tuple[Die, ...] = ()
    comment: str = ""


class Amended(_Event, frozen=True, tag="amended"):
    """The trail's revision follows. `old` is None for a death effect."""

    who: Who
    old: int | None
    amount: int
    expression: str = ""
    dice: tuple[Die, ...] = ()
    comment: str = ""


class AreaDealt(_Event, frozen=True, tag="area_dealt"):
    """Each character's harm follows. `monsters` have only their saves, and what they take."""

    amount: int
    otherwise: int
    expression: str = ""
    dice: tuple[Die, ...] = ()
    comment: str = ""
    monsters: tuple[tuple[Roll, int], ...] = ()


class TrailRevised(_Event, frozen=True, tag="trail_revised"):
    """Harm or a dying check was changed after the fact, and all since was played again."""

    who: Who
    trail: Trail
    before: Vitals
    after: Vitals


class Undecided(_Event, frozen=True, tag="undecided"):
    """The action leaves their health waiting for the GM. `rolls` are those in question."""

    who: Who
    awaits: Literal["verdict", "amount"]
    rolls: tuple[Roll, ...]


class Decided(_Event, frozen=True, tag="decided"):
    """The action has answered the last question about their health."""

    who: Who
    vitals: Vitals


class Asked(_Event, frozen=True, tag="asked"):
    """A request for a reroll of `roll`, or to stabilise `patient`."""

    who: Who
    answered: bool
    god: str | None = None
    roll: int | None = None
    patient: Who | None = None
    favor: int | None = None
    favor_die: int | None = None
    favor_typed: bool = False
    bluff: int | None = None
    pronoun: Pronoun | None = None
    why: str = ""


class PointSpent(_Event, frozen=True, tag="point_spent"):
    who: Who
    left: int
    artifact: str | None = None
    cost: Cost = "xp"


class Rerolled(_Event, frozen=True, tag="rerolled"):
    """`place` is that of the die among the roll's dice. A paper roll's `old` face is unknown."""

    roll: Roll
    place: int
    old: int | None

    def __post_init__(self) -> None:
        if not 0 <= self.place < len(self.roll.dice):
            raise ValueError("the roll has no such die")


class EncounterEnded(_Event, frozen=True, tag="encounter_ended"):
    encounter: Encounter
    forfeits: tuple[Who, ...] = ()
    awaits_pay: bool = True


class XpAwarded(_Event, frozen=True, tag="xp_awarded"):
    encounter: int
    name: str
    share: int
    paid: tuple[Who, ...]
    withheld: tuple[Who, ...]
    # By id, for those whose XP is not `share`.
    own: tuple[tuple[int, int], ...] = ()

    def share_of(self, who: Who) -> int:
        return dict(self.own).get(who.id, self.share)


class Pleaded(_Event, frozen=True, tag="pleaded"):
    plea: Plea


class PleaDismissed(_Event, frozen=True, tag="plea_dismissed"):
    plea: Plea
    withdrawn: bool = False


class Prayed(_Event, frozen=True, tag="prayed"):
    prayer: Prayer
    plea: int | None = None


class PledgeSetAside(_Event, frozen=True, tag="pledge_set_aside"):
    prayer: Prayer


class DebtOpened(_Event, frozen=True, tag="debt_opened"):
    debt: Debt


class DebtWritten(_Event, frozen=True, tag="debt_written"):
    debt: Debt


class DebtSettled(_Event, frozen=True, tag="debt_settled"):
    debt: Debt


class Countered(_Event, frozen=True, tag="countered"):
    prayer: int
    who: Who
    god: str
    by: str
    secret: bool = False


class Noted(_Event, frozen=True, tag="noted"):
    text: str
    prayer: int | None = None
    secret: bool = False
    # Who made that prayer.
    who: Who | None = None


class PantheonSet(_Event, frozen=True, tag="pantheon_set"):
    gods: tuple[God, ...]
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


class GodRenamed(_Event, frozen=True, tag="god_renamed"):
    """`gods` is the whole pantheon, with the new name in it."""

    old: str
    new: str
    gods: tuple[God, ...]


PartyEvent = (
    Begun
    | OptionSet
    | Joined
    | Renamed
    | Retired
    | LevelSet
    | GodSet
    | PietySet
    | FavorSet
    | PointsSet
    | XpSet
    | PointGranted
    | ArtifactGiven
    | GameSet
    | DateSet
    | LevelCorrected
    | HiddenSet
    | SheetRead
)
HarmEvent = VitalsChanged | TrailRevised | Amended | AreaDealt | Undecided | Decided
FightEvent = (
    HarmEvent | Rolled | Judged | Asked | PointSpent | Rerolled | EncounterEnded | XpAwarded
)
PrayerEvent = (
    Pleaded
    | PleaDismissed
    | Prayed
    | PledgeSetAside
    | DebtOpened
    | DebtWritten
    | DebtSettled
    | Countered
    | Noted
    | PantheonSet
    | GodRenamed
)
Event = PartyEvent | FightEvent | PrayerEvent | FacesTyped | Dated | Undone
