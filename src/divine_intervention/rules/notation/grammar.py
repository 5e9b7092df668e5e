"""Dice, numbers, signs and brackets: from text to tokens, and from tokens to terms."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from .. import limits
from ..expression import Pool
from ..refusals import Refusal

Terms = tuple[int | Pool | str, ...]
Kind = Literal["number", "pool", "label", "+", "-", "*", "/", "(", ")"]

_WORD_ENDS = r"(?![^\W\d_])"
_CHANGE = (
    rf"[kdp][hl](?: ?[0-9]+|{_WORD_ENDS})|k[0-9]+|(?a:min?|max?) ?[0-9]+"
    rf"|ro ?(?:[<>]=?|=)? ?[0-9]+|(?<! )(?:k|ro){_WORD_ENDS}|- ?[hl](?![\w'’]|-[^\W\d_]{{2}})"
)
# Compiled on first use, since most commands roll nothing.
_TOKEN = (
    r"(?i)(?P<pool>(?:(?P<count>[0-9]+) ?)?d ?(?P<sides>[0-9]+|%)"
    rf"(?P<changes>(?:d[0-9]+)?(?: ?(?:{_CHANGE}))*))"
    r"|(?P<number>[0-9]+)|(?P<label>\[[^\[\]]*\])|[-+*/()]|x(?= ?(?:[0-9(]|d[0-9%]))"
)
_EACH_CHANGE = r"(-[hl]|[kdp][hl]|min?|max?|ro|[kd])([<>=]*)([0-9]*)"
# Other rollers' names for our changes.
_SAME_AS = {"k": "kh", "d": "dl", "-l": "dl", "-h": "dh", "pl": "dl", "ph": "dh"}
_SAME_AS |= {"min": "mi", "max": "ma"}
_SIGNS: dict[str, Kind] = {"+": "+", "-": "-", "*": "*", "x": "*", "/": "/", "(": "(", ")": ")"}
# How tightly each binds. Nothing reaches past an open bracket.
_BRACKET, _SUM, _PRODUCT, _SIGNED = range(4)


class Token(Struct, frozen=True):
    kind: Kind
    text: str
    start: int
    value: int | Pool = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def token_at(text: str, place: int) -> Token | None:
    found = re.compile(_TOKEN).match(text, place)
    if not found:
        return None
    if found["pool"]:
        return Token("pool", found[0], place, _pool(found))
    if found["number"]:
        return Token("number", found[0], place, int(found[0]))
    return Token("label" if found["label"] else _SIGNS[found[0].lower()], found[0], place)


def _pool(found: re.Match[str]) -> Pool:
    count, sides = int(found["count"] or 1), int(found["sides"].replace("%", "100"))
    written = found["changes"].lower().replace(" ", "")
    changes, again = [], []
    for name, comparison, digits in re.findall(_EACH_CHANGE, written):
        number = int(digits or 1)
        if name == "ro":
            again.append(faces_that_are(comparison, number))
            continue
        if name in ("d", "-l", "-h") and number >= count:
            # Such as d20d4, which has lost its plus.
            raise bad(found.string, f"{found[0]} drops every die", "To add dice, write d20+d4.")
        changes.append((_SAME_AS.get(name, name), number))
    return Pool(count, sides, tuple(changes), tuple(again))


def faces_that_are(comparison: str, number: int) -> range:
    below = {"<": number - 1, "<=": number}
    above = {">": number + 1, ">=": number}
    lowest = 1 if comparison in below else above.get(comparison, number)
    highest = limits.SIDES if comparison in above else below.get(comparison, number)
    return range(lowest, highest + 1)


def postfix(text: str, tokens: Iterable[Token]) -> Terms:
    """The shunting-yard algorithm. A sign with nothing before it is taken from, or added to, 0."""
    terms: list[int | Pool | str] = []
    waiting: list[tuple[int, str]] = []

    def release(binding: int) -> None:
        while waiting and waiting[-1][0] >= binding:
            terms.append(waiting.pop()[1])

    wants_value = True
    for token in tokens:
        match wants_value, token.kind:
            case True, "number" | "pool":
                terms.append(token.value)
                wants_value = False
            case True, "(":
                waiting.append((_BRACKET, "("))
            case True, "+" | "-":
                terms.append(0)
                waiting.append((_SIGNED, token.kind))
            case False, "+" | "-" | "*" | "/":
                binding = _SUM if token.kind in ("+", "-") else _PRODUCT
                release(binding)
                waiting.append((binding, token.kind))
                wants_value = True
            case False, ")" if (_BRACKET, "(") in waiting:
                release(_SUM)
                waiting.pop()
            case False, "label":
                pass
            case _:
                raise unreadable(text, token.start)
    release(_SUM)
    if wants_value or waiting:
        raise bad(text, "it stops short, at the end")
    return tuple(terms)


_ADVICE = "Try something like d20+5 or 2d6+3."


def unreadable(text: str, place: int, advice: str = _ADVICE) -> Refusal:
    why = f"“{text[place : place + 12]}” at character {place + 1} is not dice notation"
    return bad(text, why, advice)


def bad(text: str, why: str, advice: str = _ADVICE) -> Refusal:
    return Refusal("bad_expression", f"Cannot roll “{text}”: {why}. {advice}")
