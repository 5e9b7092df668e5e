"""A d20 that was rolled elsewhere: as the table says it, or as another roller prints it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from . import limits, notation, printed
from .expression import Die, Expression, Pool
from .names import tidy
from .notation import grammar, words
from .printed import Printed, Thrown
from .refusals import Refusal

Kind = Literal["attack", "save", "check"]
# A Discord message with all its embeds comes to 10,000.
MOST_CHARACTERS = 12_000

_ADVICE = "Give the die and then its modifiers, such as 7+4."
_AT_THE_TABLE = (
    r"(?i)(?:(?P<label>[^:]{1,100}): ?)?(?:(?P<total_first>-?[0-9]{1,10}) ?(?P<bracket>\())?"
    r"(?:nat(?:ural)? ?)?(?P<face>[0-9]{1,9})(?P<modifiers>(?: ?[-+] ?-?[0-9]{1,9})*+)"
    r"(?(bracket)\)|(?: ?= ?(?P<total>-?[0-9]{1,10}))?)"
)
# Dice Maiden's request is as it was typed, perhaps after a count of rolls.
_REQUEST = (
    r"(?i)\[?(?:[sp] |[0-9]+ (?![-+*/] ))*+(?P<short>attack|skill|save|[-+]d20)?"
    r"(?P<rest>(?:[-+*/() 0-9]|(?:kl?|d|i?[re])[0-9%])*+)\]?"
)
_SHORT_FOR = {"+d20": "2d20kh1", "-d20": "2d20kl1", "": ""}
_SHORT_FOR |= {"attack": "\nAttack: d20", "save": "\nSave: d20", "skill": "\nCheck: d20"}
_KINDS: dict[Kind, str] = {
    "attack": r"(?i)\b(?:to hit|attack)\b",
    "save": r"(?i)\b(?:save|saving throw)\b",
    "check": r"(?i)\b(?:check|contest)\b",
}
# Any other AC or DC that follows a roll may be the next one's.
_AGAINST = r"(?i)[ ,;(]*(?:vs\.?|versus|against) [AD]C:? ?[0-9]+"
# What a roller has already done: colouring, sorting, throwing again and exploding.
_DONE = r"(c[sf]?|s[ad]?|i?r[roa]?|i?e|!+)([<>]=?|=|)([0-9]*)"


class Pasted(Struct, frozen=True):
    """`kind` and `vs`, its AC or DC, are None unless the words around the roll give them.

    `text` is the shortest line that reads back to all of this but the label.
    """

    expression: Expression
    dice: tuple[Die, ...]
    total: int
    label: str
    kind: Kind | None
    vs: int | None
    text: str


class _UnreadableError(Exception):
    """Why a roll cannot be read."""


def read(text: str) -> Pasted:
    """The one d20 roll in a text."""
    rolls = find(text)
    if not rolls:
        raise Refusal("bad_expression", f"That shows no d20 with its face. {_ADVICE}")
    if len(rolls) > 1:
        raise Refusal(
            "ambiguous_roll",
            f"That holds {len(rolls)} d20 rolls. Give only the one to throw again, "
            f"such as “{rolls[0].text}”.",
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
    if said := _at_the_table(plain):
        return [_pasted(said, plain, said.comment, _kind(said.comment))]
    return list(_printed_rolls(_with_requests_written_out(plain)))


def _plain(text: str) -> str:
    """As it looks on the screen, but with each bold heading at the start of a line."""
    text = re.sub(r"\*\*([^*\n]{1,100}?)(?:\*\*:|:\*\*)", r"\n\1:", text)
    text = re.sub(r"\*\*|~~|`|\|\||\\(?=\*)|[\u200b-\u200f\u2060\ufeff]", "", text)
    lines = (tidy(line) for line in text.translate(notation.PHONE_SIGNS).splitlines())
    return "\n".join(line for line in lines if line)


def _at_the_table(text: str) -> Printed | None:
    said = tidy(re.sub(printed.LABEL, " ", text))
    said = re.sub(r"(?i)\bminus\b", "-", re.sub(r"(?i)\bplus\b", "+", said))
    found = re.fullmatch(_AT_THE_TABLE, said)
    if not found:
        return None
    label = found["label"] or ""
    # “To Hit: 17” gives a total, and “2d6+3: 7+3” no d20.
    if label and not (found["modifiers"] and _kind(label) and not _is_amount(label)):
        return None
    parts = [Thrown("d20", found["face"]), *re.findall(r"[-+]|[0-9]+", found["modifiers"])]
    return Printed(0, len(text), parts, found["total"] or found["total_first"], label)


def _with_requests_written_out(text: str) -> str:
    """One request may stand for several rolls. Each gets it as a formula."""
    written, *replies = text.split("Request: ")
    for reply in replies:
        request = re.match(_REQUEST, reply)
        assert request
        formula = _SHORT_FOR[(request["short"] or "").lower()] + request["rest"].replace(" ", "")
        rest, rolls = re.subn(r"\bRoll:(?= \[)", f"{formula[:200]}:", reply[request.end() :])
        written += rest if rolls else f"{formula} {rest}"
    return written


def _printed_rolls(text: str) -> Iterator[Pasted]:
    end, title = 0, ""
    for roll in printed.rolls(text):
        before, end = text[end : roll.start], roll.end
        # The title of Avrae's embed for a check or a save holds for every roll below it.
        if titles := re.findall(r"\bmakes an? ([^\n!]{1,60})!", before):
            title = titles[-1]
        heading = _heading(before)
        label = roll.comment.strip() or heading
        if roll.has_d20 and not _is_amount(label):
            if not roll.shows_faces and words.edges(text[roll.start - len(before) : end]):
                roll.fault = "it does not show both dice"
            yield _pasted(roll, text, label or title, _kind(label) or _kind(f"{heading} {title}"))


def _heading(before: str) -> str:
    """What stands just before a roll: “To Hit:”, or “Check 2” on a line of its own."""
    found = re.search(r"(?:([^\n:;]*):|\b((?:Check|Save) [0-9]+))\s?\Z", before[-200:])
    heading = (found[1] or found[2] or "") if found else ""
    # On one line, what comes before is a sentence, a mention or another heading's number.
    heading = re.split(r"[!>] |🎲|(?:^|=) [0-9]+ |\((?![^()]*\))", heading)[-1].strip()
    return "" if heading == "Result" else heading[-limits.NAME :]


def _kind(label: str) -> Kind | None:
    kinds = [kind for kind, pattern in _KINDS.items() if re.search(pattern, label)]
    return kinds[0] if len(kinds) == 1 else None


def _is_amount(label: str) -> bool:
    """“Sneak attack damage” is one, and a “save against damage” is not."""
    return bool(re.search(r"(?i)\b(?:damage|dmg|healing|thp)\b", label)) and not re.search(
        r"(?i)\b(?:to hit|save|saving|check|concentration)\b", label
    )


def _target(own_words: str, above: str, kind: Kind | None) -> int | None:
    """A DC that stands above an attack belongs to the save that follows it."""
    stated = re.findall(r"(?i)\b[AD]C:? ?([0-9]{1,3})\b", own_words)
    if not stated and kind != "attack":
        stated = re.findall(r"\bDC:? ?([0-9]{1,3})\b", above)
    return int(stated[0]) if len(set(stated)) == 1 else None


def _pasted(roll: Printed, text: str, label: str, kind: Kind | None) -> Pasted:
    shown = tidy(text[roll.start : roll.end])
    try:
        expression, faces = _read(roll)
        total, dice = expression.add_up(faces)
        if roll.total not in (None, str(total)):
            raise _UnreadableError(f"its parts make {total}, not {roll.total}")
    except _UnreadableError as why:
        quoted = shown if len(shown) <= 80 else f"{shown[:80]}…"
        raise Refusal("bad_expression", f"Cannot read “{quoted}”: {why}. {_ADVICE}") from None
    against = re.match(_AGAINST, text[roll.end :])
    own_words = f"{label} {shown} {against[0] if against else ''}"
    vs = _target(own_words, text[: roll.start], kind)
    short = _short(expression, faces, total, kind, vs)
    return Pasted(expression, dice, total, label, kind, vs, short)


def _read(roll: Printed) -> tuple[Expression, list[int]]:
    """The roll in our notation, and the faces that stand."""
    if roll.fault:
        raise _UnreadableError(roll.fault)
    written = ""
    faces: list[int] = []
    for part in roll.parts:
        if isinstance(part, str):
            written += part
            continue
        pool = _pool(part)
        if roll.shows_faces:
            pool, standing = _standing(part, pool)
            faces += standing
        changes = "".join(f"{name}{number}" for name, number in pool.changes)
        written += f"{'' if pool.count == 1 else pool.count}d{pool.sides}{changes}"
    # Avrae writes “+ -1”.
    written = re.sub(r"[-+]{2,}", lambda signs: "-" if signs[0].count("-") % 2 else "+", written)
    # A plus with nothing before it adds nothing, and in a paste would be Dice Maiden's advantage.
    expression = notation.parse(re.sub(r"(?<![0-9)])\+", "", written))
    return expression, faces or [_hidden_face(expression, roll.total)]


def _pool(thrown: Thrown) -> Pool:
    dice = re.sub(_DONE, "", thrown.dice.lower())
    token = grammar.token_at(dice, 0) if len(dice) < 50 else None
    if not token or token.text != dice or not isinstance(token.value, Pool):
        raise _UnreadableError(f"{thrown.dice[:20]} is not understood")
    if token.value.sides == 20 and _explodes(thrown):
        raise _UnreadableError("an exploding d20 is not understood")
    if sum(name[0] in "kd" for name, _ in token.value.changes) > 1:
        raise _UnreadableError(f"rollers differ over which dice {dice} keeps")
    return token.value


def _explodes(thrown: Thrown) -> bool:
    return bool(re.search("[e!]|ra", thrown.dice.lower()))


def _standing(thrown: Thrown, pool: Pool) -> tuple[Pool, list[int]]:
    """The dice and their faces, once the roller has thrown some again or added more."""
    faces = [int(face) for face in re.findall(r"([0-9]+)[^,+]*", thrown.faces)]
    if not faces:
        raise _UnreadableError(f"{thrown.dice} shows no face")
    for face in faces:
        if not 1 <= face <= pool.sides:
            raise _UnreadableError(f"a d{pool.sides} has no {face}")
    if _explodes(thrown):
        return Pool(len(faces), pool.sides, pool.changes), faces
    if len(faces) > pool.count:
        faces = _last_throws(thrown, faces)
    if len(faces) != pool.count:
        raise _UnreadableError(f"the faces shown are not those of {thrown.dice}")
    return pool, faces


def _last_throws(thrown: Thrown, faces: Sequence[int]) -> list[int]:
    """Each face that was thrown again is followed by the one that replaced it."""
    again = []
    for name, comparison, digits in re.findall(_DONE, thrown.dice.lower()):
        if "+" in thrown.faces and comparison in ("<", ">"):  # To Roll20, <2 takes in the 2.
            comparison += "="
        if "r" in name:
            again.append((grammar.faces_that_are(comparison, int(digits[:9] or 1)), name == "ro"))
    last, is_first = [], True
    for face in faces:
        replaced = any(face in among and (is_first or not once) for among, once in again)
        if not replaced:
            last.append(face)
        is_first = not replaced
    return last if is_first else []


def _hidden_face(expression: Expression, total: str | None) -> int:
    """What the total leaves for a lone d20."""
    if [(pool.count, pool.sides) for pool in expression.pools] != [(1, 20)]:
        raise _UnreadableError("it has several dice, and shows no face")
    fitting = [face for face in range(1, 21) if str(expression.add_up([face])[0]) == total]
    if len(fitting) != 1:
        raise _UnreadableError(f"no one face of a d20 makes {total}")
    return fitting[0]


def _short(
    expression: Expression, faces: list[int], total: int, kind: Kind | None, vs: int | None
) -> str:
    """Such as “7+4”, or “Save DC 15: 2d20kh1(4,13)+7 = 20”."""
    heading = kind.title() if kind else ""
    if vs is not None:
        heading = f"{heading} {'AC' if kind == 'attack' else 'DC'} {vs}".strip()
    simple = re.fullmatch(r"d20((?:[-+][0-9]{1,9})*)", expression.text)
    if simple and not heading:
        return f"{faces[0]}{simple[1]}"
    if simple and simple[1] and kind:
        return f"{heading}: {faces[0]}{simple[1]}"
    remaining = iter(faces)

    def with_faces(dice: re.Match[str]) -> str:
        own = [str(next(remaining)) for _ in range(int(dice[1] or 1))]
        return f"{dice[0]}({','.join(own)})"

    short = re.sub(r"([0-9]*)d[0-9a-z]+", with_faces, expression.text)
    return f"{heading}: {short} = {total}" if heading else short
