"""Harm, healing and dying."""

from typing import Annotated

from ...rules import amending, area, dying, harm, limits, stamps
from ...rules.harm import Blow
from ...rules.records import Roll
from ...rules.state import State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import DICE, ID, STAMP, WHO, Field
from ..catalog.reply import Reply
from ..text.cautions import already_harmed
from ..views.base import View
from ..views.rolls import RollView
from ..views.rolls import roll as roll_view
from .party import OneCharacter, shown
from .rolls import taken_for_a_monster

AMOUNT = Field("expression", "A number, or dice such as 2d6+3.", positional=True)
OTHERWISE = Field(
    "amount",
    "The damage if a reroll changes the result: a number, dice or half.",
    (0, limits.TOTAL),
)
CAUSE = Field("number", "The roll that caused it, if that is not plain.", ID)
LOOSE = fields.flag("No roll that was entered caused it.")


class Damage(Command, frozen=True):
    """Deal damage. A reroll of the attack that hit them, or of their save, can change it."""

    about = About("damage", "In a fight", "damage Rannos 8d6 --otherwise half")
    who: Annotated[str, WHO]
    expression: Annotated[str, AMOUNT]
    otherwise: Annotated[str | None, OTHERWISE] = None
    critical: Annotated[bool, fields.flag("A critical hit: two failed death saves in 5e.")] = False
    normal: Annotated[
        str | None, Field("amount", "The same blow without the critical.", (0, limits.TOTAL))
    ] = None
    roll: Annotated[int | None, CAUSE] = None
    loose: Annotated[bool, LOOSE] = False
    dice: Annotated[tuple[int, ...], DICE] = ()

    def run(self, context: Context) -> Reply[OneCharacter]:
        victim = context.character(self.who)
        blow = Blow(
            self.expression, self.otherwise, self.critical, self.normal, self.roll, self.loose
        )
        harm.deal(context.decision, victim, blow)
        return shown(context, victim)


class Taken(View, frozen=True):
    """`tracked` is false for those with no hp here, who must take the amount off on paper."""

    who: str
    roll: int
    saved: bool
    amount: int
    tracked: bool


class AreaView(View, frozen=True):
    damage: int
    shares: list[Taken]


class Area(Command, frozen=True):
    """Deal one damage roll to everyone who has just rolled a save: half to those who made it.

    With --vs and --save it makes the saves too. Each is a modifier or dice to roll here, such as
    Ann=+4, or real dice and their modifier: Bob=14+3, "Bob=14,6+3 adv" or "Bob=14+3+d4".
    """

    about = About("area", "In a fight", "area 8d6 --vs 15 --save Ann=+4 --save Bob=14+3")
    damage: Annotated[str, AMOUNT]
    otherwise: Annotated[
        str, Field("amount", "The damage on a success: a number, dice or half.", (0, limits.TOTAL))
    ] = "half"
    vs: Annotated[int | None, Field("number", "The DC of the saves made here.")] = None
    save: Annotated[
        tuple[tuple[str, str], ...],
        Field("pairs", "Someone caught, and their save.", suggests="character"),
    ] = ()
    dice: Annotated[tuple[int, ...], DICE] = ()
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[AreaView]:
        before = context.state
        stamps.require_fresh(self.stamp, stamps.of_saves(before))
        saves = [(before.combatant(name), typed) for name, typed in self.save]
        damage, shares = area.deal(context.decision, self.damage, self.otherwise, saves, self.vs)
        if not saves:
            context.cautions.append(already_harmed(before))
        state = context.state
        warnings = [hint for name, _ in self.save for hint in taken_for_a_monster(state, name)]
        for roll in state.open_rolls:
            if roll.kind == "save" and roll.success is None:
                name = area.saver(state, roll).name
                warnings.append(f"{name}’s save has no result yet, so they take nothing.")
        taken = [_taken(state, roll, amount) for roll, amount in shares]
        return Reply(AreaView(damage, taken), warnings=warnings)


