"""The rolls that other tools print, taken apart into dice, faces and a total.

Tools differ only in where the faces and the total stand:

faces after their dice    2d20kh1 (4, 13) + 7 = 20
faces before their dice   20 ⟵ [13, 4] 2d20kh1 + 7
faces after the formula   2d20kh1+7: [4d, 13]+7 = 20, or rolling 2d20kh1+7 (4+13)+7 = 20
no faces                  1d20+7 = 20

No pattern here gives back what it has matched, so the work grows only with the text.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

_DICE = r"[0-9]*+[dD](?:[0-9]++|%)(?:[a-zA-Z!]++(?:[<>]=?+|=)?+[0-9]*+|[<>]=?+[0-9]++)*+"
# A floor shows as “3 -> 10”, and marks such as “d” for dropped follow a face.
_FACE = r"[0-9]{1,9}+(?: ?-> ?[0-9]++)*+[a-z!^*_]{0,4}+"
_LIST = rf"\s?{_FACE}(?:\s?[,+]\s?{_FACE})*+\s?"
_SQUARE = rf"\[{_LIST}\]"
_FACES = rf"{_SQUARE}|\({_LIST}\)"
LABEL = rf"(?!{_SQUARE})\[[^\[\]\n]{{0,100}}+\]"
_THROWN = rf"(?:{_SQUARE} ?)?+{_DICE}(?: ?(?:{_FACES}))?+"
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"
_SIGN = r"//|[<>=!]=|[-+*/%<>]"
_OTHER = rf"{_NUMBER}|{_SIGN}|[()]"
_TOTAL_BEFORE = rf"(?:'([^\n⟵]{{0,100}})', )?(?<![\w.])(-?{_NUMBER}) ?⟵ ?\Z"
_TOTAL_AFTER = r"\s?(?:=|Total:|Result:)\s?(-?[0-9]++(?:[.,][0-9]++)?+)"


def _sum_of(dice: str) -> str:
    value = rf"(?:{dice}|{_NUMBER})(?: ?(?:\)|{LABEL}))*+"
    return rf"(?<![\w.])(?:[-(]|(?<=\() ){{0,20}}+{value}(?: ?(?:{_SIGN})[-+( ]{{0,20}}+{value})*+"


class Thrown(Struct, frozen=True):
    dice: str
    faces: str


class Printed(Struct):
    """One roll. `fault` says why it cannot be read, which matters only if it is a d20 roll."""

    start: int
    end: int
    parts: list[Thrown | str]
    total: str | None = None
    comment: str = ""
    fault: str = ""

    @property
    def thrown(self) -> list[Thrown]:
        return [part for part in self.parts if isinstance(part, Thrown)]

    @property
    def shows_faces(self) -> bool:
        return any(part.faces for part in self.thrown)

    @property
    def has_d20(self) -> bool:
        return any(re.match(r"(?i)(?!0+d)[0-9]*d20(?![0-9])", part.dice) for part in self.thrown)

    def take(self, text: str, pattern: str) -> re.Match[str] | None:
        """If this comes next in the text, it is part of the roll."""
        if found := re.compile(pattern).match(text, self.end):
            self.end = found.end()
        return found


def rolls(text: str) -> Iterator[Printed]:
    place, sums = 0, re.compile(_sum_of(_THROWN))
    while found := sums.search(text, place):
        roll = Printed(*found.span(), _parts(found[0]))
        if not all(part.faces for part in roll.thrown):
            roll = _with_faces_after(text, roll) or roll
        if roll.thrown:
            _take_total(text, roll)
            if roll.shows_faces or roll.total is not None:
                yield roll
        place = roll.end


def _parts(text: str) -> list[Thrown | str]:
    parts: list[Thrown | str] = []
    thrown = rf"(?:({_SQUARE}) ?)?({_DICE})(?: ?({_FACES}))?"
    for before, dice, after, other in re.findall(rf"{thrown}|{LABEL}|({_OTHER})", text):
        if dice:
            parts.append(Thrown(dice, before or after))
        elif other:
            parts.append(other)
    return parts


def _with_faces_after(text: str, first_sight: Printed) -> Printed | None:
    """A formula, and then the same sum with faces for dice. That may leave the numbers out."""
    formula = re.compile(_sum_of(_DICE)).match(text, first_sight.start)
    if not formula:
        return None
    roll = Printed(*formula.span(), _parts(formula[0]))
    if len(roll.thrown) < len(first_sight.thrown):
        return None
    if text.endswith(("rolling ", "Rolling "), 0, roll.start):
        roll.take(text, r" [^\W\d_][^\n()=]{0,100}+")  # What was said after the formula.
    roll.take(text, " ?[:=]")
    for place, part in enumerate(roll.parts):
        if isinstance(part, str):
            following = re.compile(rf"\s?({_OTHER})").match(text, roll.end)
            if following and following[1] == part:
                roll.end = following.end()
        # Faces that were dropped may be listed a second time.
        elif faces := roll.take(text, rf",?\s?({_FACES})(?: {_SQUARE})*+"):
            roll.parts[place] = Thrown(part.dice, faces[1])
        roll.take(text, rf"(?:\s?{LABEL})*+")
    return roll if roll.shows_faces else None


def _take_total(text: str, roll: Printed) -> None:
    """Without a total to check it by, a roll is believed only if it is the whole text."""
    before = text[max(roll.start - 150, 0) : roll.start]
    if found := re.search(_TOTAL_BEFORE, before):
        roll.comment, roll.total = found[1] or "", found[2]
        roll.start -= len(found[0])
    elif found := roll.take(text, _TOTAL_AFTER):
        roll.total = found[1]
        reason = re.compile(r"\sReason: ([^\n🎲]{1,100})").match(text, roll.end)
        roll.comment = reason[1] if reason else ""
    within_a_sentence = _drop_opening(roll.parts)
    if not all(isinstance(part, Thrown) or _is_plain(part) for part in roll.parts):
        roll.fault = "only whole numbers that are added, taken away or multiplied can be read"
    elif not within_a_sentence and re.search(r"(?:\+|[0-9)] ?[*/%]) ?\Z", before):
        roll.fault = "what comes before it is not understood"
    elif roll.total is None and (before.lower() not in ("", "rolling ") or roll.end < len(text)):
        roll.fault = "no total follows it"
    elif re.compile(r" ?[-+*/] ?[0-9\[]").match(text, roll.end):
        roll.fault = "the sum goes on"


def _is_plain(part: str) -> bool:
    return part.isdigit() or part in ("+", "-", "*", "(", ")")


def _drop_opening(parts: list[Thrown | str]) -> bool:
    """A roll within a sentence stands in brackets, which close after its total."""
    unclosed: list[int] = []
    for place, part in enumerate(parts):
        if part == "(":
            unclosed.append(place)
        elif part == ")" and unclosed:
            unclosed.pop()
    if unclosed:
        del parts[: unclosed[-1] + 1]
    return bool(unclosed)
