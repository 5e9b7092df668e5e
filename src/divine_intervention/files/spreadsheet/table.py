"""A table under the headers people use, from whatever their spreadsheet saved."""

import re
from collections.abc import Collection, Mapping

from ftfy import fix_encoding
from msgspec import Struct

from ...rules import limits, names
from ...rules.refusals import Refusal
from ..text import WORKBOOK, quoted, some, text_of, too_large
from .grids import SEPARATORS, Grid, GridLine, Unreadable, split_text, unclosed_quote
from .headers import Section, Wanted, plain
from .sections import find_sections

_FORMULA_ERROR = re.compile(r"#(N/?[ABDV]|[¡¿]?[A-ZÀ-ÞА-Я/.0]{3,12}[!?])|Err:5\d\d")
# Room for the most characters or gods, with totals and remarks among them.
_MOST_ROWS = 2 * limits.CHARACTERS
_AS_TEXT = re.compile(r'="([^"]*)"')


class HeadedRow(Struct, frozen=True):
    """`cells` has every column that the file has, and "" where the cell is empty."""

    file: str
    section: Section
    line: GridLine
    places: Mapping[str, int]
    cells: dict[str, str]

    @property
    def place(self) -> str:
        return self.section.grid.where(self.line.number)

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}"

    def heading(self, column: str) -> str:
        return self.section.heading(self.places[column]) if column in self.places else column

    def under(self, headings: Collection[str]) -> list[str]:
        """The cells of columns that are not read, by their `plain` headings."""
        header, places = self.section.header, range(len(self.line.cells))
        return [self.line.text(at) for at in places if plain(header.text(at)) in headings]

    def bad(self, column: str, reason: str) -> Refusal:
        across = "row" if self.section.grid.turned else "column"
        return Refusal("bad_file", f"{self.where}, {across} {self.heading(column)}: {reason}")


class Contents(Struct, frozen=True):
    """`ignored` has the headers not used. `notes` says what was passed over or is odd.

    `unread` is about whole rows that may belong in the table, and `others` about other tables.
    """

    rows: list[HeadedRow]
    ignored: list[str]
    notes: list[str]
    unread: list[str]
    others: list[str]


def read_table(name: str, data: bytes, wanted: Wanted) -> Contents:
    grids = _grids(name, data)
    sections = find_sections(name, grids, wanted)
    picked = wanted.pick([section for section in sections if wanted.fits(section.header)])
    grid = picked[0].grid
    if grid.sheet and len(grids) > 1:
        name = f"{name}, sheet {grid.sheet}"
    reader = _Reader(name, wanted, grid)
    rows = [row for section in picked for row in reader.read(section)]
    here = [section for section in sections if section.grid is grid]
    unread = []
    if sheets := [section.grid.sheet for section in sections if section.grid is not grid]:
        unread.append(f"{name}: only this sheet was read, not {some(dict.fromkeys(sheets))}.")
    full = max(2, len(here[0].header.texts))
    if above := [line.number for line in here[0].above if len(line.texts) >= full]:
        unread.append(f"{name}, {grid.where(*above)}: above the header, so not read.")
    others = [section for section in here if section.lines and section not in picked]
    left_out = [_left_out(name, section) for section in others[:20]]
    return Contents(rows, list(reader.ignored), reader.notes(), unread, left_out)


def _left_out(name: str, section: Section) -> str:
    what = f"the table {quoted(section.title)}" if section.title else "another table"
    firsts = some((quoted(text) for line in section.lines for text in line.texts[:1]), 4)
    start = section.lines[0]
    return f"{name}, {section.grid.where(start.number)}: left out {what}, with {firsts}."


def _grids(name: str, data: bytes) -> list[Grid]:
    if data.startswith(WORKBOOK):
        from .workbook import read_workbook

        return read_workbook(name, data)
    text = text_of(name, data)
    if not text.strip():
        raise Refusal("bad_file", f"{name} is empty. Check that it was saved.")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise Refusal("bad_file", f"{name} is a web page or XML. Save the table as .xlsx or CSV.")
    return split_text(name, text)


