"""Rows of text cells, split from the text that a spreadsheet or a wiki saves."""

import csv
import io
import re
from collections.abc import Iterator

from msgspec import Struct

from ..rules.refusals import Refusal

ROWS = 20_000
COLUMNS = 1_000
SEPARATORS = ",;\t|"

_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_RULE = re.compile(r"[-–—=:+|\s]*[-–—=]{2}[-–—=:+|\s]*|[\s|]*:?-:?\s*(\|\s*:?-:?\s*)+\|?\s*")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")


class Unreadable(Struct, frozen=True):
    """A cell with no value to be had. It only matters in a column that we use."""

    reason: str


Cell = str | Unreadable
Line = tuple[int, list[Cell]]


def too_large(name: str, what: str) -> Refusal:
    return Refusal("too_large", f"{name} {what}. Check that it is the right file.")


def declared_separator(text: str) -> tuple[str | None, str]:
    """Excel's `sep=;` line, which Excel does not count as a row, and the text below it."""
    found = _DECLARED.match(text)
    return (found[1], text[found.end() :]) if found else (None, text)


def split(name: str, text: str, separator: str) -> Iterator[Line]:
    """The rows that hold anything, with their numbers."""
    rows = _piped(text) if separator == "|" else _quoted(name, text, separator)
    for number, cells in enumerate(rows, 1):
        if len(cells) > COLUMNS and any(cells[COLUMNS:]):
            raise too_large(name, f"has over {COLUMNS:,} columns")
        if number > ROWS:
            raise too_large(name, f"has over {ROWS:,} rows")
        if "".join(cells).strip():
            yield number, list(cells[:COLUMNS])


def _quoted(name: str, text: str, separator: str) -> Iterator[list[str]]:
    done = 0
    lines = io.StringIO(text.rstrip(separator + " \r\n"), newline="")
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            done += 1
            yield cells
    except csv.Error as error:
        raise Refusal(
            "bad_file",
            f'{name}, row {done + 1}: a cell opens with a quote (") that is not closed at its end.'
            " Close the quote or remove it.",
        ) from error


def _piped(text: str) -> Iterator[list[str]]:
    for line in io.StringIO(text, newline=None):
        line = line.strip()
        if _RULE.fullmatch(line[:200]):
            yield []
        else:
            cells = re.split(r"(?<!\\)\|", line)
            yield [_EMPHASIS.sub(r"\2", cell.strip()[:200]).replace("\\|", "|") for cell in cells]
