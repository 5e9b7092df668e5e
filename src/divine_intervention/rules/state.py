"""A campaign as it stands. Never stored, except as a disposable checkpoint."""

from typing import Literal

from msgspec import Struct

from . import names
from .calendars.calendar import Calendar, Date
from .games import DEFAULT_GAME, GAMES, Game
from .gods import God
from .records import Artifact, Cost, Debt, Encounter, Ids, Imported, Plea, Prayer, Roll, Who
from .refusals import Next, Refusal
from .structs import replace
from .vitals import Trail, Vitals

Gain = Literal["since-joining", "even-levels"]
# XP is kept here, on the players' own sheets, or not at all.
Xp = Literal["on", "sheets", "off"]


class Options(Struct, frozen=True):
    points: bool = True
    prayers: bool = True
    allies: bool = False
    stack_relics: bool = False
    typed_dice: bool = True
    gain: Gain = "since-joining"
    xp: bool = True
    cost: Cost = "xp"

    @property
    def xp_kept(self) -> Xp:
        if self.xp:
            return "on"
        return "sheets" if self.cost == "xp" else "off"

    @property
    def earns_xp(self) -> bool:
        return self.xp_kept != "off"


class LastLevel(Struct, frozen=True):
    """What a correction goes back to: the levels before the last one given, and what that paid."""

    joining: int | None = None
    highest: int | None = None
    paid: int = 0


class Character(Struct, frozen=True):
    id: int
    name: str
    npc: bool = False
    level: int | None = None
    joining_level: int | None = None
    highest_level: int | None = None
    god: str | None = None
    piety: dict[str, int] = {}
    favor: int | None = None
    points: int = 0
    xp: int = 0
    retired: bool = False
    vitals: Vitals = Vitals()
    trail: Trail = ()
    # The rolls about which the GM owes a verdict or an amount, kept here since they may close.
    questioned: tuple[Roll, ...] = ()
    # Who has asked in vain to stabilise this character since the last dying check.
    unheard: tuple[int, ...] = ()
    # Counted so that a button made for an earlier fall can be told from a fresh one.
    falls: int = 0
    # Counted so that a new blow can be told from one that has been played again.
    harms: int = 0
    # A secret roll was open at their latest harm, so whether it hangs on one is a secret too.
    veiled: bool = False
    hidden: bool = False
    # Dead since before this encounter began.
    long_dead: bool = False
    last_level: LastLevel = LastLevel()
    former_names: tuple[str, ...] = ()
    imported: Imported | None = None
    # The latest that the players know of, until a new plea makes it old news.
    last_prayer: Prayer | None = None

    @property
    def who(self) -> Who:
        return Who(self.name, self.id, self.npc, self.hidden)

    @property
    def dead(self) -> bool:
        return self.vitals.state == "dead"

    def require_player(self) -> None:
        if self.npc:
            raise Refusal("invalid", f"{self.name} is an NPC, and has no player. Name a PC.")


class AnsweredPrayer(Struct, frozen=True, array_like=True):
    """What must be remembered of an answered prayer, for another god to counter it."""

    god: str
    caller: int
    countered_by: str | None = None
    secret: bool = False


class State(Struct, frozen=True):
    game_name: str = DEFAULT_GAME
    options: Options = Options()
    ids: Ids = Ids()
    characters: dict[int, Character] = {}
    artifacts: dict[str, Artifact] = {}
    open_rolls: tuple[Roll, ...] = ()
    last_d20: int = 0
    # Who has been harmed since a d20 last fell.
    just_harmed: tuple[int, ...] = ()
    # Who has asked in vain about a paper roll, since a d20 last fell.
    silenced: tuple[int, ...] = ()
    prayer_was_last: bool = False
    forfeits: tuple[int, ...] = ()
    # Who has run up a debt for this encounter's points.
    indebted: tuple[int, ...] = ()
    unpaid: dict[int, Encounter] = {}
    paid: tuple[int, ...] = ()
    # None stands for the gods of Hârn.
    gods: tuple[God, ...] | None = None
    pleas: dict[int, Plea] = {}
    aids: dict[int, AnsweredPrayer] = {}
    # Prayers that were heard, and whose pledge the GM has neither made a debt nor set aside.
    pledges: dict[int, Prayer] = {}
    debts: dict[int, Debt] = {}
    # The sources of the latest rolls that came from another tool.
    sources: tuple[str, ...] = ()
    calendar: Calendar | None = None
    day: int = 0

    @property
    def date(self) -> Date | None:
        return self.calendar.date(self.day) if self.calendar else None

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def roster(self) -> list[Character]:
        """Everyone who has not retired, oldest first."""
        return [character for character in self.characters.values() if not character.retired]

    def as_players_know_it(self) -> "State":
        """For reading what a player typed, which must not find a hidden NPC or their plea."""
        known = {id: seen for id, seen in self.characters.items() if not seen.hidden}
        if len(known) == len(self.characters):
            return self
        pleas = {id: plea for id, plea in self.pleas.items() if plea.who.id in known}
        return replace(self, characters=known, pleas=pleas)

    def of(self, who: Who) -> Character:
        return self.characters[who.id]

    def named(self, name: str) -> Character | None:
        """The character of exactly this name, retired or not."""
        everyone = self.characters.values()
        return next((character for character in everyone if names.same(character.name, name)), None)

    def character(self, typed: str) -> Character:
        """The character that a forgiving reading of the name means."""
        exact = self.named(typed)
        if exact and exact.retired:
            raise Refusal(
                "unknown_character",
                f"{exact.name} has retired.",
                Next("return", exact.name),
            )
        roster = {character.name: character for character in self.roster}
        found = exact or names.match(typed, roster)
        if found is None:
            raise names.unknown("character", typed, roster, Next("characters"))
        return found

    def combatant(self, name: str) -> Who:
        """A character by their exact name. Any other name is a monster's."""
        found = self.named(name)
        hidden = [npc.name for npc in self.characters.values() if npc.hidden]
        # A monster's roll is public, and would give the hidden one away.
        if found is None and (meant := names.slips(name, hidden)):
            raise Refusal(
                "ambiguous_name",
                f"Did you mean {meant[0]}, who is hidden? Give the whole name, "
                "or a name less like it for a monster.",
            )
        if found is None or (found.retired and not found.hidden):
            return Who(name)
        return found.who

    def require_host_game(self) -> None:
        if not self.game.hosts:
            raise Refusal(
                "switched_off",
                "This campaign has no host game, so it keeps no hp or levels.",
                Next("game"),
            )

    def require_xp(self) -> None:
        if not self.options.xp:
            raise Refusal("switched_off", "This campaign keeps no XP.", Next("switch_on", "xp"))

    def require(self, system: Literal["points", "prayers"]) -> None:
        if not getattr(self.options, system):
            raise Refusal(
                "switched_off",
                f"{system.title()} are switched off in this campaign.",
                Next("switch_on", system),
            )
