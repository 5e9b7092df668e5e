"""Names and text as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, TypeVar

from .refusals import Code, Next, Refusal

T = TypeVar("T")
Named = Literal["campaign", "character", "command", "god"]
_UNKNOWN: dict[Named, Code] = {
    "campaign": "unknown_campaign",
    "character": "unknown_character",
    "command": "unknown_command",
    "god": "unknown_god",
}

# Letters with no decomposition, which a keyboard without them spells like this.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe"})
_IGNORED = dict.fromkeys(
    [*range(0x300, 0x370), *range(0x200B, 0x2010), *map(ord, "'‘’‛ʼʻ`\u00ad\u2060\ufeff")]
)
_BETWEEN_WORDS = dict.fromkeys(map(ord, '-‐‑‒–—―−()[]"“”,'), " ")
# Controls, direction overrides and halves of surrogate pairs: all but the newline.
_UNSAFE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# What colours a terminal's text, or makes a link of it.
_ESCAPE = r"\x1b\[[0-?]*+[ -/]*+[@-~]|\x1b\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\x1b\(B"


def without_escapes(text: str) -> str:
    return re.sub(_ESCAPE, "", text)


def harmless(text: str) -> str:
    """Blank out whatever could drive a terminal or reorder the text around it."""
    return text if text.isprintable() else re.sub(_UNSAFE, " ", without_escapes(text))


def tidy(text: str) -> str:
    """Harmless text on one line, with single spaces."""
    return unicodedata.normalize("NFC", " ".join(harmless(text).split()))


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.replace("´", "")).casefold().translate(_PLAIN)
    return plain.translate(_IGNORED).translate(_BETWEEN_WORDS).split()


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What is left of a name without case, accents, apostrophes, hyphens or spaces."""
    return "".join(_words(name))


def same(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and key(one) == key(other)


def starts_a_word(typed: str, name: str) -> bool:
    words, start = _words(name), key(typed)
    return any("".join(words[first:]).startswith(start) for first in range(len(words)))


def near(typed: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The names that `typed` could be a slip for, likeliest first."""
    from difflib import get_close_matches

    by_key = {key(name): name for name in names}
    return [by_key[close] for close in get_close_matches(key(typed), by_key, cutoff=cutoff)]


def slips(typed: str, names: list[str]) -> list[str]:
    """The names so like `typed` that it was hardly meant as another."""
    begun = [name for name in names if len(key(typed)) > 2 and starts_a_word(typed, name)]
    return begun or near(typed, names, cutoff=0.75)


def listed(names: Iterable[str], last: str = "and") -> str:
    *first, final = [*names] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def match(typed: str, options: Mapping[str, T]) -> T | None:
    """An exact match wins, then a unique start of any word."""
    if not key(typed):
        return None
    for name, option in options.items():
        if same(typed, name):
            return option
    found = [name for name in options if starts_a_word(typed, name)]
    if len(found) > 1:
        choices = listed(found if len(found) <= 8 else [*found[:7], "others"], "or")
        raise Refusal("ambiguous_name", f"“{typed}” could be {choices}. Type more of the name.")
    return options[found[0]] if found else None


def unknown(kind: Named, typed: str, names: Iterable[str], advice: str | Next) -> Refusal:
    guesses = near(typed, names)
    hint = f" Did you mean {listed(guesses, 'or')}?" if guesses else ""
    return Refusal(_UNKNOWN[kind], f"There is no {kind} called “{typed}”.{hint}", advice)
