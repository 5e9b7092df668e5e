"""A sentence for people, which each front end draws in its own way."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["head", "plain", "good", "bad", "quiet", "struck", "story"]


class Line(Struct, frozen=True):
    """Plain text, never markup. Lines after a `head` are its details, with `label` as a column."""

    text: str
    tone: Tone = "plain"
    label: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def head(text: str) -> Line:
    return Line(text, "head")


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def fraction(chance: str) -> float:
    above, _, below = chance.partition("/")
    return int(above) / int(below or 1)


def percent(chance: str) -> str:
    """An exact chance, such as "1/8", for people. Only a certainty reads as 0% or 100%."""
    value = 100 * fraction(chance)
    if "/" in chance and not 0.01 <= value <= 99.99:
        return "<0.01%" if value < 1 else ">99.99%"
    return f"{value:.2f}".rstrip("0").rstrip(".") + "%"


def taken_back(lines: Sequence[Line]) -> list[Line]:
    struck = [Line(line.text, "struck", line.label) for line in lines]
    return [head("The GM takes this back:"), *struck] if lines else []


def put_back(lines: Sequence[Line]) -> list[Line]:
    return [head("The GM puts this back:"), *lines] if lines else []
