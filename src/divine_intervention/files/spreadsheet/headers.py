"""What a caller is looking for in a table, under the headings that people use."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec import Struct, field

from ...rules import names
from ...rules.refusals import Refusal
from ..text import quoted
from .grids import Cell, Grid, GridLine

_RANGE_HINT = re.compile(r"[(\[][\W\d]*[)\]]")
_IDLE_ASIDES = ("ifany", "optional", "required", "name", "score", "total", "hp")


@lru_cache(maxsize=4096)
def plain(heading: str) -> str:
    """A heading without case, accents, spaces, punctuation or a hint such as `(1-20)`."""
    return "".join(filter(str.isalnum, names.key(_RANGE_HINT.sub("", heading[:100]))))


class Section(Struct, eq=False):
    """One of a file's tables. `headed` is false if it only has a title, below another's header."""

    grid: Grid
    title: str
    header: GridLine
    lines: list[GridLine] = field(default_factory=list)
    headed: bool = True
    # Below a gap, unlike a header that is repeated for each page.
    apart: bool = False
    # What comes before the file's first header.
    above: list[GridLine] = field(default_factory=list)

    def heading(self, place: int) -> str:
        return names.tidy(self.header.text(place)[:100])

    def column(self, place: int) -> list[str]:
        return [text for line in self.lines if (text := line.text(place))]


class Wanted:
    """`headers` maps each column's id to its spellings. A subclass may know more of its tables."""

    def __init__(self, headers: Mapping[str, Collection[str]], required: Collection[str]) -> None:
        self.headers = headers
        self.required = list(required)
        self.ids = {plain(column): column for column in headers}
        self.ids |= {plain(way): column for column, ways in headers.items() for way in ways}
        self.ids.pop("", None)

    def column(self, cell: Cell) -> str | None:
        if not (isinstance(cell, str) and 0 < len(cell) < 100):
            return None
        heading, bracket, aside = cell.partition("(")
        if bracket and plain(cell) not in self.ids and (column := self.ids.get(plain(heading))):
            # `Constitution (Con)` and `God (if any)` add nothing. `Con (mod)` is something else.
            same = self.ids.get(plain(aside)) == column or plain(aside) in _IDLE_ASIDES
            return column if same else None
        return self.ids.get(plain(cell))

    def columns(self, line: GridLine) -> set[str]:
        return {column for cell in line.cells if (column := self.column(cell))}

    def fits(self, line: GridLine) -> bool:
        return self.columns(line).issuperset(self.required)

    def heads_a_table(self, line: GridLine) -> bool:
        return len(self.columns(line)) > 1 and self.fits(line)

    def reshaped(self, grid: Grid, top: list[GridLine]) -> Grid:
        """The grid with a header across the top. `top` has its first lines."""
        return grid

    def is_title(self, text: str, set_off: bool) -> bool:
        """Whether these words, alone in a row, begin another part of the file.

        `set_off` is when they have a gap above, and more rows straight below.
        """
        return False

    def heads_another(self, line: GridLine, section: Section, titled: bool) -> bool:
        """Whether this row of words is the header of some other kind of table."""
        return False

    def pick(self, sections: list[Section]) -> list[Section]:
        """Those to read, out of the sections whose headers fit."""
        best = max(sections, key=lambda section: len(self.columns(section.header)))
        return [section for section in sections if section.grid is best.grid]

    def places(self, section: Section, notes: list[str]) -> dict[int, str]:
        """Which column is read from each place. Any choice that was made goes in `notes`."""
        found = enumerate(map(self.column, section.header.cells))
        return {place: column for place, column in found if column}

    def leaves_out(self, name: str) -> bool:
        """Whether the row of this name is not wanted, so that its faults do not matter."""
        return False

    def missing(self, name: str, nearest: GridLine | None) -> Refusal:
        found = self.columns(nearest) if nearest else set()
        lacking = names.listed(
            quoted(next(iter(self.headers[column]), column))
            for column in self.required
            if column not in found
        )
        if nearest:
            fault = f"{name}, row {nearest.number}: the header has no column for {lacking}."
            return Refusal("bad_file", f"{fault} Add or rename one.")
        return Refusal(
            "bad_file",
            f"{name} has no header row with {lacking}. Head each column, and part the columns "
            "with commas, semicolons, tabs or pipes.",
        )
