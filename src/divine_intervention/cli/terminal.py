"""Writing to a terminal or a pipe. All text passes through here, and cannot drive either."""

import os
import sys
import textwrap
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Literal
from unicodedata import category, east_asian_width

import click

from ..rules.names import harmless
from ..table.text.line import Line, Tone

Style = Tone | Literal["warn", "accent"]

_GAP = 3
_WIDEST_LABEL = 40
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


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text) + _GAP)


def _hang(start: str, text: str, tone: Style) -> None:
    """The text wraps in a column of its own, to the right of `start`."""
    indent = width_of(click.unstyle(start))
    for line in _wrapped(text, indent):
        click.echo((start + styled(line, tone)).rstrip())
        start = " " * indent


def columns(rows: Sequence[Sequence[str]]) -> None:
    """A table, whose first row is its headings. The last column wraps."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for place, (*cells, last) in enumerate(rows):
        tone: Style = "plain" if place else "head"
        _hang(styled("".join(map(_padded, cells, widths)), tone), last, tone)


def tell(lines: Sequence[Line]) -> None:
    """Headlines, with their details beneath and the labels of those in a column."""
    label_width = _label_width(lines)
    for place, line in enumerate(lines):
        if line.tone == "head":
            label_width = _label_width(lines[place + 1 :])
            say(line.text, "head")
        elif line.tone == "story":
            if place:
                say()
            say(str(line), line.tone)
        elif line.label and label_width <= _WIDEST_LABEL:
            tone = line.tone if line.tone in ("struck", "quiet") else "plain"
            _hang("  " + styled(_padded(line.label, label_width), tone), line.text, line.tone)
        else:
            say(str(line), line.tone, indent=2)


def _label_width(lines: Sequence[Line]) -> int:
    """Of the widest label before the next headline."""
    details = takewhile(lambda line: line.tone != "head", lines)
    return max((width_of(line.label) for line in details), default=0)