class _Reader:
    """Reads the rows below a header, and refuses any whose cells may be out of place."""

    def __init__(self, name: str, wanted: Wanted, grid: Grid) -> None:
        self.name = name
        self.wanted = wanted
        self.grid = grid
        self.ignored: dict[str, None] = {}
        self.choices: list[str] = []
        self.titles: list[str] = []
        self.odd: dict[str, list[int]] = {}

    def read(self, section: Section) -> list[HeadedRow]:
        places = self._places(section)
        if section.title and not section.above:
            self.titles.append(quoted(section.title))
        bordered = self.grid.separator == "|" and not section.header.cells[0]
        rows: list[HeadedRow] = []
        for line in section.lines:
            if len(rows) > _MOST_ROWS:
                raise too_large(self.name, f"has over {limits.CHARACTERS} rows to read")
            if bordered and line.cells[0] and len(line.texts) == 1:
                self._note(line, "outside the table, so not read")
            elif re.match(r"#+ |//", line.text(0)):
                self._note(line, "skipped as a comment")
            elif any((row := self._row(section, line, places)).cells.values()):
                rows.append(row)
                if self.grid.separator and 1 < len(line.cells) <= max(places.values()):
                    early = "so check that no value is a column early"
                    self._note(line, f"shorter than the header, {early}")
            elif any(map(str.isalpha, "".join(line.texts))):
                self._note(line, "nothing in the columns that are read")
        return rows

    def notes(self) -> list[str]:
        notes = [f"{self.name}: {choice}" for choice in dict.fromkeys(self.choices)]
        if self.titles:
            titles = "title" if len(self.titles) == 1 else "titles"
            notes.append(f"{self.name}: skipped the {titles} {some(self.titles)}.")
        notes += [f"{self.name}, {self.grid.where(*at)}: {what}." for what, at in self.odd.items()]
        if self.ignored:
            notes.append(f"{self.name}: ignored {some(self.ignored, 41)}.")
        return notes

    def _note(self, line: GridLine, what: str) -> None:
        self.odd.setdefault(what, []).append(line.number)

    def _bad(self, number: int, reason: str) -> Refusal:
        return Refusal("bad_file", f"{self.name}, {self.grid.where(number)}: {reason}")

    def _places(self, section: Section) -> dict[str, int]:
        places: dict[str, int] = {}
        columns = self.wanted.places(section, self.choices)
        for place in range(len(section.header.cells)):
            heading, column = section.heading(place), columns.get(place)
            if column in places:
                both = f"{quoted(section.heading(places[column]))} and {quoted(heading)}"
                advice = "mean the same. Rename or remove one."
                raise self._bad(section.header.number, f"the headings {both} {advice}")
            if column:
                places[column] = place
            elif heading:
                self.ignored[heading] = None
        return places

    def _row(self, section: Section, line: GridLine, places: dict[str, int]) -> HeadedRow:
        row = HeadedRow(self.name, section, line, places, dict.fromkeys(places, ""))
        try:
            row.cells["name"] = _value(row, "name")
            self._check_shape(row)
            row.cells.update({column: _value(row, column) for column in places})
        except Refusal:
            if not self.wanted.leaves_out(row.cells["name"]):
                raise
        for place, cell in enumerate(line.cells):
            if cell and not section.header.text(place):
                self.ignored[f"unheaded column {place + 1}"] = None
        return row

    def _check_shape(self, row: HeadedRow) -> None:
        number, cells = row.line.number, row.line.cells
        separator, width = self.grid.separator, len(row.section.header.cells)
        if not separator:
            return
        if any(cells[width:]):
            raise self._bad(
                number,
                f"it has {len(cells)} cells and the header has {width}. Head every column, and "
                f"put quotes around any value with a {SEPARATORS.get(separator, separator)} in it.",
            )
        texts = row.line.texts
        if len(texts) == 1 and len(row.places) > 1:
            for other, called in SEPARATORS.items():
                # In prose, a space and a word would follow it.
                if re.search(re.escape(other) + r'(?!"? "?[^\W\d])', texts[0]):
                    raise self._bad(
                        number, f"the whole row is in one cell. Split it at each {called}."
                    )
        for text in texts:
            # Two stray quotes make one cell of everything between them. Prose has spaces.
            swallowed = text.count("\n") * (width - 1)
            if swallowed and text.count(separator) >= swallowed and f"{separator} " not in text:
                raise unclosed_quote(self.name, number)


def _value(row: HeadedRow, column: str) -> str:
    place = row.places[column]
    cell = row.line.cells[place] if place < len(row.line.cells) else ""
    if isinstance(cell, Unreadable):
        raise row.bad(column, cell.reason)
    if _FORMULA_ERROR.fullmatch(cell):
        raise row.bad(column, f"{cell} is a formula's error. Mend it or type the value.")
    # A spreadsheet that took UTF-8 for another encoding has saved É as Ã‰.
    cell = fix_encoding(cell)
    if "\ufffd" in cell:
        raise row.bad(column, f"{quoted(cell)} has lost a letter. Type it again.")
    kept_as_text = _AS_TEXT.fullmatch(cell)
    return names.tidy(kept_as_text[1] if kept_as_text else cell)
