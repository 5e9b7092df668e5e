"""Bringing a party in from files. Their readers are imported only when used."""

from typing import Annotated, Literal

from ...files.upload import Upload
from ...rules import importing, names, roster
from ...rules.refusals import Refusal
from ...rules.sheets import Sheet
from ...rules.state import Character, State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import DRY_RUN, Field
from ..catalog.reply import Reply
from ..seats import GM
from ..text import phrases
from ..text.line import Line, head
from ..views import party
from ..views.base import View
from .party import spelled, yes_or_no


class Difference(View, frozen=True):
    """`old` is None for a newcomer's values, and for one that was not set."""

    what: str
    old: str | None
    new: str


class Row(View, frozen=True):
    """`name` is as the file has it, and `character` whom that is here."""

    name: str
    character: str
    result: Literal["added", "updated", "unchanged", "skipped"]
    changes: list[Difference]


class ImportView(View, frozen=True):
    added: list[str]
    updated: list[str]
    unchanged: list[str]
    notes: list[str]
    rows: list[Row]


class Import(Command, frozen=True):
    """Add or update characters from spreadsheets or Foundry VTT actors, as one action.

    Importing again writes only what the file has changed since, so your own changes stay.
    """

    about = About("import", "Files", "import party.csv --dry-run")
    files: Annotated[
        tuple[Upload, ...], Field("uploads", "CSV, TSV, xlsx or actor JSON.", positional=True)
    ]
    skip: Annotated[
        tuple[str, ...], Field("names", "A row to leave out, by its name in the file.")
    ] = ()
    hidden: Annotated[bool | None, fields.flag("New NPCs join hidden, unless told.")] = None
    no_hidden: Annotated[bool, fields.flag("The players may know of new NPCs.")] = False
    dry_run: Annotated[bool, DRY_RUN] = False

    def run(self, context: Context) -> Reply[ImportView]:
        sheets, notes, warnings = self._read(context.state)
        skipped = {names.key(name): name for name in self.skip}
        if unknown := skipped.keys() - {names.key(sheet.name) for sheet in sheets}:
            raise Refusal(
                "invalid", f"The file has no row called “{skipped[unknown.pop()]}” to leave out."
            )
        hide_npcs = yes_or_no("hidden", self.hidden, self.no_hidden) is not False
        rows: list[Row] = []
        for sheet in sheets:
            if names.key(sheet.name) in skipped:
                rows.append(Row(sheet.name, sheet.name, "skipped", []))
                continue
            before, was = context.state, importing.match(context.state, sheet.name)
            if twin := next(
                (
                    row
                    for row in rows
                    if was and row.character == was.name and row.result != "skipped"
                ),
                None,
            ):
                raise Refusal(
                    "bad_file",
                    f"{twin.name} and {sheet.name} are one character here. Leave one out.",
                )
            god, hints = spelled(before, sheet.god)
            warnings += hints + importing.bring_in(
                context.decision, replace(sheet, god=god), hide_npcs
            )
            if (now := importing.match(context.state, sheet.name)) and not now.retired:
                rows.append(
                    _row(
                        sheet.name,
                        _values(before, was) if was else None,
                        _values(context.state, now),
                        now,
                    )
                )
        added, updated, unchanged = (
            [row.character for row in rows if row.result == result]
            for result in ("added", "updated", "unchanged")
        )
        lines = [head(f"{len(added)} added, {len(updated)} updated, {len(unchanged)} unchanged.")]
        lines += (_compared(row) for row in rows if row.result == "updated")
        lines += (Line(note, "quiet") for note in notes)
        return Reply(ImportView(added, updated, unchanged, notes, rows), lines, warnings)

    def _read(self, state: State) -> tuple[list[Sheet], list[str], list[str]]:
        from ...files.party import read_party

        read = [(upload.name, read_party(upload, state.game_name)) for upload in self.files]
        seen: dict[str, str] = {}
        for file, sheet in ((file, sheet) for file, found in read for sheet in found.sheets):
            if other := seen.get(names.key(sheet.name)):
                raise Refusal(
                    "bad_file", f"{sheet.name} is in both {other} and {file}. Leave one out."
                )
            seen[names.key(sheet.name)] = file
        return (
            [sheet for _, found in read for sheet in found.sheets],
            [note for _, found in read for note in found.notes],
            [warning for _, found in read for warning in found.warnings],
        )


def _values(state: State, character: Character) -> dict[str, object]:
    shown = party.character(state, character, GM)
    return {
        "NPC": "yes" if shown.npc else None,
        "Level": shown.level,
        "Health": phrases.health(character.vitals) if shown.hp is not None else None,
        "Con": shown.con,
        "God": shown.god,
        "Piety": roster.piety_towards(character, character.god) or None,
        "Favor": shown.favor,
        "Points": shown.points if state.options.points else None,
    }


def _row(name: str, old: dict[str, object] | None, new: dict[str, object], now: Character) -> Row:
    was = old or {}
    changes = [
        Difference(
            what,
            None if was.get(what) is None else str(was[what]),
            "none" if value is None else str(value),
        )
        for what, value in new.items()
        if value != was.get(what)
    ]
    return Row(
        name, now.name, "added" if old is None else "updated" if changes else "unchanged", changes
    )


def _compared(row: Row) -> Line:
    changes = (f"{each.what} {each.old or 'none'} → {each.new}" for each in row.changes)
    return Line(", ".join(changes), label=row.character)
