"""What to type next after a refusal. Pages and Discord get none of it."""

import re

from ...rules.refusals import Choice, Refusal, Step

_MOST_CHOICES = 4
_ADVICE: dict[Step, str] = {
    "status": "To see what is open or waiting: divine status",
    "verdict": "To answer: divine judge success|failure --roll {number}",
    "amount": "To answer: divine amend {name} AMOUNT --roll {number}",
    "fate": "To answer: divine aid|heal|stabilize|slay {name}",
    "was": "Give it as --was 11+8.",
    "area": "For example: divine area 8d6 --vs 15 --save Ann=+2 --save Bob=14+3",
}


def quoted(name: str) -> str:
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'


def to_type(refusal: Refusal) -> str:
    if refusal.next:
        step, name, number = refusal.next
        return _ADVICE[step].format(name=quoted(name), number=number)
    if refusal.choices:
        return f"Add {', or '.join(map(_as_options, refusal.choices[:_MOST_CHOICES]))}."
    return refusal.cli


def _as_options(choice: Choice) -> str:
    words = []
    for name, value in choice.arguments.items():
        words.append(f"--{name}")
        if value is not True:
            words.append(quoted(str(value)))
    return " ".join(words)
