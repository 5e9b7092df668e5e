"""Bringing a party in from files. Their readers are imported only when used."""

from typing import Annotated, Literal

from ...files.findings import Findings
from ...files.upload import Upload
from ...rules import importing, names, roster
from ...rules.refusals import Refusal
from ...rules.state import Character, State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.binding import yes_or_no
from ..catalog.command import About, Command, Context
from ..catalog.fields import DRY_RUN, Field
from ..catalog.reply import Reply
from ..seats import GM
from ..text import phrases
from ..text.line import Line, head
from ..views import party
from ..views.base import View
from .party import spelled


class Difference(View, frozen=True):
    """`old` is None for a newcomer's values, and for one that was not set."""

    what: str
    old: str | None
    new: str


class ImportedRow(View, frozen=True):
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
    rows: list[ImportedRow]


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
        found = self._read(context.state)
        skipped = {names.key(name): name for name in self.skip}
        if unknown := skipped.keys() - {names.key(sheet.name) for sheet in found.sheets}:
            raise Refusal(
                "invalid", f"The file has no row called “{skipped[unknown.pop()]}” to leave out."
            )
        hide_npcs = yes_or_no("hidden", self.hidden, self.no_hidden) is not False
        rows: list[ImportedRow] = []
        read_as: dict[int, str] = {}
        for sheet in found.sheets:
            if names.key(sheet.name) in skipped:
                rows.append(ImportedRow(sheet.name, sheet.name, "skipped", []))
                continue
            before, was = context.state, importing.match(context.state, sheet.name)
            if was and was.id in read_as:
                both = f"{read_as[was.id]} and {sheet.name}"
                raise Refusal("bad_file", f"{both} are one character here. Leave one out.")
            god, hints = spelled(before, sheet.god)
            found.warnings += hints
            found.warnings += importing.bring_in(
                context.decision, replace(sheet, god=god), hide_npcs
            )
            if (now := importing.match(context.state, sheet.name)) and not now.retired:
                read_as[now.id] = sheet.name
                old = _values(before, was) if was else {}
                rows.append(_row(sheet.name, now.name, old, _values(context.state, now)))
        added, updated, unchanged = (
            [row.character for row in rows if row.result == result]
            for result in ("added", "updated", "unchanged")
        )
        lines = [head(f"{len(added)} added, {len(updated)} updated, {len(unchanged)} unchanged.")]
        lines += (_compared(row) for row in rows if row.result == "updated")
        lines += (Line(note, "quiet") for note in found.notes)
        view = ImportView(added, updated, unchanged, found.notes, rows)
        return Reply(view, lines, found.warnings)

    def _read(self, state: State) -> Findings:
        from ...files.party import read_party

        skip = {names.key(name) for name in self.skip}
        whole = Findings()
        seen: dict[str, str] = {}
        for upload in self.files:
            found = read_party(upload, state.game_name, skip)
            for sheet in found.sheets:
                key = names.key(sheet.name)
                if key in seen and key not in skip:
                    both = f"{seen[key]} and {upload.name}"
                    raise Refusal("bad_file", f"{sheet.name} is in both {both}. Leave one out.")
                seen[key] = upload.name
            whole.sheets += found.sheets
            whole.notes += found.notes
            whole.warnings += found.warnings
        return whole


def _values(state: State, character: Character) -> dict[str, str | None]:
    shown = party.character(state, character, GM)
    values = {
        "NPC": "yes" if shown.npc else None,
        "Level": shown.level,
        "Health": phrases.health(character.vitals) if shown.hp is not None else None,
        "Con": shown.con,
        "God": shown.god,
        "Piety": roster.piety_towards(character, character.god) or None,
        "Favor": shown.favor,
        "Points": shown.points if state.options.points else None,
    }
    return {what: None if value is None else str(value) for what, value in values.items()}


def _row(
    name: str, character: str, old: dict[str, str | None], new: dict[str, str | None]
) -> ImportedRow:
    changes = [
        Difference(what, old.get(what), value or "none")
        for what, value in new.items()
        if value != old.get(what)
    ]
    if not old:
        return ImportedRow(name, character, "added", changes)
    return ImportedRow(name, character, "updated" if changes else "unchanged", changes)


def _compared(row: ImportedRow) -> Line:
    changes = (f"{change.what} {change.old or 'none'} → {change.new}" for change in row.changes)
    return Line(", ".join(changes), label=row.character)
