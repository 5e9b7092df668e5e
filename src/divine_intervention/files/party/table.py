"""A party from a spreadsheet, one character a row."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from ...rules import limits, names
from ...rules.sheets import Sheet
from ...rules.structs import replace
from ..findings import NO_GAME, Findings
from ..spreadsheet.headers import plain
from ..spreadsheet.table import HeadedRow, read_table
from ..text import quoted, some, too_large
from ..values import BadValueError, checked_god, checked_name
from . import cells, labels
from .columns import HIGHEST_MODIFIER
from .headings import ABILITIES, CLASSES, NEVER_NAMES
from .layout import PartyLayout
from .rows import characters, is_alone

_LOWEST_ROLLED_SCORE = 3


def read_roster(name: str, data: bytes, game: str, skip: Collection[str]) -> Findings:
    layout = PartyLayout(name, game != NO_GAME, skip)
    table = read_table(name, data, layout)
    findings = Findings(notes=table.unread + table.notes, warnings=table.others)
    rows = characters(table.rows, findings)
    if len(rows) > limits.CHARACTERS:
        raise too_large(name, f"has over {limits.CHARACTERS} characters")
    _refuse_modifiers([row for row in rows if not layout.leaves_out(row.cells["name"])])
    if game == NO_GAME:
        _leave_piety_points(name, rows, findings)
    first_seen: dict[str, HeadedRow] = {}
    for row in rows:
        if layout.leaves_out(row.cells["name"]):
            findings.sheets.append(Sheet(row.cells["name"]))
            continue
        sheet = _finished(row, _sheet(row, findings), findings)
        if (earlier := first_seen.setdefault(names.key(sheet.name), row)) is not row:
            raise row.bad("name", f"{sheet.name} is also in {earlier.place}. Rename or remove one.")
        findings.sheets.append(sheet)
    wanted = [sheet for sheet in findings.sheets if not layout.leaves_out(sheet.name)]
    for lack, lacking in (
        ("level", [sheet.name for sheet in wanted if sheet.level is None]),
        ("maximum hp", [sheet.name for sheet in wanted if sheet.max_hp is None]),
    ):
        if lacking and game != NO_GAME:
            findings.notes.append(f"{name} gives no {lack} for {some(lacking)}.")
    return findings


def _refuse_modifiers(rows: Sequence[HeadedRow]) -> None:
    """A spreadsheet drops the plus from +2, and in Pathfinder a Con of 2 dies at −2 hp."""
    cons = [
        (row, con) for row in rows if (con := cells.figure(row.cells.get("con", ""))) is not None
    ]
    if not cons:
        return
    all_low = all(con <= HIGHEST_MODIFIER for _, con in cons)
    for row, con in cons:
        if con > HIGHEST_MODIFIER or row.cells["con"].startswith(("+", "-")):
            continue
        others = cells.figures(row.under(ABILITIES))
        if len(others) > 1:
            is_modifier = max(others) <= HIGHEST_MODIFIER or con < 1
        else:
            is_modifier = all_low and (con < _LOWEST_ROLLED_SCORE or (len(cons) > 1 and con < 6))
        if is_modifier:
            raise row.bad(
                "con",
                f"{quoted(row.cells['con'])} looks like a modifier. Give the score, like 14, or "
                "head the column Con mod to leave it out.",
            )


def _leave_piety_points(name: str, rows: Sequence[HeadedRow], findings: Findings) -> None:
    """HârnMaster counts piety in points, and a 2 among them is not our 2."""
    low, high = limits.PIETY
    if any((cells.figure(row.cells.get("piety", "")) or 0) > high for row in rows):
        for row in rows:
            row.cells.pop("piety", None)
        findings.warnings.append(
            f"{name} counts piety in points. Piety here runs from {low} to {high}, so choose it "
            "yourself."
        )


def _finished(row: HeadedRow, sheet: Sheet, findings: Findings) -> Sheet:
    """Without the 0s of an unfinished sheet, and with a warning of whatever may be a mistake."""
    doubts = []
    if 0 in (sheet.level, sheet.max_hp):
        doubts.append("’s sheet is unfinished, with a 0 for level or hp")
        hp = None if sheet.max_hp == 0 else sheet.hp
        sheet = replace(sheet, level=sheet.level or None, hp=hp, max_hp=sheet.max_hp or None)
    if is_alone(row) and len(row.line.texts) == 1:
        doubts.append(" has a name and nothing else")
    if sheet.con is not None and sheet.con < 6:
        doubts.append(f" has a Con of {sheet.con}. Check that it is the score, not the modifier")
    if marked := next(filter(labels.says_not_playing, row.line.texts), None):
        doubts.append(f" is marked {quoted(marked)}. Leave the row out if they are not to play")
    findings.warnings += [f"{row.where}: {sheet.name}{doubt}." for doubt in doubts]
    return sheet


@contextmanager
def _cell(row: HeadedRow, column: str) -> Iterator[str]:
    try:
        yield row.cells.get(column, "")
    except BadValueError as fault:
        raise row.bad(column, str(fault)) from fault


def _sheet(row: HeadedRow, findings: Findings) -> Sheet:
    with _cell(row, "name") as text:
        name = checked_name(text)
        if plain(name) in NEVER_NAMES:
            raise BadValueError(
                f"{quoted(name)} is a heading. Put the headings in the first row or first column."
            )
    with _cell(row, "god") as text:
        if (god := checked_god(text)) and labels.is_mark(god):
            findings.warnings.append(f"{row.where}: {quoted(god)} is not read as {name}’s god.")
            god = None
    with _cell(row, "level") as text:
        only_a_class = "class" in plain(row.heading("level")) and not any(map(str.isdigit, text))
        levels = [] if only_a_class else cells.levels(text, "".join(row.under(CLASSES)[:1]))
        if len(levels) > 1:
            findings.notes.append(f"{row.where}: {quoted(text)} is read as level {sum(levels)}.")
    numbers = {}
    for column, bounds in (("con", limits.CON), ("piety", limits.PIETY), ("favor", limits.FAVOR)):
        with _cell(row, column) as text:
            numbers[column] = cells.number(text, column, bounds)
    hp = _hit_points(row)
    return Sheet(
        name,
        level=sum(levels) if levels else None,
        hp=hp.get("current"),
        max_hp=hp.get("maximum"),
        temp_hp=hp.get("temporary"),
        god=god,
        npc=labels.says_npc(row.line.texts, row.under({"npc"})),
        **numbers,
    )


def _hit_points(row: HeadedRow) -> dict[str, int]:
    """A plain HP column is the maximum, unless another column is."""
    if row.cells.keys() >= {"hp", "max_hp", "current_hp"}:
        raise row.bad("hp", "the current and maximum hp have columns already. Remove this one.")
    if "hp" in row.cells and not row.cells.keys() & {"max_hp", "current_hp"}:
        # One HP heading over two columns would give the current hp as the maximum.
        beside = row.places["hp"] + 1
        if row.line.text(beside).isdecimal() and not row.section.header.text(beside):
            raise row.bad("hp", "the next column has no heading. Head them Current HP and Max HP.")
    meanings = {"hp": "current" if "max_hp" in row.cells else "maximum"}
    meanings |= {"max_hp": "maximum", "current_hp": "current", "temp_hp": "temporary"}
    found: dict[str, int] = {}
    for column, meaning in meanings.items():
        with _cell(row, column) as text:
            for which, value in cells.hit_points(text, meaning):
                if found.setdefault(which, value) != value:
                    both = f"{found[which]} and {value}"
                    raise BadValueError(f"the {which} hp is given as both {both}. Correct one.")
            if found.keys() >= {"current", "maximum"} and found["current"] > found["maximum"]:
                raise BadValueError(
                    f"the current hp, {found['current']}, is above the maximum, "
                    f"{found['maximum']}. Put temporary hp in a Temp HP column, and write a pair "
                    "as current/max."
                )
    return found
