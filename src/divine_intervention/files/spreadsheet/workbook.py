"""The cells of an .xlsx workbook, as the text that its owner sees."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from ...rules import limits, names
from ...rules.refusals import Refusal
from ..text import too_large
from .grids import CELLS, COLUMNS, ROWS, Cell, Grid, GridLine, Unreadable
from .wiki import unmarked

_GROWTH = 10_000_000  # Bytes gained by unpacking. Pictures gain none.
_PARTS = 2_000
_SHEETS = 100
_TAGS = 600_000
_STYLE_TAGS = 100_000  # Each costs ten times what a cell does.
_LAST_ROW = 1_048_576  # Excel's own, where a styled empty row can sit.
_LITERAL = re.compile(r'"[^"]*"|\\.')


def read_workbook(name: str, data: bytes) -> list[Grid]:
    """Each visible sheet."""
    try:
        unpacked = _unpacked(name, data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and features we do not read.
            return list(_sheets(name, unpacked))
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise Refusal(
            "bad_file", f"{name} is damaged or is not a workbook. Save it again as .xlsx or CSV."
        ) from error


def _unpacked(name: str, data: bytes) -> bytes:
    """A copy without compression, so that a part which understates its size cannot swell."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = packed.infolist()
        size = sum(part.file_size for part in parts)
        if len(parts) > _PARTS or size > min(len(data) + _GROWTH, 2 * limits.FILE_BYTES):
            raise too_large(name, "unpacks to far more than a table needs")
        for marker, kind in (("mimetype", "an OpenDocument file"), ("xl/workbook.bin", "an .xlsb")):
            if marker in packed.namelist():
                raise Refusal("bad_file", f"{name} is {kind}. Save it as .xlsx or CSV.")
        tags = 0
        for part in {part.filename: part for part in parts}.values():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            if content.count(b"<sheet ") > _SHEETS:
                raise too_large(name, f"has over {_SHEETS} sheets")
            here = content.count(b"<")
            tags += here
            if tags > _TAGS or (part.filename == "xl/styles.xml" and here > _STYLE_TAGS):
                raise too_large(name, "unpacks to far more than a table needs")
            plain.writestr(part.filename, content)
    return copy.getvalue()


def _sheets(name: str, data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    # One view has the results and the other the formulas. It takes both to see a result missing.
    results: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    room = float(CELLS)
    for shown, written in zip(results.worksheets, formulas.worksheets, strict=True):
        if shown.sheet_state != "visible":
            continue
        shown.reset_dimensions()  # The stated size is often wrong.
        written.reset_dimensions()
        lines: list[GridLine] = []
        for number, (row, source) in enumerate(zip(shown.rows, written.rows, strict=True), 1):
            room -= len(row) or CELLS / _LAST_ROW / 3
            if room < 0 or number > _LAST_ROW or len(lines) > ROWS:
                raise too_large(name, "has far more cells than a table needs")
            if row and any(cells := list(map(_cell, row, source))):
                if any(cells[COLUMNS:]):
                    raise too_large(name, f"has over {COLUMNS:,} columns")
                # A workbook stores a long text once, however many cells repeat it.
                room -= sum(len(cell) for cell in cells if isinstance(cell, str)) / 50
                apart = bool(lines) and lines[-1].number < number - 1
                lines.append(GridLine(number, cells[:COLUMNS], apart))
        yield Grid(lines, sheet=names.tidy(shown.title[: limits.NAME]))


def _cell(shown: Any, written: Any) -> Cell:
    value = shown.value
    if value is None:
        if written.data_type == "f" and shown.data_type != "str":
            return Unreadable("the formula has no saved result. Open the file and save it again.")
        return ""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        percent = "%" in _LITERAL.sub("", shown.number_format[:255])
        return f"{value * 100:.15g}%" if percent else f"{value:.15g}"
    return unmarked(str(value))
