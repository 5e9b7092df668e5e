"""Gods from a table, saved from a spreadsheet or pasted from a wiki."""

import re
from collections.abc import Iterator, Sequence

from ...rules import limits, names
from ...rules.gods import God
from ...rules.refusals import Refusal
from ..spreadsheet.headers import Section, Wanted
from ..spreadsheet.table import Contents, HeadedRow, read_table
from ..text import quoted
from ..values import says_nothing
from .fields import REQUIRED, SPELLINGS, WrittenGod, god_of, too_many_gods

_SENTENCE_END = re.compile(r"[.!?][\"”’)]?$")
_LORE = ("concerns", "morals")
_WORDS_IN_A_SENTENCE = 6
_SENTENCES_IN_AN_ARTICLE = 3


class _Columns(Wanted):
    def places(self, section: Section, notes: list[str]) -> dict[int, str]:
        """A wiki may have both Portfolio and Spheres. The first is read."""
        places: dict[int, str] = {}
        for place, column in super().places(section, notes).items():
            if column not in _LORE or column not in places.values():
                places[place] = column
        return places


def gods_in_table(file: str, data: bytes, notes: list[str]) -> Iterator[tuple[WrittenGod, God]]:
    """Whatever is passed over goes in `notes`."""
    table = read_table(file, data, _Columns(SPELLINGS, REQUIRED))
    written = [row for row in table.rows if row.cells["name"] != "```"]
    rows = _without_prose_below(written)
    notes += [*table.notes, *table.others]
    if prose := written[len(rows) :]:
        notes.append(f"{prose[0].where}: the text from here on is not read.")
    if len(rows) > limits.GODS:
        raise too_many_gods(file)
    _refuse_unread_gods(table)
    _refuse_misspelt_columns(file, table)
    neighbours = {names.key(row.cells["name"][: limits.NAME]) for row in rows}
    for row in rows:
        if _is_only_text(row):
            raise row.bad(
                "target",
                f"{quoted(row.cells['name'])} has no numbers. Fill them in, or delete the row if "
                "it is not a god.",
            )
        entry = WrittenGod(f"row {row.line.number}", _stated(row, notes), row.bad)
        yield entry, god_of(entry, neighbours)


def _stated(row: HeadedRow, notes: list[str]) -> dict[str, str]:
    """The cells, without a dash that stands for no lore, or lore that we have no room for."""
    values = dict(row.cells)
    limit = limits.TEXT
    for column in _LORE:
        text = values.get(column, "")
        if len(text) > limit:
            notes.append(
                f"{row.where}: {row.heading(column)} is over {limit:,} characters, so left out."
            )
        if len(text) > limit or says_nothing(text):
            values.pop(column, None)
    return values


def _is_only_text(row: HeadedRow) -> bool:
    return [column for column, cell in row.cells.items() if cell] == ["name"]


def _is_sentence(text: str) -> bool:
    return text.count(" ") + 1 >= _WORDS_IN_A_SENTENCE and bool(_SENTENCE_END.search(text[-2:]))


def _without_prose_below(rows: Sequence[HeadedRow]) -> Sequence[HeadedRow]:
    """Leave out notes or the rest of an article, but not what may be a god with no numbers."""
    end = len(rows)
    while end and _is_only_text(rows[end - 1]):
        end -= 1
    sentences = [_is_sentence(row.cells["name"]) for row in rows[end:]]
    set_apart = 0 < end < len(rows) and rows[end].line.number > rows[end - 1].line.number + 1
    is_article = set_apart and sum(sentences) >= _SENTENCES_IN_AN_ARTICLE
    return rows[:end] if is_article or all(sentences) else rows


def _refuse_unread_gods(table: Contents) -> None:
    """Rows sorted above the header or kept on another sheet would vanish from the pantheon."""
    if table.unread:
        raise Refusal("bad_file", f"{table.unread[0]} Put all the gods below one header.")


def _refuse_misspelt_columns(file: str, table: Contents) -> None:
    """An optional column that is passed over for a slip would lose its values unseen."""
    absent = [
        each for each in ("master", "opponents") if table.rows and each not in table.rows[0].cells
    ]
    for heading in table.ignored:
        if meant := names.near(heading[: limits.NAME], absent, cutoff=0.8):
            raise Refusal(
                "bad_file",
                f"{file}, column {quoted(heading)}: did you mean {meant[0].title()}? "
                "Correct the heading, or remove the column.",
            )
