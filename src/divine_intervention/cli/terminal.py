"""Writing to a terminal or a pipe. All text passes through here, and cannot drive either."""

import os
import sys
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal
from unicodedata import category, east_asian_width

import click
from msgspec import Struct

from ..rules.names import harmless
from ..table.text.line import Line, Tone

Style = Tone | Literal["warn", "accent"]

STYLES: dict[Style, dict[str, Any]] = {
    "plain": {},
    "head": {"bold": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "warn": {"fg": "yellow"},
    "quiet": {"dim": True},
    "struck": {"dim": True, "strikethrough": True},
    "story": {"fg": "cyan"},
    "accent": {"fg": "cyan"},
}


class Cell(Struct, frozen=True):
    text: str
    tone: Style = "plain"


def at_a_terminal() -> bool:
    """Whether someone is there to answer a question."""
    return sys.stdin.isatty() and _columns() is not None


def _columns() -> int | None:
    # On Windows, NUL says that it is a terminal, and then has no size.
    with suppress(OSError):
        return os.get_terminal_size().columns or 80 if sys.stdout.isatty() else None
    return None


def in_colour(err: bool = False) -> bool:
    stream = sys.stderr if err else sys.stdout
    # Windows' old console would print the codes themselves.
    plain = os.environ.get("TERM") == "dumb" or (
        sys.platform == "win32" and "WT_SESSION" not in os.environ
    )
    return stream.isatty() and not (plain or os.environ.get("NO_COLOR"))


def styled(text: str, tone: Style, err: bool = False) -> str:
    text = harmless(text)
    return click.style(text, **STYLES[tone]) if in_colour(err) and text and STYLES[tone] else text


def say(text: str = "", tone: Style = "plain", indent: int = 0, err: bool = False) -> None:
    for line in _wrapped(text, indent):
        click.echo(" " * indent + styled(line, tone, err) if line else "", err=err)


def width_of(text: str) -> int:
    # wcwidth knows more cases, but takes as long to import as a whole command does to run.
    spacing = (letter for letter in text if category(letter) not in ("Mn", "Me", "Cf"))
    return sum(1 + (east_asian_width(letter) in "WF") for letter in spacing)


def _wrapped(text: str, indent: int) -> list[str]:
    """Wrapped to the terminal. A pipe gets whole lines."""
    lines = harmless(text).split("\n")
    if (width := _columns()) is None:
        return lines
    room = max(width - indent - 1, 20)
    options: Any = {"break_on_hyphens": False, "break_long_words": False}
    return [part for line in lines for part in textwrap.wrap(line, room, **options) or [""]]


def columns(rows: Iterable[Sequence[Cell | str]], indent: int = 2) -> None:
    """Align cells in columns, leaving out any that is empty. The last one wraps."""
    table = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    aligned = zip(*(cells[:-1] for cells in table), strict=True)
    widths = [max(width_of(cell.text) for cell in column) for column in aligned]
    for *cells, last in table:
        start = " " * indent
        for cell, width in zip(cells, widths, strict=True):
            if width:
                start += styled(cell.text, cell.tone) + " " * (width - width_of(cell.text) + 3)
        hang = indent + sum(width + 3 for width in widths if width)
        for line in _wrapped(last.text, hang):
            click.echo((start + styled(line, last.tone)).rstrip())
            start = " " * hang


def section(title: str, rows: Sequence[Sequence[Cell | str]]) -> None:
    if rows:
        say(title, "head")
        columns(rows)


def row_of(line: Line) -> list[Cell | str]:
    return [line.label, Cell(line.text, line.tone)]


def tell(lines: Sequence[Line], indent: int = 0) -> None:
    """Headlines, with their details beneath and the labels of those in a column."""
    label_width = 0
    for place, line in enumerate(lines):
        if line.tone == "head" or not place:
            details = lines[place + (line.tone == "head") :]
            end = next((at for at, each in enumerate(details) if each.tone == "head"), None)
            label_width = max((width_of(each.label) for each in details[:end]), default=0)
        if line.tone == "head":
            say(line.text, "head", indent)
        elif line.tone == "story":
            say("\n" * bool(place) + str(line), line.tone, indent)
        elif line.label and label_width <= 40:
            label = line.label + " " * (label_width - width_of(line.label))
            tone = line.tone if line.tone in ("struck", "quiet") else "plain"
            columns([[Cell(label, tone), Cell(line.text, line.tone)]], indent + 2)
        else:
            say(str(line), line.tone, indent + 2)
