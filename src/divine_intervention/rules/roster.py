"""Joining the campaign, and the GM's changes to a character."""

from collections.abc import Sequence

from . import dying, limits, names, questions, trail
from . import events as e
from .decision import Decision
from .points import balance
from .records import Devotion, Who
from .refusals import Next, Refusal
from .sheets import Increase, Sheet
from .state import Character, State
from .structs import replace
from .vitals import NO_CON, Override, Vitals


def resulting(
    given: int | Increase | None, now: int | None, bounds: tuple[int, int], what: str
) -> int | None:
    """An increase stops at the bounds."""
    if not isinstance(given, Increase):
        return given
    if now is None:
        raise Refusal("invalid", f"There is no {what} to add to. Give it without a sign.")
    return max(bounds[0], min(now + given.by, bounds[1]))


def join(
    decision: Decision, sheet: Sheet, devotion: Devotion | None = None, hidden: bool | None = None
) -> Character:
    """Add a PC or, given their devotion, a key NPC, who is hidden unless told."""
    state = decision.state
    _require_free(state, sheet.name)
    if len(state.characters) >= limits.CHARACTERS:
        raise Refusal("too_large", f"A campaign holds at most {limits.CHARACTERS} characters.")
    npc = devotion is not None
    who = Who(sheet.name, state.ids.character + 1, npc, npc if hidden is None else hidden)
    _require_npc_if_hidden(who)
    points = balance.npc_points(devotion, sheet.level or 1, decision.dice) if devotion else 1
    vitals = trail.after(state.game, Vitals(), _override(sheet, Vitals()))
    decision.record(e.Joined(who, sheet.level, points, vitals, sheet.god, devotion))
    _note_faith(decision, decision.state.of(who), sheet)
    return decision.state.of(who)


def update(decision: Decision, character: Character, sheet: Sheet, reason: str = "") -> None:
    """Record whatever the sheet states differently, its name apart."""
    if sheet.level is not None:
        set_level(decision, character, sheet.level)
    if (override := _override(sheet, character.vitals)) != Override():
        trail.take(decision, character, override)
    if sheet.god is not None and sheet.god != character.god:
        decision.record(e.GodSet(character.who, sheet.god, reason, character.god))
    _note_faith(decision, decision.now(character), sheet)


def _override(sheet: Sheet, vitals: Vitals) -> Override:
    def new(stated: int | None, now: int | None) -> int | None:
        return None if stated == now else stated

    # New hp start the tally afresh.
    tally = Vitals() if new(sheet.hp, vitals.hp) is not None else vitals
    tracked = (sheet.hp, sheet.max_hp, vitals.hp) != (None, None, None)
    down = (vitals.hp if sheet.hp is None else sheet.hp) == 0
    return Override(
        hp=new(sheet.hp, vitals.hp),
        max_hp=new(sheet.max_hp, vitals.max_hp),
        con=new(sheet.con, NO_CON if vitals.lifeless else vitals.con),
        temp_hp=new(sheet.temp_hp, vitals.temp_hp) if tracked else None,
        successes=new(sheet.successes, tally.successes) if down else None,
        failures=new(sheet.failures, tally.failures) if down else None,
    )


def set_level(decision: Decision, character: Character, level: int) -> None:
    if level != character.level:
        earned = balance.earned_by(character, level, decision.state.options.gain)
        decision.record(e.LevelSet(character.who, level, earned))


def correct_level(decision: Decision, character: Character, level: int) -> None:
    """Replace the last level given, and take back what it paid as far as that is unspent."""
    if level != character.level:
        last = character.last_level
        before = replace(character, joining_level=last.joining, highest_level=last.highest)
        change = balance.earned_by(before, level, decision.state.options.gain) - last.paid
        decision.record(e.LevelCorrected(character.who, level, max(change, -character.points)))


