"""Writing to a terminal or a pipe. All text passes through here, and cannot drive either."""

import os
import sys
import textwrap
from collections.abc import Iterable, Sequence
from itertools import takewhile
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
    if not sys.stdout.isatty():
        return None
    try:
        return os.get_terminal_size().columns or 80
    except OSError:
        # On Windows, NUL says that it is a terminal, and then has no size.
        return None


def in_colour() -> bool:
    """Click itself leaves colour out of a pipe."""
    # Windows' old console would print the codes themselves.
    old_console = sys.platform == "win32" and "WT_SESSION" not in os.environ
    return not (old_console or os.environ.get("TERM") == "dumb" or os.environ.get("NO_COLOR"))


def styled(text: str, tone: Style) -> str:
    text = harmless(text)
    return click.style(text, **STYLES[tone]) if text and STYLES[tone] and in_colour() else text


def say(text: str = "", tone: Style = "plain", indent: int = 0, err: bool = False) -> None:
    for line in _wrapped(text, indent):
        click.echo(" " * indent + styled(line, tone) if line else "", err=err)


def width_of(text: str) -> int:
    # wcwidth knows more cases, but takes as long to import as a whole command does to run.
    spacing = (letter for letter in text if category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in spacing)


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
    label_width = _label_width(lines)
    for place, line in enumerate(lines):
        if line.tone == "head":
            label_width = _label_width(lines[place + 1 :])
            say(line.text, "head", indent)
        elif line.tone == "story":
            if place:
                say()
            say(str(line), line.tone, indent)
        elif line.label and label_width <= 40:
            label = line.label + " " * (label_width - width_of(line.label))
            tone = line.tone if line.tone in ("struck", "quiet") else "plain"
            columns([[Cell(label, tone), Cell(line.text, line.tone)]], indent + 2)
        else:
            say(str(line), line.tone, indent + 2)


def _label_width(lines: Sequence[Line]) -> int:
    """Of the widest label before the next headline."""
    details = takewhile(lambda line: line.tone != "head", lines)
    return max((width_of(line.label) for line in details), default=0)
