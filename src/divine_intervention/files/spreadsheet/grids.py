"""Rows of cells, split from the text that a spreadsheet or a wiki saves."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ...rules.refusals import Refusal
from ..text import some, too_large
from .wiki import plain_pipes, unmarked

ROWS = 10_000
COLUMNS = 1_000
CELLS = 600_000
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe"}
_LINES = 100_000
_LINE_LENGTH = 130_000  # Just under the longest cell that `csv` takes.

_DECLARED = re.compile(r'"?sep=([,;\t|:^~])"?[,;\t ]*\n', re.IGNORECASE)
_PIECE = re.compile(r"\S+(?: \S+)*")
_RULE = "-–—─━═=+:| \t\n\xa0"


class Unreadable(Struct, frozen=True):
    """A cell with no value to be had. It only matters in a column that we use."""

    reason: str


Cell = str | Unreadable


class GridLine(Struct):
    """A row with something in it. `apart` is below an empty row, and `ruled` is above a rule."""

    number: int
    cells: list[Cell]
    apart: bool = False
    ruled: bool = False

    @property
    def texts(self) -> list[str]:
        return [cell for cell in self.cells if cell and isinstance(cell, str)]

    def text(self, place: int) -> str:
        cell = self.cells[place] if 0 <= place < len(self.cells) else ""
        return cell if isinstance(cell, str) else ""


class Grid(Struct, frozen=True):
    """One sheet of a workbook, or one way of splitting a text. `lines` skips empty rows."""

    lines: Iterable[GridLine]
    sheet: str = ""
    separator: str = ""
    # Its lines are the file's columns.
    turned: bool = False

    def where(self, *numbers: int) -> str:
        """Lines as the file's owner would find them."""
        word = "column" if self.turned else "row"
        return f"{word}s {some(numbers, 6)}" if len(numbers) > 1 else f"{word} {numbers[0]}"


def split_text(name: str, text: str) -> list[Grid]:
    """The text under each separator that it could have. Only its header can tell which."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    separators = "".join(SEPARATORS)
    if declared := _DECLARED.match(text):  # Excel does not count this line as a row.
        separators, text = declared[1], text[declared.end() :]
    # Excel can save a million empty rows below a table.
    end = text.find("\n", len(text.rstrip(separators + " \n")))
    text = text if end < 0 else text[:end]
    if text.count("\n") > _LINES:
        raise too_large(name, f"has over {ROWS:,} rows")
    if max(map(len, text.split("\n"))) > _LINE_LENGTH:
        raise too_large(name, f"has a line of over {_LINE_LENGTH:,} characters")
    grids = [Grid(_lines(name, text, mark), separator=mark) for mark in separators]
    return [*grids, Grid(_aligned(text))]


def _lines(name: str, text: str, separator: str) -> Iterator[GridLine]:
    piped = separator == "|"
    source = io.StringIO(_mend_quotes(plain_pipes(text) if piped else text, separator))
    rows = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    number = filled = seen = 0
    last, apart = None, False
    try:
        for number, cells in enumerate(rows, 1):
            if not (joined := "".join(cells).strip()):
                apart = True
                continue
            if not joined.strip(_RULE):
                if last and not apart:
                    last.ruled = True
                continue
            if any(cells[COLUMNS:]):
                raise too_large(name, f"has over {COLUMNS:,} columns")
            filled += 1
            seen += min(len(cells), COLUMNS)
            if filled > ROWS:
                raise too_large(name, f"has over {ROWS:,} rows")
            if seen > CELLS:
                raise too_large(name, "has far more cells than a table needs")
            last = GridLine(number, [unmarked(cell, piped) for cell in cells[:COLUMNS]], apart)
            yield last
            apart = False
    except csv.Error as error:
        raise unclosed_quote(name, number + 1) from error


def unclosed_quote(name: str, row: int) -> Refusal:
    return Refusal(
        "bad_file",
        f'{name}, row {row}: a cell opens with a quote (") that is not closed. '
        "Close the quote or remove it.",
    )


def _mend_quotes(text: str, separator: str) -> str:
    """Allow what people type and `csv` rejects: `"Lars" ,` and `"Red" Lars`."""
    edge = re.escape(separator) + r"\n"
    text = re.sub(rf'(?<!")" ++(?![^{edge}])', '"', text)
    nickname = rf'(?<![^{edge}]) ?"([^"{edge}]++)"([^"{edge}]++)(?![^{edge}])'
    return re.sub(nickname, r'"""\1""\2"', text)


def _aligned(text: str) -> Iterator[GridLine]:
    """Columns lined up with spaces, as a terminal prints them."""
    rows = [list(_PIECE.finditer(row)) for row in text.split("\n", ROWS)[:ROWS] if len(row) < 500]
    model = max(rows, key=len, default=[])
    if len(model) < 2:
        return
    if len(rows) <= text.count("\n"):
        return  # Too much for a screen, and a part of it would pass for the whole.
    lines: list[GridLine] = []
    for number, pieces in enumerate(rows, 1):
        cells = [""] * len(model)
        for place, piece in enumerate(pieces):
            if len(pieces) < len(model):
                place = min(range(len(model)), key=lambda at: _distance(model[at], piece))
            cells[place] = f"{cells[place]} {piece[0]}".strip()
        apart = number > 1 and not rows[number - 2]
        if not "".join(cells).strip(_RULE):
            continue
        if lines and not apart and not any(cells[:-1]):  # The last column has wrapped.
            lines[-1].cells[-1] = f"{lines[-1].cells[-1]} {cells[-1]}"
        else:
            lines.append(GridLine(number, list(map(unmarked, cells)), apart))
    yield from lines


def _distance(one: re.Match[str], other: re.Match[str]) -> int:
    return min(abs(one.start() - other.start()), abs(one.end() - other.end()))
