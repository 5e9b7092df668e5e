"""The cells of an .xlsx workbook, as the text that its owner sees."""

import io
import warnings
import zipfile
from datetime import date, datetime, time
from typing import Any

from ..rules.refusals import Refusal
from .grids import COLUMNS, ROWS, Cell, Line, Unreadable, too_large

UNPACKED_BYTES = 50_000_000


def read_workbook(name: str, data: bytes) -> dict[str, list[Line]]:
    """Each visible sheet's rows, by its title."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > UNPACKED_BYTES:
                raise too_large(name, "unpacks to far more than a table needs")
        from openpyxl import load_workbook

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            return {
                sheet.title: _lines(name, sheet, formulas[sheet.title])
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise Refusal(
            "bad_file", f"{name} is not a readable workbook. Save it again as .xlsx or CSV."
        ) from error


def _lines(name: str, values: Any, formulas: Any) -> list[Line]:
    values.reset_dimensions()
    formulas.reset_dimensions()
    lines = []
    for number, (row, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if number > ROWS:
            raise too_large(name, f"has over {ROWS:,} rows")
        cells = [_cell(*pair) for pair in zip(row[:COLUMNS], written, strict=False)]
        if any(cells):
            lines.append((number, cells))
    return lines


def _cell(cell: Any, written: Any) -> Cell:
    value = cell.value
    if value is None:
        if written.data_type == "f" and cell.data_type != "str":
            return Unreadable("the formula has no saved result. Open the file and save it again.")
        return ""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}"
    return str(value)
