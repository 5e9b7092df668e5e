"""A d20 that was rolled elsewhere: as the table says it, or as another roller prints it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from . import limits, notation, printed
from .expression import Die, Expression
from .names import tidy
from .printed import Line, Thrown
from .refusals import Refusal

Kind = Literal["attack", "save", "check"]
# A Discord message with all its embeds comes to 10,000.
MOST_CHARACTERS = 12_000

_AT_THE_TABLE = (
    r"(?i)(?:nat(?:ural)? ?)?(?P<face>[0-9]{1,9})(?P<modifiers>(?: ?[-+] ?-?[0-9]{1,9})*+)"
    r"(?: ?= ?(?P<total>-?[0-9]{1,10}))?"
)
_KINDS: dict[Kind, str] = {
    "attack": r"(?i)\b(?:to hit|attack)\b",
    "save": r"(?i)\b(?:save|saving throw)\b",
    "check": r"(?i)\b(?:check|contest)\b",
}
_AMOUNT = r"(?i)\b(?:damage|dmg|healing|thp)\b"
# The title of Avrae's embed for a check or a save.
_TITLE = r"\bmakes an? ([^\n!]{1,60})!"


class Pasted(Struct, frozen=True):
    """`text` is the shortest line that reads back to the same expression, dice and total.

    `kind` and `vs`, its AC or DC, are None unless the words around the roll give them.
    """

    expression: Expression
    dice: tuple[Die, ...]
    total: int
    label: str
    kind: Kind | None
    vs: int | None
    text: str


def read(text: str) -> Pasted:
    """The one d20 roll in a text."""
    rolls = find(text)
    if not rolls:
        raise Refusal("bad_expression", f"That shows no d20 with its face. {printed.ADVICE}")
    if len(rolls) > 1:
        raise Refusal(
            "ambiguous_roll",
            f"That holds {len(rolls)} d20 rolls. Give only the one to throw again, "
            f"such as {rolls[0].text}.",
        )
    return rolls[0]


def find(text: str) -> list[Pasted]:
    """Every d20 roll in a text, in order.

    One that cannot be read is refused, not left out, or another might be taken for it.
    """
    if len(text) > MOST_CHARACTERS:
        raise Refusal(
            "too_large", f"That is over {MOST_CHARACTERS:,} characters. Paste only the roll."
        )
    plain = _plain(text)
    if said := re.fullmatch(_AT_THE_TABLE, tidy(re.sub(printed.LABEL, " ", plain))):
        parts = [Thrown("d20", said["face"]), *re.findall(r"[-+]|[0-9]+", said["modifiers"])]
        return [_pasted(Line(0, len(plain), "avrae", parts, said["total"]), plain, "", None, None)]
    return list(_printed_rolls(plain))


def _plain(text: str) -> str:
    """As it looks on the screen, but with each bold heading at the start of a line."""
    text = re.sub(r"\*\*([^*\n]{1,100}?)(?:\*\*:|:\*\*)", r"\n\1:", text)
    text = re.sub(r"\*\*|~~|`|\|\||[\u200b-\u200f\u2060\ufeff]", "", text)
    lines = (tidy(line) for line in text.translate(notation.PHONE_SIGNS).splitlines())
    return "\n".join(filter(None, lines))


def _printed_rolls(text: str) -> Iterator[Pasted]:
    end, title = 0, ""
    for line in printed.lines(text):
        before, end = text[end : line.start], line.end
        title = [title, *re.findall(_TITLE, before)][-1]
        label = _label(before)
        kind = _kind(label)
        if line.has_d20 and not _is_amount(label):
            kind = kind or _kind(title)
            vs = _target(label + text[line.start : line.end], text[: line.start], kind)
            yield _pasted(line, text, label or title, kind, vs)


def _target(own_words: str, above: str, kind: Kind | None) -> int | None:
    """A DC that stands above an attack belongs to the save that follows it."""
    stated = re.findall(r"(?i)\b[AD]C:? ?([0-9]{1,3})\b", own_words)
    if not stated and kind != "attack":
        stated = re.findall(r"\bDC:? ?([0-9]{1,3})\b", above)
    return int(stated[0]) if len(set(stated)) == 1 else None


def _label(before: str) -> str:
    """The heading just before a roll: “To Hit:”, or “Check 2” on a line of its own."""
    found = re.search(r"(?:([^\n:;]*):|\b((?:Check|Save) [0-9]+))\s?\Z", before[-200:])
    label = (found[1] or found[2] or "") if found else ""
    # On one line, what comes before is a sentence, a mention or another heading's number.
    label = re.split(r"[!>] |🎲|(?:^|=) [0-9]+ ", label)[-1].strip(" (")
    return "" if label == "Result" else label[-limits.NAME :]


def _kind(label: str) -> Kind | None:
    kinds = [kind for kind, pattern in _KINDS.items() if re.search(pattern, label)]
    return kinds[0] if len(kinds) == 1 else None


def _is_amount(label: str) -> bool:
    """“Sneak attack damage” is one, and a “save against damage” is not."""
    return bool(re.search(_AMOUNT, label)) and not re.search(
        r"(?i)\b(?:to hit|save|saving|check|concentration)\b", label
    )


def _pasted(line: Line, text: str, label: str, kind: Kind | None, vs: int | None) -> Pasted:
    shown = tidy(text[line.start : line.end])
    if line.fault:
        raise printed.unreadable(shown, line.fault)
    parts = [
        part if isinstance(part, str) else printed.standing(part, line.roller, shown)
        for part in line.parts
    ]
    expression = notation.parse(
        _joined([each if isinstance(each, str) else each[0] for each in parts])
    )
    faces = [face for part in parts if not isinstance(part, str) for face in part[1]]
    total, dice = expression.add_up(faces)
    if line.total is not None and line.total != str(total):
        raise printed.unreadable(shown, f"its parts make {total}, not {line.total}")
    if re.fullmatch(r"d20(?:[-+][0-9]{1,9})*", expression.text):
        short = f"{faces[0]}{expression.text.removeprefix('d20')}"
    else:
        short = _joined(
            [
                part if isinstance(part, str) else f"{part[0]}({','.join(map(str, part[1]))})"
                for part in parts
            ]
        )
    return Pasted(expression, dice, total, label, kind, vs, short)


def _joined(parts: Sequence[str]) -> str:
    """With each run of signs, as in Avrae's “+ -1”, made one."""
    return re.sub(r"[-+]{2,}", lambda signs: "+-"[signs[0].count("-") % 2], "".join(parts))
