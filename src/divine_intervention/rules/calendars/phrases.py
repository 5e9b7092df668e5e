"""The English of dates and spans. What a phrase comes to is decided in `reading`."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from .. import names
from .calendar import Calendar, Month

# Room for the longest name of a month, with a day and a year.
LONGEST = 200
# The most words on either side of a month’s name.
_BESIDE = 10

_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"
)
_NUMBERS = {
    word: (value, ending)
    for row, ending in ((_CARDINALS, ""), (_ORDINALS, "th"))
    for word, value in zip(row.split(), (*range(1, 20), *range(20, 100, 10)), strict=False)
}
_DAYS = {"day": 1, "d": 1, "night": 1, "week": 7, "wk": 7, "w": 7, "tenday": 10, "fortnight": 14}
_MONTHS = ("month", "mo", "m")
_YEARS = ("year", "yr", "y")
_NEARBY = {
    "today": 0,
    "tonight": 0,
    "tomorrow": 1,
    "tomorrow night": 1,
    "day after tomorrow": 2,
    "yesterday": -1,
    "day before yesterday": -2,
}
# Never the start of a month's name, or “the 15th” could be in Thermidor.
_SMALL_WORDS = ("a", "an", "day", "in", "of", "on", "the", "year")

# The patterns are compiled on first use. In them, M stands for a month and E for an era.
_WORD = (
    r"[0-9]+(?:[./-][0-9]+)+|[0-9]+(?:(?:st|nd|rd|th)\b)?|(?<!\S)-(?=[0-9])|^-|\+|[^\s0-9,./+-]+"
)
_DAY = r"(?:day )?(?P<day>[0-9]+)(?:th)?"
_YEAR = r"(?: (?:in |of )?(?:year )?(?:E )?(?P<year>[0-9]+)(?: E)?)?"
_FESTIVAL_FORMS = (f"M(?: day)?{_YEAR}",)
_MONTH_FORMS = (
    # Only a long number is a year when it comes first, or 31 Hammer 12 would be a date.
    rf"(?P<year>[0-9]{{3,}})(?: E)? M {_DAY}",
    f"{_DAY} (?:day )?(?:of )?M{_YEAR}",
    f"M {_DAY}{_YEAR}",
    f"M{_YEAR}",
)
_PART = rf"([0-9]+|an?) ({'|'.join((*_DAYS, *_MONTHS, *_YEARS))})s?\b"
_SPAN = (
    rf"(?:(?P<sign>[+-]|back) |in |for |after |forward )?(?P<parts>{_PART}(?: (?:and )?{_PART})*)"
    r"(?: (?P<back>ago|earlier|back)| (?P<on>later|hence|time|from now|from today))?"
)


class Span(Struct, frozen=True):
    years: int = 0
    months: int = 0
    days: int = 0


class WrittenDate(Struct, frozen=True):
    """A date that may not exist. It has several months if a shortened name fits them all."""

    months: tuple[Month, ...]
    day: int | None
    year: int | None
    shortened: str = ""


def words(text: str) -> list[str]:
    """Words, numbers and signs, without case, accents or punctuation. 3/4/720 is one word."""
    plain = unicodedata.normalize("NFKC", names.tidy(text)).casefold().rstrip("!")
    plain = re.sub("[‐-―−]", "-", plain)
    plain = re.sub(r"\b([a-z])\.(?=[a-z]\b)", r"\1", plain)
    found = (
        word if word[0] in "-0123456789" else names.key(word) for word in re.findall(_WORD, plain)
    )
    return [word for word in found if word]


def spelling(name: str) -> str:
    return "".join(words(name))


def figures(said: list[str]) -> str:
    """The words as one string, with “twenty first” and “21st” both as “21th”."""
    out: list[str] = []
    tens = 0
    for word in said:
        value, ending = _NUMBERS.get(word, (0, ""))
        if tens and 0 < value < 10:
            out[-1] = f"{tens + value}{ending}"
        else:
            out.append(f"{value}{ending}" if value else re.sub("(?<=[0-9])(st|nd|rd)", "th", word))
        tens = value if value >= 20 and not ending else 0
    return " ".join(out)


def span(said: list[str]) -> Span | None:
    text = figures(said).removeprefix("the ")
    if text in _NEARBY:
        return Span(days=_NEARBY[text])
    text = re.sub(r"^([+-] [0-9]+)$", r"\1 days", text)
    text = re.sub("^(?:within|in|for|over) the (?:next )?(?=[a-z]+$)", "in a ", text)
    text = re.sub("^(?:within|in|for|over) the next ", "in ", text)
    text = re.sub("^last ", "- 1 ", re.sub("^next ", "+ 1 ", text))
    text = re.sub(r"\b([0-9]+|a) 10 day", r"\1 tenday", text)
    found = re.fullmatch(_SPAN, text)
    if not found:
        return None
    back = found["sign"] in ("-", "back") or bool(found["back"])
    if back and (found["on"] or text.startswith(("+", "in ", "for ", "after ", "forward "))):
        return None
    direction = -1 if back else 1
    parts = [
        (direction * int(count) if count.isdigit() else direction, unit)
        for count, unit in re.findall(rf"\b{_PART}", found["parts"])
    ]
    return Span(
        sum(count for count, unit in parts if unit in _YEARS),
        sum(count for count, unit in parts if unit in _MONTHS),
        sum(count * _DAYS.get(unit, 0) for count, unit in parts),
    )


def eras(calendar: Calendar) -> set[str]:
    return {spelling(era) for era in (calendar.era, *calendar.other_eras) if era}


def written(calendar: Calendar, said: list[str], shortened: bool) -> WrittenDate | None:
    """The date that all of the words make, with a month's name in full or else shortened."""
    spelt = {spelling(month.name): month for month in calendar.months}
    era = eras(calendar)
    months: tuple[Month, ...]
    for name, rest in _runs(said):
        if not shortened:
            months = (spelt[name],) if name in spelt else ()
        elif name in _SMALL_WORDS:
            continue
        else:
            months = tuple(month for whole, month in spelt.items() if whole.startswith(name))
        if not months:
            continue
        text = figures(["E" if word in era else word for word in rest if word != "the"])
        fitting = [(month, found) for month in months if (found := _fit(month, text))]
        if fitting:
            month, found = fitting[0]
            numbers = {part: int(digits) for part, digits in found.groupdict().items() if digits}
            day, year = numbers.get("day"), numbers.get("year")
            if day and year is None and day > max(month.longest, 99):  # “Halane 720”
                day, year = None, day
            months = tuple(month for month, _ in fitting)
            return WrittenDate(months, day, year, name if shortened else "")
    return None


def _runs(said: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of words that could be a name, longest first, and the words with M in its place."""
    for start, after in sorted(product(range(min(len(said), _BESIDE + 1)), repeat=2), key=sum):
        if start < (end := len(said) - after):
            yield "".join(said[start:end]), [*said[:start], "M", *said[end:]]


def _fit(month: Month, text: str) -> re.Match[str] | None:
    for form in _MONTH_FORMS if month.numbers_its_days else _FESTIVAL_FORMS:
        if found := re.fullmatch(form, text):
            return found
    return None
