"""Bringing characters in from a file, the first time and again."""

from msgspec.structs import asdict

from . import names, roster
from .decision import Decision
from .events import PietySet, SheetRead
from .records import Devotion, Imported
from .sheets import Sheet
from .state import Character, State
from .structs import replace


def match(state: State, name: str) -> Character | None:
    """By their name here, or else by the name that a file or the table once had for them."""
    everyone = state.characters.values()
    by_file = (who for who in everyone if who.imported and names.same(who.imported.name, name))
    by_past = (who for who in everyone if any(names.same(old, name) for old in who.former_names))
    return state.named(name) or next(by_file, None) or next(by_past, None)


def bring_in(decision: Decision, sheet: Sheet, hide_npcs: bool = True) -> list[str]:
    """Add or update a character. Gives warnings of what was passed over."""
    character = match(decision.state, sheet.name)
    if character and character.retired:
        return [f"{character.name} has retired, and was left out."]
    warnings = []
    if sheet.piety is not None and not (sheet.god or (character and character.god)):
        if sheet.piety:
            warnings.append(f"{sheet.name} has piety but no god, so the piety was left out.")
        sheet = replace(sheet, piety=None)
    if character is None:
        # No file says how devoted an NPC is, and points are never guessed.
        devotion: Devotion | None = "undevoted" if sheet.npc else None
        character = roster.join(decision, sheet, devotion, hidden=sheet.npc and hide_npcs)
    else:
        warnings += _update(decision, character, _changed(sheet, character.imported), sheet.god)
    last = asdict(character.imported) if character.imported else {}
    stated = {name: getattr(sheet, name) for name in Imported.__struct_fields__}
    read = Imported(**last | {name: value for name, value in stated.items() if value is not None})
    if read != character.imported:
        decision.record(SheetRead(character.who, read))
    return warnings


def _changed(sheet: Sheet, last: Imported | None) -> Sheet:
    """Only what the file has changed, so that the GM's own changes since then stay."""
    said = asdict(last) if last else {}
    # Piety belongs to its god, so beside a new god it is news.
    always = ("name", "piety") if sheet.god not in (None, said.get("god")) else ("name",)
    fields = asdict(sheet).items()
    return Sheet(**{name: now for name, now in fields if name in always or said.get(name) != now})


def _update(decision: Decision, character: Character, sheet: Sheet, god: str | None) -> list[str]:
    """`god` is the file's, who may no longer be theirs here."""
    vitals, warnings = character.vitals, []
    unhurt = vitals.hp is not None and vitals.hp == vitals.max_hp and vitals.state == "well"
    if vitals.state in ("dead", "last_chance") and sheet.hp is not None:
        warnings.append(f"An import revives nobody, so {character.name}’s hp stay as they are.")
        sheet = replace(sheet, hp=None)
    elif unhurt and sheet.hp in (None, vitals.hp):
        sheet = replace(sheet, hp=sheet.max_hp)
    if god and sheet.piety is not None and not names.same(god, sheet.god or character.god):
        decision.record(PietySet(character.who, god, sheet.piety))
        sheet = replace(sheet, piety=None)
    roster.update(decision, character, sheet)
    return warnings
