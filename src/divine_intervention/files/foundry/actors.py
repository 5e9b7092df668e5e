"""Which system an actor is from, and the sheet that its values make."""

from collections.abc import Callable, Collection

from msgspec import Struct

from ...rules import limits, names
from ...rules.refusals import Refusal
from ...rules.sheets import Sheet
from ...rules.vitals import NO_CON
from ..findings import NO_GAME, Findings
from ..text import quoted, too_large
from ..values import BadValueError, checked_god, checked_name, in_range
from . import d35e, dnd5e, hm3, pf1
from .document import Node, Reading


class System(Struct, frozen=True):
    """`game` is our host game for it. `marks` are fields that the other systems lack."""

    id: str
    title: str
    game: str | None
    marks: tuple[str, ...]
    read: Callable[[Node], Reading]


SYSTEMS = (
    System("D35E", "3.5", "3.5", d35e.MARKS, d35e.read),
    System("pf1", "Pathfinder", "pf1", pf1.MARKS, pf1.read),
    System("dnd5e", "fifth edition", "5e", dnd5e.MARKS, dnd5e.read),
    System("hm3", "HârnMaster", None, hm3.MARKS, hm3.read),
)
_SYSTEM_FIELDS = ("_stats.exportSource.systemId", "flags.exportSource.system", "_stats.systemId")
# Systems so like ours that an unlabelled file would pass for one of them.
_LOOKALIKES = ("pf2e", "sfrpg", "sw5e", "a5e", "archmage")
_D20_FIELDS = ("abilities.con.value", "abilities.con.total", "abilities.dex.value")
_GOD_FIELDS = ("details.deity", "details.deity.value", "details.faith", "details.god.value")
_TALLY = (0, 3)
_PEOPLE = ("character", "npc", "creature")
_OTHER_DOCUMENTS = {"walls": "scene", "pages": "journal", "results": "table", "command": "macro"}
_HOW = "In Foundry, right-click a character in the Actors tab and choose Export Data."


def read_actors(name: str, root: Node, game: str, skip: Collection[str]) -> Findings:
    """Read one actor, or a list of them."""
    actors = [root]
    if isinstance(root.value, list):
        if len(root.value) > limits.CHARACTERS:
            raise too_large(name, f"has over {limits.CHARACTERS} characters")
        actors = [Node(value, f"[{index}]") for index, value in enumerate(root.value)]
    findings = Findings()
    for actor in actors:
        try:
            if names.key(actor["name"].text[: limits.TEXT]) in skip:
                findings.sheets.append(Sheet(names.tidy(actor["name"].text)))
            elif game == NO_GAME:
                _require_person(name, actor)
                _add_worshipper(findings, actor)
            else:
                _add(findings, actor, _system(name, actor, game), game)
        except BadValueError as fault:
            raise Refusal("bad_file", f"{name}, {fault}") from fault
    return findings


def _system(name: str, actor: Node, game: str) -> System:
    ids = [actor[path].text for path in _SYSTEM_FIELDS if actor[path].text]
    ids += [id for id in _LOOKALIKES if actor.has(f"flags.{id}")]
    stated = ids[0] if ids else ""
    labelled = [system for system in SYSTEMS if system.id.lower() == stated.lower()]
    readable = f"Actors can be read from {names.listed(system.id for system in SYSTEMS)}."
    otherwise = "For another game, use a spreadsheet."
    if stated and not labelled:
        raise Refusal(
            "bad_file",
            f"{name} is from the Foundry system {quoted(stated)}. {readable} {otherwise}",
        )
    _require_person(name, actor)
    candidates = labelled or [system for system in SYSTEMS if actor.system.has(*system.marks)]
    candidates = candidates or [system for system in SYSTEMS if actor.has(f"flags.{system.id}")]
    if not candidates and actor.system.has(*_D20_FIELDS):
        candidates = [system for system in SYSTEMS if system.game == game]
    if not candidates:
        raise Refusal("bad_file", f"{name} does not name its game system. {readable} {otherwise}")
    return next((system for system in candidates if system.game == game), candidates[0])


