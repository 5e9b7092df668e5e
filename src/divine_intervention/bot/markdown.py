"""Lines as Discord's Markdown, within its limits. Whatever users typed stays text."""

import re
from collections.abc import Sequence

from ..table.text.line import Line
from .messages import Message

MESSAGE = 2000
# Escaping can double these, and a whole line must still fit a message.
_TEXT = 750
_LABEL = 200

_TONES = {"head": "**{}**", "quiet": "-# {}", "struck": "~~{}~~"}
_MARKS = re.compile(r"[\\*_~|`<\[\]]|:(?=/)")
# What would start a quote, a heading or a list.
_OPENING = re.compile(r"^(?=[>#+-])|^\d+(?=\. )")


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)]
    return kept.decode("utf-16-le", "ignore").rstrip() + "…"


def clip_middle(text: str, limit: int) -> str:
    """For a button, whose end gives its answer or its cost."""
    if length(text) <= limit:
        return text
    end = text[-(limit // 3) :]
    return clip(text, limit - length(end)) + end


def escape(text: str) -> str:
    """On one line, so that no text can pass for a line of the bot's own."""
    text = _MARKS.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENING.sub(r"\g<0>\\", text).replace("@", "@\u200b")


def _drawn(line: Line, members: Sequence[int]) -> str:
    text, label = escape(clip(line.text, _TEXT)), escape(clip(line.label, _LABEL))
    if line.label in (f"<@{member}>" for member in members):
        label = line.label
    if text and line.tone in ("good", "bad"):
        text = f"**{text}**"
    whole = f"{label}: {text}" if label and text else label or text
    return _TONES.get(line.tone, "{}").format(whole)


def pages(message: Message, most: int) -> tuple[list[str], list[tuple[str, bytes]]]:
    """The text of up to `most` messages, and their files. What is cut comes whole as a file."""
    found = [""]
    for line in message.lines:
        drawn = _drawn(line, message.members)
        if length(found[-1]) + 1 + length(drawn) > MESSAGE:
            found.append("")
        found[-1] += f"\n{drawn}" if found[-1] else drawn
    files = list(message.files)
    if len(found) > most or any(length(line.text) > _TEXT for line in message.lines):
        files.append(("in-full.txt", "\n".join(map(str, message.lines)).encode()))
    return found[:most], files


def size(lines: Sequence[Line]) -> int:
    """How much of a message these take."""
    return sum(length(_drawn(line, ())) + 1 for line in lines)