def _taken(state: State, save: Roll, amount: int) -> Taken:
    who = area.saver(state, save)
    tracked = bool(who.id) and state.of(who).vitals.hp is not None
    return Taken(who.name, save.id, bool(save.success), amount, tracked)


class Amend(Command, frozen=True):
    """Change a character's latest harm, as if it had been that all along. Later healing is kept."""

    about = About("amend", "In a fight", "amend Rannos half")
    who: Annotated[str, WHO]
    amount: Annotated[str, Field("expression", "A number, dice, half or double.", positional=True)]
    roll: Annotated[
        int | None, Field("number", "The harm on this roll, if not the latest.", ID)
    ] = None
    dice: Annotated[tuple[int, ...], DICE] = ()
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[OneCharacter]:
        victim = context.character(self.who)
        stamps.require_fresh(self.stamp, stamps.of_amount(context.state, victim, self.roll))
        amending.amend(context.decision, victim, self.amount, self.roll)
        return shown(context, victim)


class Slay(Command, frozen=True):
    """Kill with a death effect, which a reroll can take back as it does damage."""

    about = About("slay", "In a fight", "slay Rannos --otherwise 3d6+9")
    who: Annotated[str, WHO]
    otherwise: Annotated[
        str | None, replace(OTHERWISE, help="The damage if a reroll changes the result.")
    ] = None
    roll: Annotated[int | None, CAUSE] = None
    loose: Annotated[bool, LOOSE] = False
    dice: Annotated[tuple[int, ...], DICE] = ()

    def run(self, context: Context) -> Reply[OneCharacter]:
        victim = context.character(self.who)
        harm.deal(
            context.decision, victim, Blow(None, self.otherwise, roll=self.roll, loose=self.loose)
        )
        return shown(context, victim)


class Heal(Command, frozen=True):
    """Heal, up to maximum hp. Any healing stops a character dying."""

    about = About("heal", "In a fight", "heal Rannos d8+5")
    who: Annotated[str, WHO]
    expression: Annotated[str, AMOUNT]
    dice: Annotated[tuple[int, ...], DICE] = ()

    def run(self, context: Context) -> Reply[OneCharacter]:
        patient = context.character(self.who)
        dying.heal(context.decision, patient, self.expression)
        return shown(context, patient)


class Aid(Command, frozen=True):
    """Record successful first aid, which makes a dying character stable."""

    about = About("aid", "In a fight", "aid Rannos")
    who: Annotated[str, WHO]
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[OneCharacter]:
        patient = context.character(self.who)
        stamps.require_fresh(self.stamp, stamps.of_fall(patient))
        dying.aid(context.decision, patient)
        return shown(context, patient)


class Revive(Command, frozen=True):
    """Bring a character back from the dead."""

    about = About("revive", "In a fight", "revive Rannos --hp 5")
    who: Annotated[str, WHO]
    hp: Annotated[int, Field("number", "The hp that they return with.", limits.MAX_HP)] = 1

    def run(self, context: Context) -> Reply[OneCharacter]:
        character = context.character(self.who)
        dying.revive(context.decision, character, self.hp)
        return shown(context, character)


class DyingCheckView(OneCharacter, frozen=True):
    roll: RollView | None


class Bleed(Command, frozen=True):
    """Make one dying check, or death save."""

    about = About("bleed", "In a fight", "bleed Rannos", "own")
    who: Annotated[str, WHO]
    dice: Annotated[tuple[int, ...], DICE] = ()
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[DyingCheckView]:
        character = context.character(self.who)
        stamps.require_fresh(self.stamp, stamps.of_dying_check(character))
        roll = dying.bleed(context.decision, character)
        checked = roll_view(context.state, roll, context.seat) if roll else None
        return Reply(DyingCheckView(shown(context, character).data.character, checked))
