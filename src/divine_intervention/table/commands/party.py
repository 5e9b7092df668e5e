"""The party and its key NPCs."""

from typing import Annotated, get_args

from ...rules import limits, names, roster
from ...rules.prayers import pantheon
from ...rules.records import Devotion
from ...rules.refusals import Refusal
from ...rules.roster import resulting
from ...rules.sheets import Increase, Sheet
from ...rules.state import Character, State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.binding import yes_or_no
from ..catalog.command import About, Command, Context
from ..catalog.fields import DICE, WHO, Field
from ..catalog.reply import Reply
from ..text.advice import quoted
from ..text.line import head
from ..views import party
from ..views.base import View

LEVEL = Field("number", "Their level.", limits.LEVEL, feature="hp")
CON = Field(
    "number", "Their Constitution, which Pathfinder’s dying rules use.", limits.CON, feature="hp"
)
GOD = fields.god("The god they worship: any name will do.")
FAVOR = Field(
    "number",
    "Divine Favor: the percent chance that a request is answered.",
    limits.FAVOR,
    feature="points",
)
HIDDEN = fields.flag("An NPC of whom the players get nothing.")
REASON = Field("text", "Why their faith, piety or Favor changed. Favor’s reasons are secret.")


class OneCharacter(View, frozen=True):
    character: party.CharacterView


def spelled(state: State, god: str | None) -> tuple[str | None, list[str]]:
    return (None, []) if god is None else pantheon.spelling(state, god)


def shown(
    context: Context, character: Character, warnings: list[str] | None = None
) -> Reply[OneCharacter]:
    data = OneCharacter(
        party.character(context.state, context.decision.now(character), context.seat)
    )
    unchanged = [] if context.decision.events else [head(f"Nothing changes for {character.name}.")]
    return Reply(data, unchanged, warnings or [])


class Add(Command, frozen=True):
    """Add a player character, or a key NPC, who is hidden from the players unless told."""

    about = About("add", "The party", "add Rannos --god Larani")
    who: Annotated[str, Field("name", "Their name.", positional=True)]
    level: Annotated[int, LEVEL] = 1
    hp: Annotated[
        int | None, Field("number", "Maximum hp, to track them.", limits.MAX_HP, feature="hp")
    ] = None
    con: Annotated[int, CON] = 10
    god: Annotated[str | None, GOD] = None
    piety: Annotated[
        int | None, Field("number", "Piety towards that god.", limits.PIETY, feature="prayers")
    ] = None
    favor: Annotated[int | None, FAVOR] = None
    npc: Annotated[
        Devotion | None,
        Field("choice", "Make them an NPC this devoted.", choices=get_args(Devotion)),
    ] = None
    hidden: Annotated[bool | None, replace(HIDDEN, help="An NPC is hidden unless told.")] = None
    no_hidden: Annotated[bool, fields.flag("The players may know of this NPC.")] = False
    dice: Annotated[tuple[int, ...], replace(DICE, feature="points")] = ()

    def run(self, context: Context) -> Reply[OneCharacter]:
        god, hints = spelled(context.state, self.god)
        piety = self.piety if god else self.piety or None
        sheet = Sheet(self.who, self.level, None, self.hp, self.con, god, piety, self.favor)
        if self.hp and not context.state.game.hosts:
            hints.append("With no host game, their hp are kept but not shown.")
        hidden = yes_or_no("hidden", self.hidden, self.no_hidden)
        character = roster.join(context.decision, sheet, self.npc, hidden)
        reply = shown(context, character, hints)
        if character.hidden and hidden is None:
            show = f"To let the players know of them: divine edit {quoted(self.who)} --no-hidden"
            return replace(reply, tips=[show])
        return reply


Change = int | Increase | None
_HP = Field(
    "number",
    "Their current hp.",
    limits.HP,
    feature="hp",
    no_plus="sets hp, and takes no plus sign. To add to them, use heal",
)


