"""Splitting a line typed at the `play` prompt.

As a shell does it, but an apostrophe inside a word (Save-K'nor) and the backslashes of a Windows
path are plain characters, and a phone's curly quotes are quotes.
"""

import re

from ..rules.refusals import Refusal

_PART = re.compile(
    r"""
    "(?P<double>(?:\\"(?=.*")|[^"])*+)"
    | (?<![^\s="'])'(?P<single>(?:[^']|'(?=\w))*+)'
    | (?<![^\s=])“(?P<curly>[^”]*+)”
    | \\(?P<escaped>[\s"'])
    | (?P<gap>\s+)
    | (?P<open>"|(?<![^\s=])['“])
    | (?P<plain>.)
    """,
    re.VERBOSE | re.DOTALL,
)


def split(line: str) -> list[str]:
    words: list[str] = []
    word: str | None = None
    for part in _PART.finditer(f"{line} "):
        text = part[part.lastgroup or 0]
        if part.lastgroup == "open":
            raise Refusal("invalid", f"The quote at character {part.start() + 1} is never closed.")
        if part.lastgroup == "double":
            text = text.replace('\\"', '"')
        if part.lastgroup != "gap":
            word = (word or "") + text
        elif word is not None:
            words.append(word)
            word = None
    return words if word is None else [*words, word]
