"""The numbers in a party's cells, as people and stat blocks write them."""

import re
from collections.abc import Iterable

from ...rules import limits
from ..text import quoted
from ..values import NO_FRACTION, BadValueError, in_range, plain_figure, says_nothing

# What people write around a number.
_WHOLE = r"(?P<number>[-+]? ?[0-9]{1,9})" + NO_FRACTION
_MODIFIER = r"[-+][0-9]{1,2}"
_FORMS = {
    "level": [rf"(?:(?:level|lvl|lv|l)\.? ?)?{_WHOLE}(?:st|nd|rd|th)?(?: level)?(?: ?\(.*\))?"],
    "con": [
        rf"(?![-+]){_WHOLE}(?: ?[(\[][-+]?[0-9]+[)\]]| ?/ ?{_MODIFIER}| {_MODIFIER})?",
        rf"{_MODIFIER} ?\((?![-+]){_WHOLE}\)",
    ],
    "favor": [rf"{_WHOLE} ?%?"],
    "piety": [_WHOLE],
    "hp": [rf"(?:hp:? ?)?{_WHOLE} ?(?:hp|hit points)?"],
}
_MONTH = (
    r"(jan(uary|v|uar)?|feb(ruary)?|f[eé]vr?|m[aä]r(ch|s|z)?|apr(il)?|a[bv]r|ma[yi]|june?|july?"
    r"|juin|juil|aug(ust)?|ago|sept?(ember)?|o[ck]t(ober)?|nov(ember)?|d[eé][cz](ember)?|ene|dic)\.?"
)
_DATE = re.compile(
    rf"\d+[-/.]\d+[-/.]\d\d.*|\d{{4}}[-/.]\d+[-/.]\d.*"
    rf"|\d+[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+"
    r"|(3[7-9]|4\d)\d{3}"  # Days since 1900, as a spreadsheet counts a date of this century.
)
_WORDS = r"[^\W\d](?:[^\W\d]|[ '’.-])*+"
_CLASS_LEVEL = re.compile(
    rf"(?:{_WORDS}:? ?)?(?P<number>[1-9]\d?)(?:st|nd|rd|th)?(?:[ -]{_WORDS})?"
)
_BETWEEN_CLASSES = re.compile(r"[/+&;|]|,(?!\d)| and ")
_HIT_DICE = r"(?:\d+ ?d ?\d+|\d+ hd)"
_AFTER_HP = re.compile(rf" ?[(\[](?:hd )?{_HIT_DICE}[^()]*[)\]]$")
_BEFORE_HP = re.compile(rf"{_HIT_DICE}[-+ \dd]*\((\d+)(?: ?hp)?\)")
_TEMPORARY = re.compile(r" ?(?:\(\+? ?|\+ ?)(\d{1,6}) ?(?:temp(?:orary)?(?: hp)?|thp)\)?$")
# A 0 is an unfinished sheet, which gives a warning.
_LEVEL = (0, limits.LEVEL[1])
_HP_BOUNDS = {
    "current": limits.HP,
    "maximum": (0, limits.MAX_HP[1]),
    "temporary": (0, limits.HP[1]),
}


def number(text: str, form: str, bounds: tuple[int, int]) -> int | None:
    if says_nothing(text):
        return None
    plain = plain_figure(text)
    if _DATE.fullmatch(plain):
        advice = "Format the column as text and type the value again."
        raise BadValueError(f"{quoted(text)} looks like a date. {advice}")
    for way in _FORMS[form]:
        if found := re.fullmatch(way, plain):
            return in_range(int(found["number"].replace(" ", "")), bounds)
    if form == "favor" and re.fullmatch(r"[01]?[.,]\d+", plain):
        advice = "could be a share or a percentage. Write it like 75 or 75%."
    elif form == "con" and re.fullmatch(_MODIFIER, plain):
        advice = "is a modifier. Give the score, like 14."
    else:
        advice = f"is not a whole number. Write one from {bounds[0]} to {bounds[1]}."
    raise BadValueError(f"{quoted(text)} {advice}")


def levels(text: str, classes: str) -> list[int]:
    """The level in each class: `4`, `Cleric 4`, `Rogue 3/Fighter 1`, or `3/1` for two classes."""
    plain = plain_figure(text)
    whole = _DATE.fullmatch(plain) or re.fullmatch(_FORMS["level"][0], plain)
    parts = _BETWEEN_CLASSES.split(re.sub(r" ?\([^()\d]*\)", "", plain))
    found = [_CLASS_LEVEL.fullmatch(re.sub(r" ?\((\d+)\)", r" \1", part).strip()) for part in parts]
    # A race or a class may come before the one level: `Dwarf, Cleric 4`, `Rogue/Fighter 4`.
    while len(found) > 1 and re.fullmatch(_WORDS, parts[0].strip()):
        del found[0], parts[0]
    if whole or not all(found) or re.match(r"(cr|ecl|tier)\b", plain):
        level = number(text, "level", _LEVEL)
        return [] if level is None else [level]
    by_class = [int(part["number"]) for part in found if part]
    if len(by_class) > 1 and not re.search(r"[^\W\d]{3}", plain):
        # Beside one class, or with 20 last, it may be a level and the highest to come.
        named = len(re.findall(r"[^\W\d]+", classes))
        if named < len(by_class) and (named or by_class[-1] == 20):
            raise BadValueError(
                f"{quoted(text)} is not one level for each class. Write the total, like 4."
            )
    in_range(sum(by_class), _LEVEL)
    return by_class


def hit_points(text: str, meaning: str) -> list[tuple[str, int]]:
    """What a cell states. `meaning` is its column's, for a number that stands alone."""
    if says_nothing(text):
        return []
    plain = _AFTER_HP.sub("", plain_figure(text))
    stated = []
    if temporary := _TEMPORARY.search(plain):
        plain = plain[: temporary.start()]
        stated.append(("temporary", temporary[1]))
    if rolled := _BEFORE_HP.fullmatch(plain):
        plain = rolled[1]
    pair = re.split(r"/| of ", plain)
    if len(pair) == 2 and meaning != "temporary" and not _DATE.fullmatch(plain):
        stated += zip(("current", "maximum"), pair, strict=True)
    else:
        stated.append((meaning, text if plain == plain_figure(text) else plain))
    values = [(which, number(part, "hp", _HP_BOUNDS[which])) for which, part in stated]
    return [(which, value) for which, value in values if value is not None]


def figure(text: str) -> float | None:
    """A cell that is only a number, for comparing with its neighbours."""
    plain = plain_figure(text).replace(",", ".")
    return float(plain) if re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]+)?", plain) else None


def figures(texts: Iterable[str]) -> list[float]:
    return [value for value in map(figure, texts) if value is not None]