class Edit(Command, frozen=True):
    """Override anything about a character.

    Where an option shows [+-]N, a sign adds or takes away, as +300 does.
    """

    about = About("edit", "The party", 'edit Rannos --name "Rannos the Bold" --god Peoni')
    who: Annotated[str, WHO]
    level: Annotated[
        Change, replace(LEVEL, kind="change", help="Their level. A new one pays what it earns.")
    ] = None
    correct: Annotated[bool, fields.flag("The level corrects the last one given.", "hp")] = False
    hp: Annotated[int | None, _HP] = None
    max_hp: Annotated[Change, Field("change", "Their maximum hp.", limits.MAX_HP, feature="hp")] = (
        None
    )
    temp_hp: Annotated[
        Change, Field("change", "Their temporary hp.", limits.TEMP_HP, feature="hp")
    ] = None
    con: Annotated[Change, replace(CON, kind="change")] = None
    points: Annotated[
        Change,
        Field(
            "change", "Their own points, not counting artifacts.", limits.POINTS, feature="points"
        ),
    ] = None
    xp: Annotated[Change, Field("change", "Their total XP.", limits.XP, feature="xp")] = None
    favor: Annotated[Change, replace(FAVOR, kind="change")] = None
    no_favor: Annotated[
        bool, fields.flag("Drop their Favor rating: always answered.", "points")
    ] = False
    god: Annotated[str | None, GOD] = None
    no_god: Annotated[bool, fields.flag("They renounce their god, and lose that piety.")] = False
    reason: Annotated[str, REASON] = ""
    name: Annotated[str | None, Field("name", "A new name.")] = None
    hidden: Annotated[bool | None, HIDDEN] = None
    no_hidden: Annotated[bool, fields.flag("The players may now know of this NPC.")] = False

    def run(self, context: Context) -> Reply[OneCharacter]:
        decision, state, was = context.decision, context.state, context.character(self.who)
        self._require_sense(state)
        god, hints = spelled(state, self.god)
        favor_changes = self.no_favor or self.favor is not None
        # One reason may serve for both, and Favor's is a secret.
        open_reason = "" if favor_changes else self.reason
        hidden = yes_or_no("hidden", self.hidden, self.no_hidden)
        if hidden:
            roster.hide(decision, was, True)
        level = resulting(self.level, was.level, limits.LEVEL, "level")
        if self.correct and level:
            roster.correct_level(decision, decision.now(was), level)
        roster.edit(
            decision,
            decision.now(was),
            replace(self._sheet(was), level=level, god=god),
            open_reason,
        )
        points = resulting(self.points, decision.now(was).points, limits.POINTS, "points")
        roster.set_totals(
            decision, decision.now(was), points, resulting(self.xp, was.xp, limits.XP, "XP")
        )
        if favor_changes:
            favor = resulting(self.favor, was.favor, limits.FAVOR, "Favor rating")
            roster.set_favor(decision, decision.now(was), favor, self.reason)
        if self.no_god:
            roster.renounce(decision, decision.now(was), open_reason)
        if hidden is False:
            roster.hide(decision, decision.now(was), False)
        if god and god != was.god and (kept := roster.piety_towards(was, was.god)):
            hints.append(f"{was.name} keeps piety +{kept} towards {was.god}.")
        if self.reason and not (favor_changes or god or self.no_god):
            hints.append("A reason is kept only with a change of god or Favor.")
        tips = []
        leap = level is not None and was.level is not None and level > was.level + 1
        if leap and state.options.points and not self.correct:
            tips.append("If that only mends a slip: divine undo, then the same with --correct")
        return replace(shown(context, was, hints), tips=tips)

    def _sheet(self, was: Character) -> Sheet:
        vitals = was.vitals
        return Sheet(
            self.name or was.name,
            hp=self.hp,
            max_hp=resulting(self.max_hp, vitals.max_hp, limits.MAX_HP, "maximum"),
            con=resulting(self.con, vitals.con, limits.CON, "Constitution"),
            temp_hp=resulting(self.temp_hp, vitals.temp_hp, limits.TEMP_HP, "temporary hp"),
        )

    def _require_sense(self, state: State) -> None:
        if self == Edit(who=self.who, reason=self.reason):
            raise Refusal(
                "invalid", "Say what to change.", "For example: divine edit WHO --level 7"
            )
        if (self.no_favor and self.favor is not None) or (self.no_god and self.god):
            raise Refusal("invalid", "Give a new god or Favor rating, or drop it, but not both.")
        if self.correct and self.level is None:
            raise Refusal("invalid", "Give the right level.", "Add --level N.")
        if self.xp is not None:
            state.require_xp()
        if any(given is not None for given in (self.level, self.hp, self.max_hp, self.temp_hp)):
            state.require_host_game()


class Levelled(View, frozen=True):
    characters: list[party.CharacterView]


class LevelUp(Command, frozen=True):
    """Give one level each to the living PCs, or to those named. It pays any points earned."""

    about = About("level-up", "The party", "level-up")
    who: Annotated[
        tuple[str, ...],
        Field("names", "Only this character.", suggests="character", positional=True),
    ] = ()

    def run(self, context: Context) -> Reply[Levelled]:
        before, latest = context.state.characters, context.store.latest_standing()
        if not self.who and latest and latest.command == self.about.name:
            context.cautions.append("A level has just been given. This gives another.")
        passed_over = roster.level_up(
            context.decision, [context.character(name) for name in self.who]
        )
        state = context.state
        risen = [
            party.character(state, character, context.seat)
            for character in state.roster
            if character != before[character.id]
        ]
        warnings = [
            f"{character.name} has no level to add to, or is at the highest."
            for character in passed_over
        ]
        return Reply(Levelled(risen), [] if risen else [head("Nobody gains a level.")], warnings)


class Retire(Command, frozen=True):
    """Take a character off the table. Their name and debts are kept."""

    about = About("retire", "The party", "retire Rannos")
    who: Annotated[str, WHO]
    back: Annotated[bool, fields.flag("Bring a retired character back, by full name.")] = False

    def run(self, context: Context) -> Reply[OneCharacter]:
        retired = context.state.named(self.who) if self.back else None
        character = retired or context.character(self.who)
        roster.retire(context.decision, character, self.back)
        return shown(context, character)


class Piety(Command, frozen=True):
    """Set a character's piety towards a god: 1 is moderate devotion, 2 or 3 extreme."""

    about = About("piety", "The party", "piety Davion Ilvir 2")
    who: Annotated[str, WHO]
    god: Annotated[str, fields.god("The god.", positional=True)]
    piety: Annotated[int, Field("number", "The bonus to prayers.", limits.PIETY, positional=True)]
    reason: Annotated[str, Field("text", "Why it changed.")] = ""

    def run(self, context: Context) -> Reply[OneCharacter]:
        context.state.require("prayers")
        character, gods = context.character(self.who), pantheon.of(context.state)
        own = character.god if names.same(self.god, character.god) else None
        god = own if own and not gods.exactly(own) else gods.find(self.god).name
        roster.set_piety(context.decision, character, god, self.piety, self.reason)
        return shown(context, character)