def _require_person(name: str, actor: Node) -> None:
    kind = actor["type"].text
    if kind in _PEOPLE and isinstance(actor.system.value, dict):
        return
    kind = next((called for field, called in _OTHER_DOCUMENTS.items() if actor.has(field)), kind)
    if kind and kind not in _PEOPLE:
        raise Refusal("bad_file", f"{name} is of type {quoted(kind)}, not a character. {_HOW}")
    raise Refusal("bad_file", f"{name} is not a Foundry VTT actor. {_HOW}")


def _name(findings: Findings, actor: Node) -> str:
    try:
        who = checked_name(actor["name"].text)
    except BadValueError as fault:
        raise actor["name"].bad(str(fault)) from fault
    if any(names.same(who, other.name) for other in findings.sheets):
        raise actor["name"].bad(f"{who} is in the file twice. Rename or remove one.")
    return who


def _god(text: str, notes: list[str]) -> str | None:
    try:
        return checked_god(text)
    except BadValueError:  # The box takes free text, and some players write a paragraph.
        notes.append(f"{quoted(text)} is too long for a god's name.")
        return None


def _add_worshipper(findings: Findings, actor: Node) -> None:
    """With no host game only a name and a god matter, so any system's actor will do."""
    who, found = _name(findings, actor), hm3.read(actor)
    notes = found.notes
    stated = [actor.system[path].text for path in _GOD_FIELDS]
    stated += [item["name"].text for item in actor.items("deity")]
    god = _god(next((text for text in (found.god, *stated) if text), ""), notes)
    if god is None:
        notes.insert(0, "The file gives no god.")
    findings.sheets.append(Sheet(who, god=god, npc=actor["type"].text != "character"))
    findings.notes += [f"{who}: {note}" for note in notes]


def _add(findings: Findings, actor: Node, system: System, game: str) -> None:
    who = _name(findings, actor)
    if system.game != game:
        findings.warnings.append(f"{who} is from {system.title}, and this campaign plays {game}.")
    found = system.read(actor)
    notes = found.notes

    level, max_hp = found.level or None, found.max_hp or None
    # Without a maximum, 0 hp is a box that nobody has filled in.
    hp = found.hp if max_hp or found.hp else None
    classless = found.level == 0 and actor["type"].text == "character"  # Monsters have no class.
    if classless and max_hp is None and hp is None:
        findings.warnings.append(f"{who}'s sheet is unfinished, with no level or hit points.")
    elif classless:
        findings.warnings.append(f"{who}'s sheet may be unfinished: it has no class levels.")
    elif found.max_hp == 0:
        findings.warnings.append(f"{who}'s sheet may be unfinished: its maximum hp is 0.")
    if hp is not None and max_hp is not None and hp > max_hp:
        notes.append(f"{hp} hp is above the maximum, so it is read as {max_hp}.")
        hp = max_hp

    findings.warnings += [f"{who} {warning}" for warning in found.warnings]
    if found.lacks_con:
        findings.warnings.append(
            f"{who} has no Constitution. As undead or a construct, they are destroyed at 0 hp. "
            "If that is wrong, give them a Con."
        )
    # Foundry keeps a tally after its owner is up again, and other games keep none.
    tallied = hp == 0 and system.game == game
    god = _god(found.god, notes)
    sheet = Sheet(
        who,
        level=_checked("level", level, limits.LEVEL),
        max_hp=_checked("maximum hp", max_hp, limits.MAX_HP),
        hp=_checked("hp", hp, limits.HP),
        con=NO_CON if found.lacks_con else _checked("Con", found.con or None, limits.CON),
        temp_hp=_checked("temporary hp", found.temp_hp, (0, limits.HP[1])),
        successes=_checked("death saves", found.successes, _TALLY) if tallied else None,
        failures=_checked("death saves", found.failures, _TALLY) if tallied else None,
        god=god,
        npc=actor["type"].text != "character",
    )
    values = {"level": level, "current hp": hp, "maximum hp": max_hp, "Con": sheet.con, "god": god}
    if lacking := [what for what, value in values.items() if value is None]:
        notes.insert(0, f"The file gives no {names.listed(lacking, 'or')}.")
    findings.sheets.append(sheet)
    findings.notes += [f"{who}: {note}" for note in notes]


def _checked(what: str, value: int | None, bounds: tuple[int, int]) -> int | None:
    try:
        return None if value is None else in_range(value, bounds)
    except BadValueError as fault:
        raise BadValueError(f"{what}: {fault}") from fault
