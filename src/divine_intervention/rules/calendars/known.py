"""The calendars that come with the product, and a table's own."""

import re
from functools import cache
from glob import glob
from pkgutil import get_data
from typing import Any

import msgspec

from .. import limits, names
from ..refusals import Refusal
from . import __path__ as _folders
from . import phrases
from .calendar import Calendar, Month

# `importlib.resources` would list them too, but importing it slows every command.
NAMES: tuple[str, ...] = tuple(
    sorted(file.removesuffix(".toml") for file in glob("*.toml", root_dir=_folders[0]))  # noqa: PTH207
)
MONTHS = 100
MONTH_DAYS = 1_000

# One month of a list: “Frost:30”, “Frost = 30 days”, “Frost (30)” or “Frost - 30”.
_MONTH = r"([^0-9:=(,;|]+?) ?(?:[:=(,|–—-] ?)?(?<! -)([0-9]+)(?: ?days?\b(?! ?[:=(0-9]))?\)?"
_BETWEEN = r"(?:[ ,;|/]+(?:and )?|\.?$)"


def named(name: str) -> Calendar:
    """A calendar by its name or its title, or the start of one."""
    start = names.key(name)
    fitting = (
        [known for known in NAMES if known == start]
        or [known for known in NAMES if known.startswith(start)]
        or [known for known in NAMES if names.key(_load(known).title).startswith(start)]
    )
    if len(fitting) == 1:
        return _load(fitting[0])
    raise Refusal(
        "bad_date",
        f"There is no calendar called “{names.tidy(name)[: limits.NAME]}”. "
        f"Choose {names.listed(NAMES, 'or')}, or list your own months.",
    )


@cache
def _file(name: str) -> dict[str, Any]:
    return msgspec.toml.decode(get_data(__package__, f"{name}.toml") or b"", type=dict)


@cache
def _load(name: str) -> Calendar:
    stored = {key: value for key, value in _file(name).items() if key != "other_names"}
    return msgspec.convert({**stored, "name": name}, Calendar)


def words(calendar: Calendar, text: str) -> list[str]:
    """The words of a date, with Yaelmor as “new moon”. A text that is too long has none.

    Such names move no date, so they are not stored, and campaigns of any age get the latest.
    """
    if len(text) > phrases.LONGEST:
        return []
    other_names = _file(calendar.name).get("other_names", {}) if calendar.name in NAMES else {}
    meanings = {names.key(name): meaning for name, meaning in other_names.items()}
    said = []
    for word in phrases.words(text):
        said += phrases.words(meanings[word]) if word in meanings else [word]
    return said


def own(months: str) -> Calendar:
    """A calendar with no leap years, from a list such as “Frost:30, Thaw:28”."""
    if len(months) > limits.TEXT:
        raise _bad_months(f"The list has at most {limits.TEXT} characters.")
    rest = names.tidy(re.sub(r"\s*\n", ";", months.strip())).strip('“”"')
    read: dict[str, Month] = {}
    while rest or not read:
        found = re.match(_MONTH + _BETWEEN, rest)
        name = found[1].strip() if found else ""
        spelt = phrases.spelling(name)
        if not found or not any(map(str.isalpha, spelt)):
            part = rest[: limits.NAME]
            raise _bad_months(f"“{part}” does not start with a month’s name and its days.")
        if len(name) > limits.NAME:
            raise _bad_months(f"A month’s name has at most {limits.NAME} characters.")
        if not 1 <= int(found[2]) <= MONTH_DAYS:
            raise _bad_months(f"{name} must have from 1 to {MONTH_DAYS} days.")
        if spelt in read:
            raise _bad_months(f"{name} is there twice.")
        read[spelt] = Month(name, int(found[2]))
        rest = rest[found.end() :]
    if len(read) > MONTHS:
        raise _bad_months(f"A year has at most {MONTHS} months.")
    return Calendar("own", "The table’s own", tuple(read.values()))


def _bad_months(reason: str) -> Refusal:
    return Refusal("bad_date", f"{reason} List the months like “Frost:30, Thaw:28”.")


def implied(text: str) -> Calendar:
    """The one calendar whose month, festival or era the text names."""
    calendars = [_load(name) for name in NAMES]
    for sign in (_is_written, _has_own_word, _is_count, _is_shortened):
        fitting = [calendar for calendar in calendars if sign(calendar, words(calendar, text))]
        if fitting:
            break
    if len(fitting) == 1:
        return fitting[0]
    choices = names.listed([calendar.name for calendar in fitting] or NAMES, "or")
    raise Refusal(
        "bad_date",
        f"That does not show which calendar you use. Give the calendar too: {choices}, "
        "or your own months.",
    )


def _is_written(calendar: Calendar, said: list[str]) -> bool:
    return bool(phrases.written(calendar, said, shortened=False))


def _has_own_word(calendar: Calendar, said: list[str]) -> bool:
    months = {phrases.spelling(month.name) for month in calendar.months}
    return not (phrases.eras(calendar) | months).isdisjoint(said)


def _is_count(calendar: Calendar, said: list[str]) -> bool:
    return not calendar.months and bool(re.fullmatch("day [0-9]+", phrases.figures(said)))


def _is_shortened(calendar: Calendar, said: list[str]) -> bool:
    return not phrases.span(said) and bool(phrases.written(calendar, said, shortened=True))
