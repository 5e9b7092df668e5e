"""A god's target and ranges, as rulebooks print them and people type them."""

import re

from ...rules import limits
from ..text import quoted
from ..values import NO_FRACTION, BadValueError, plain_figure

_WHOLE = r"(\d{1,3})" + NO_FRACTION
_THROUGH = r" ?(?:--?|~|to|through|thru|\.\.\.?) ?"
_TARGET = re.compile(
    rf"(?:dc ?|>= ?)?{_WHOLE}"
    rf"(?: ?\+| ?(?:or|and) (?:higher|more|better|above|greater|over|up)|{_THROUGH}20\+?)?"
)
_UP_TO = re.compile(rf"(?:<= ?|up to )?{_WHOLE}(?: ?(?:or|and) (?:less|lower|under|below))?")
_FROM_TO = re.compile(rf"(\d{{1,3}}){_THROUGH}(\d{{1,3}})")
_WORDS = {"always": 20, "allways": 20, "never": 0, "none": 0}
_RANGES = "Write a range such as 1 - 12, or Always or Never."


def read_target(text: str) -> int:
    """The number that d20 + modifiers must reach."""
    lowest, highest = limits.TARGET
    found = _TARGET.fullmatch(plain_figure(text))
    if found and lowest <= int(found[1]) <= highest:
        return int(found[1])
    fault = f"{quoted(text)} is not a target" if text else "the target is missing"
    raise BadValueError(
        f"{fault}. Write a whole number from {lowest} to {highest}, as 18, 18+ or 18 or higher."
    )


def read_range(text: str) -> int:
    """The top of a range of d20 faces that starts at 1."""
    plain = plain_figure(text)
    if plain in _WORDS:
        return _WORDS[plain]
    if found := _UP_TO.fullmatch(plain):
        top = int(found[1])
    elif (found := _FROM_TO.fullmatch(plain)) and int(found[1]) == 1 <= int(found[2]):
        top = int(found[2])
    elif (found and int(found[1]) < int(found[2])) or re.fullmatch(
        r"\d+ ?(\+|or higher|or more)", plain
    ):
        raise BadValueError(f"{quoted(text)} does not start at 1, as every range must. {_RANGES}")
    elif re.search(r"\d", plain):
        raise BadValueError(
            f"{quoted(text)} is not a range. {_RANGES} If a spreadsheet has turned it into a date, "
            "format the column as text, or type only the last number: 12."
        )
    else:
        fault = f"{quoted(text)} is not a range" if text else "the range is missing"
        raise BadValueError(f"{fault}. {_RANGES}")
    if top > 20:
        raise BadValueError(f"{quoted(text)} goes past 20, the highest face of a d20. {_RANGES}")
    return top
