"""A table under the headers people use, from whatever their spreadsheet saved."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from ..rules import names
from ..rules.refusals import Refusal
from . import grids
from .grids import Cell, Line, Unreadable


class Row(Struct, frozen=True):
    """`cells` has every column that the file has, and "" where the cell is empty."""

    file: str
    number: int
    cells: dict[str, str]
    headings: Mapping[str, str]

    def bad(self, column: str, reason: str) -> Refusal:
        heading = self.headings.get(column, column)
        return Refusal("bad_file", f"{self.file}, row {self.number}, column {heading}: {reason}")


class Table(Struct, frozen=True):
    """`ignored` has the headers not used, and `notes` whatever else was passed over."""

    rows: tuple[Row, ...]
    ignored: tuple[str, ...]
    notes: tuple[str, ...] = ()


def text_of(name: str, data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None or "\0" in (text := str(best)):
        raise Refusal("bad_file", f"{name} is not text that can be read. Save it as UTF-8.")
    return text.lstrip("\ufeff")


def _plain(heading: Cell) -> str:
    return (
        "".join(filter(str.isalnum, names.key(heading[:200]))) if isinstance(heading, str) else ""
    )


def read_table(
    name: str, data: bytes, headers: Mapping[str, Collection[str]], required: Collection[str]
) -> Table:
    """Read the table in a file. `headers` maps each column's id to its spellings."""
    known = {_plain(each): column for column, ways in headers.items() for each in (column, *ways)}
    candidates: list[Iterable[Line]]
    if data.startswith(b"PK\3\4"):
        from .workbook import read_workbook

        candidates = list(read_workbook(name, data).values())
    else:
        declared, text = grids.declared_separator(text_of(name, data))
        candidates = [grids.split(name, text, each) for each in declared or grids.SEPARATORS]
    for lines in map(iter, candidates):
        for _, header in lines:
            found = {known[_plain(h)]: i for i, h in enumerate(header) if _plain(h) in known}
            if len(found) < 2 or not found.keys() >= set(required):
                continue
            headings = {column: names.tidy(str(header[i])) for column, i in found.items()}
            rows = []
            for number, cells in lines:
                row = Row(name, number, {}, headings)
                for column, i in found.items():
                    cell = cells[i] if i < len(cells) else ""
                    if isinstance(cell, Unreadable):
                        raise row.bad(column, cell.reason)
                    row.cells[column] = names.tidy(cell)
                rows.append(row)
            ignored = [str(h) for i, h in enumerate(header) if h and i not in found.values()]
            return Table(tuple(rows), tuple(map(names.tidy, ignored)))
    raise Refusal("bad_file", f"{name} has no header row with {names.listed(required)}.")
