"""The checks on a single value that every kind of file shares."""

import unicodedata

from ..rules import limits, names
from .text import quoted

_NOTHING = {"", "?", "n/a", "n.a.", "na", "none", "null", "nil", "nan", "tbd", "unknown"}
_NO_GOD = {"nogod", "nodeity", "atheist", "godless"}
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    # A footnote's mark is no digit of the number before it.
    | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "*")
    | {"⁄": "/", "≥": ">=", "≤": "<="}
)
# `5.000` could be five thousand, so it does not match.
NO_FRACTION = r"(?:[.,]00?)?"


class BadValueError(Exception):
    """Why a value cannot be used. Whoever catches it knows where the value was."""


def says_nothing(text: str) -> bool:
    """An empty cell, a dash, `n/a` and the like."""
    return len(text) < 20 and names.key(text) in _NOTHING


def plain_figure(text: str) -> str:
    """In lower case and a keyboard's signs, less the apostrophe that keeps a cell as text."""
    plain = unicodedata.normalize("NFKC", text[: 2 * limits.NAME].translate(_MARKS))
    return plain.lower().strip(" '‘’")


def in_range(value: int, bounds: tuple[int, int]) -> int:
    low, high = bounds
    if not low <= value <= high:
        raise BadValueError(f"{value} is out of range. It runs from {low:,} to {high:,}.")
    return value


def checked_name(text: str) -> str:
    name = names.tidy(text[: limits.TEXT])
    if len(name) > limits.NAME:
        raise BadValueError(f"{quoted(name)} is too long. A name has up to {limits.NAME} letters.")
    if not names.key(name):
        raise BadValueError("there is no name. Every character needs one.")
    return name


def checked_god(text: str) -> str | None:
    god = names.tidy(text[: limits.TEXT])
    return None if says_nothing(god) or names.key(god) in _NO_GOD else checked_name(god)