def level_up(decision: Decision, named: Sequence[Character]) -> list[Character]:
    """One level each, for the living PCs unless named. Gives those who can gain none."""
    decision.state.require_host_game()
    party = [member for member in decision.state.roster if not member.npc]
    for member in party:
        if member.dead and not named:
            questions.require_decided(decision.state, member)
    living = [member for member in party if not member.dead]
    passed_over = []
    for character in {member.id: member for member in named or living}.values():
        if character.level is None or character.level == limits.LEVEL[1]:
            passed_over.append(character)
        else:
            set_level(decision, character, character.level + 1)
    return passed_over


def edit(decision: Decision, character: Character, sheet: Sheet, reason: str = "") -> None:
    """The GM's override. As when adding, the first hp given are also the maximum."""
    most = sheet.max_hp or character.vitals.max_hp
    if sheet.hp is not None and most is not None and sheet.hp > most:
        raise Refusal(
            "invalid",
            f"{sheet.hp} hp is above {character.name}’s maximum of {most}. Raise that too.",
            Next("max_hp", number=sheet.hp),
        )
    if most is None and character.vitals.hp is None and sheet.hp is not None and sheet.hp > 0:
        sheet = replace(sheet, max_hp=sheet.hp)
    if sheet.temp_hp and sheet.hp is None and sheet.max_hp is None:
        dying.require_hp(character)
    update(decision, character, sheet, reason)
    if sheet.name != character.name:
        _require_free(decision.state, sheet.name, but=character)
        decision.record(e.Renamed(character.who, sheet.name))


def set_totals(
    decision: Decision, character: Character, points: int | None, xp: int | None
) -> None:
    if points is not None and points != character.points:
        decision.record(e.PointsSet(character.who, points))
    if xp is not None and xp != character.xp:
        decision.record(e.XpSet(character.who, xp))


def set_favor(
    decision: Decision, character: Character, favor: int | None, reason: str = ""
) -> None:
    if favor != character.favor:
        decision.record(e.FavorSet(character.who, favor, reason))


def set_piety(
    decision: Decision, character: Character, god: str, piety: int, reason: str = ""
) -> None:
    decision.record(e.PietySet(character.who, god, piety, reason))


def renounce(decision: Decision, character: Character, reason: str) -> None:
    """An apostate has no piety towards the god whom they left."""
    if character.god:
        decision.record(e.GodSet(character.who, None, reason, character.god))
        if piety_towards(character, character.god):
            set_piety(decision, character, character.god, 0)


def piety_towards(character: Character, god: str | None) -> int:
    return next((held for name, held in character.piety.items() if names.same(name, god)), 0)


def hide(decision: Decision, character: Character, hidden: bool) -> None:
    _require_npc_if_hidden(replace(character.who, hidden=hidden))
    if hidden != character.hidden:
        decision.record(e.HiddenSet(character.who, hidden))


def _require_npc_if_hidden(who: Who) -> None:
    if who.hidden and not who.npc:
        raise Refusal(
            "invalid",
            f"Only an NPC can be hidden, and {who.name} is a player’s.",
            Next("npc"),
        )


def retire(decision: Decision, character: Character, back: bool) -> None:
    if character.retired == back:
        decision.record(e.Retired(character.who, back))


def _note_faith(decision: Decision, character: Character, sheet: Sheet) -> None:
    if sheet.piety is not None:
        if character.god is None:
            raise Refusal("invalid", "Piety is held towards a god. Name the god too.", Next("god"))
        if character.piety.get(character.god) != sheet.piety:
            set_piety(decision, character, character.god, sheet.piety)
    if sheet.favor is not None:
        set_favor(decision, character, sheet.favor)


def _require_free(state: State, name: str, but: Character | None = None) -> None:
    if not names.key(name):
        raise Refusal("invalid", f"“{name}” will not do as a name. Give it a letter or a digit.")
    holder = state.named(name)
    if holder and (but is None or holder.id != but.id):
        kind = "a retired character" if holder.retired else "a character"
        raise Refusal(
            "name_taken",
            f"There is already {kind} called {holder.name}. Choose another name.",
            Next("return", holder.name) if holder.retired else "",
        )
