"""Gods from a table, saved from a spreadsheet or pasted from a wiki."""

import re
from collections.abc import Sequence

from ...rules import limits, names
from ...rules.refusals import Refusal
from ..spreadsheet.grids import GridLine
from ..spreadsheet.headers import Section, Wanted
from ..spreadsheet.table import Contents, HeadedRow, read_table
from ..text import quoted
from ..values import says_nothing
from .fields import NUMBERS, SPELLINGS, WrittenGod

_SENTENCE_END = re.compile(r"[.!?][\"”’)]?$")
# “Veyra, goddess of luck”, “Tharn (Demigod of War)” and “The Way, philosophy of light”. But
# “Ægir, the Drowned” and “Ro, Lady of Roses” may be whole names.
_TITLED = re.compile(
    r"(?P<name>.{1,100}?)(?:, |: | [-–—] | ?\()(?P<title>"
    r"(?:(?i:(?:[\w-]+ ){0,3}(?:demi-?)?(?:god|goddess|deity))|(?!the )[a-z][a-z ]{1,30}?)"
    r" (?i:of) (?P<concerns>[^()]+))\)?"
)
_LORE = ("concerns", "morals", "domains", "alignment")
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "average", "averages", "avg")
_WORDS_IN_A_SENTENCE = 6
_SENTENCES_IN_AN_ARTICLE = 3


class _GodsLayout(Wanted):
    def columns(self, line: GridLine) -> set[str]:
        """Domains stand in for the numbers."""
        found = super().columns(line)
        return found.union(NUMBERS) if "domains" in found else found

    def places(self, section: Section, notes: list[str]) -> dict[int, str]:
        """A wiki may have both Portfolio and Spheres. The first is read."""
        places: dict[int, str] = {}
        for place, column in super().places(section, notes).items():
            if column not in _LORE or column not in places.values():
                places[place] = column
        return places

    def is_title(self, text: str, set_off: bool) -> bool:
        """Such as “Greek Deities”, or “The Norse pantheon”."""
        return len(text) < 60 and bool(re.search(r"(?i)\b(?:gods|deities|pantheon)\b[^.]*$", text))

    def missing(self, name: str, nearest: GridLine | None) -> Refusal:
        if nearest is None:
            return Wanted(SPELLINGS, ["name", "domains"]).missing(name, None)
        reason = super().missing(name, nearest).reason
        return Refusal("bad_file", f"{reason} A column of Domains can stand for the numbers.")


def gods_in_table(file: str, data: bytes, notes: list[str]) -> list[WrittenGod]:
    """Whatever is passed over goes in `notes`."""
    table = read_table(file, data, _GodsLayout(SPELLINGS, ["name", *NUMBERS]))
    written = [row for row in table.rows if row.cells["name"] != "```"]
    rows = [row for row in _without_prose(written) if not _sums_up(row)]
    notes += table.notes + table.others
    if skipped := sorted({row.line.number for row in written} - {row.line.number for row in rows}):
        notes.append(
            f"{file}, {written[0].section.grid.where(*skipped)}: skipped as prose or totals."
        )
    # Rows sorted above the header or kept on another sheet would vanish from the pantheon.
    if table.unread:
        raise Refusal("bad_file", f"{table.unread[0]} Put all the gods below one header.")
    _refuse_misspelt_columns(file, table)
    return [WrittenGod(row.place, _stated(row, notes), row.bad) for row in rows]


def _stated(row: HeadedRow, notes: list[str]) -> dict[str, str]:
    """The cells, without a dash that stands for no value, or lore that we have no room for."""
    values = dict(row.cells)
    limit = limits.TEXT
    for column, text in row.cells.items():
        if column in _LORE and len(text) > limit:
            notes.append(
                f"{row.where}: {row.heading(column)} is over {limit:,} characters, so left out."
            )
            values[column] = ""
        # For a range, a dash could mean Never.
        elif column in (*_LORE, "target") and says_nothing(text):
            values[column] = ""
    if titled := _TITLED.fullmatch(values["name"][:limit]):
        values["name"], values["title"] = titled["name"], titled["title"]
        values["concerns"] = values.get("concerns") or titled["concerns"]
    return values


def _sums_up(row: HeadedRow) -> bool:
    return names.key(row.cells["name"]) in _SUMMARIES and not row.cells.get("domains")


def _is_only_text(row: HeadedRow) -> bool:
    return [column for column, cell in row.cells.items() if cell] == ["name"]


def _is_sentence(row: HeadedRow) -> bool:
    text = row.cells["name"]
    whole = text.count(" ") + 1 >= _WORDS_IN_A_SENTENCE and _SENTENCE_END.search(text[-2:])
    footnote = text.startswith(("*", "†", "¹")) and text.endswith(".")
    return _is_only_text(row) and bool(whole or footnote)


def _without_prose(rows: Sequence[HeadedRow]) -> list[HeadedRow]:
    """Leave out notes or the rest of an article, but not what may be a god with no numbers."""
    end = len(rows)
    while end and _is_only_text(rows[end - 1]):
        end -= 1
    set_apart = 0 < end < len(rows) and rows[end].line.apart
    if set_apart and sum(map(_is_sentence, rows[end:])) >= _SENTENCES_IN_AN_ARTICLE:
        rows = rows[:end]
    return [row for row in rows if not _is_sentence(row)]


def _refuse_misspelt_columns(file: str, table: Contents) -> None:
    """An optional column that is passed over for a slip would lose its values unseen."""
    present = {column for row in table.rows[:1] for column in row.cells}
    absent = [column for column in ("master", "opponents") if column not in present]
    for heading in table.ignored:
        if meant := names.near(heading[: limits.NAME], absent, cutoff=0.8):
            raise Refusal(
                "bad_file",
                f"{file}, column {quoted(heading)}: did you mean {meant[0].title()}? "
                "Correct the heading, or remove the column.",
            )
