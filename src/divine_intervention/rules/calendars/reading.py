"""The day that a date, a span or a deadline comes to."""

import re
from typing import Literal

from .. import names
from ..refusals import Refusal
from ..structs import replace
from . import known, phrases
from .calendar import Calendar
from .phrases import Span, WrittenDate

LAST_YEAR = 999_999
LAST_DAY = 999_999_999

_LEADS = ("by", "before", "within", "on", "until", "till", "at", "due", "no later than", "the")
_PART_OF = r"(end|close|last day|start|beginning|(?:new|full) moon) (?:of|in) (.+)"
# Which day a date with no year is: this year's, the first from today, or the first after today.
_Which = Literal["this", "coming", "next"]


class _NoDay(Refusal):
    """Words that fix no day in this calendar. A deadline may stay as such words."""


def when(calendar: Calendar, text: str, today: int | None) -> int:
    """The day that `text` names. A date with no year is this year's."""
    if len(text) > phrases.LONGEST:
        raise _refusal(calendar, f"A date has at most {phrases.LONGEST} characters.")
    try:
        return _read(calendar, known.words(calendar, text), today, "this")
    except _NoDay as no_day:
        reason = no_day.reason or f"“{names.tidy(text)}” is not a date that this calendar has."
        if not no_day.reason and calendar.months:
            months = names.listed(month.name for month in calendar.true_months)
            reason += f" Its months are {months}."
        raise _refusal(calendar, reason) from None


def due(calendar: Calendar, text: str, today: int) -> int | None:
    """A deadline's day, or None if it stays words. With no year, it is the next such day."""
    said = known.words(calendar, text)
    while said:
        try:
            return _read(calendar, said, today, "coming")
        except _NoDay:
            leads = (lead.split() for lead in (*_LEADS, "or before"))
            said = next((said[len(lead) :] for lead in leads if said[: len(lead)] == lead), [])
    return None


def _read(calendar: Calendar, said: list[str], today: int | None, which: _Which) -> int:
    day = _day(calendar, said, today, which)
    if not calendar.months:
        if not 0 <= day <= LAST_DAY:
            raise _refusal(calendar, f"Days run from 0 to {LAST_DAY}.")
    elif not calendar.first_year <= calendar.split(day)[0] <= LAST_YEAR:
        raise _refusal(calendar, f"Years run from {calendar.first_year} to {LAST_YEAR}.")
    return day


def _day(calendar: Calendar, said: list[str], today: int | None, which: _Which) -> int:
    # A month's whole name comes first, so that a table may call its months what it likes.
    if date := phrases.written(calendar, said, shortened=False):
        return _dated(calendar, date, today, which)
    if span := phrases.span(said):
        return _moved(calendar, span, _known(calendar, today))
    text = phrases.figures(said).removeprefix("the ")
    if found := re.fullmatch("(?:next )?(new|full) ?moon", text):
        return _next_moon(calendar, found[1], today)
    if text.startswith("next "):
        after = said[said.index("next") + 1 :]
        if phrases.span(after):
            raise _NoDay("bad_date", "")
        return _day(calendar, after, _known(calendar, today), "next")
    if not calendar.months:
        # A deadline of “the third day” could as well count from today.
        form = "day [0-9]+|[0-9]+(?:th day)?" if which == "this" else "day [0-9]+"
        if re.fullmatch(form, text):
            return int(re.sub("[^0-9]", "", text))
        raise _NoDay("bad_date", "")
    if found := re.fullmatch(_PART_OF, re.sub("^(.+?)s? end$", r"end of the \1", text)):
        return _part_of(calendar, found[1], found[2].split(), today, which)
    if re.fullmatch("[0-9]+(?:(?:[./-][0-9]+){2}|/[0-9]+)", text):
        return _numeric(calendar, text)
    if found := re.fullmatch("([0-9]+)th", text):
        return _of_the_month(calendar, int(found[1]), _known(calendar, today), which)
    for place, weekday in enumerate(calendar.weekdays):
        name = phrases.spelling(weekday)
        if said[1:] and len(said[0]) > 2 and name.startswith(said[0]):
            return _on_weekday(calendar, place, _day(calendar, said[1:], today, which))
        if said == [name]:
            first = _known(calendar, today) + 1
            return first + (place + 1 - first) % len(calendar.weekdays)
    date = phrases.written(calendar, said, shortened=True)
    if date and (which == "this" or _plainly_a_date(date)):
        return _dated(calendar, date, today, which)
    raise _NoDay("bad_date", "")


def _part_of(
    calendar: Calendar, part: str, said: list[str], today: int | None, which: _Which
) -> int:
    """“The end of Halane”, “the start of next year” or “the full moon of Savor”."""
    if found := re.fullmatch("(the|this|(?:the )?next) (month|year)", " ".join(said)):
        day = _known(calendar, today)
        if "next" in found[1]:
            day = when(calendar, f"next {found[2]}", day)
        first, last = _bounds(calendar, day, whole_year=found[2] == "year")
        return _part(calendar, part, first, last)
    date = phrases.written(calendar, said, shortened=False)
    if not date or date.day is not None:
        raise _NoDay("bad_date", "")
    date = replace(date, day=1)
    day = _part(calendar, part, *_bounds(calendar, _dated(calendar, date, today, which)))
    if today is not None and date.year is None and calendar.split(today)[1] in date.months:
        this_month = _part(calendar, part, *_bounds(calendar, today))
        if this_month >= today:
            return this_month
    return day


def _bounds(calendar: Calendar, day: int, whole_year: bool = False) -> tuple[int, int]:
    """The first and last days of this day's month, or of its year."""
    year, month, _ = calendar.split(day)
    first, last = (calendar.months[0], calendar.months[-1]) if whole_year else (month, month)
    return calendar.join(year, first, 1), calendar.join(year, last, calendar.length(year, last))


def _part(calendar: Calendar, part: str, first: int, last: int) -> int:
    if part.endswith("moon"):
        return _next_moon(calendar, part.removesuffix(" moon"), first - 1)
    return first if part in ("start", "beginning") else last


def _plainly_a_date(date: WrittenDate) -> bool:
    """In a deadline, “the feast”, “2 h” and “the third night” are no shortened names."""
    if date.year is not None:
        return True
    return date.day is not None and len(date.shortened) > 2 and date.shortened != "night"


def _dated(calendar: Calendar, date: WrittenDate, today: int | None, which: _Which) -> int:
    month, *others = date.months
    if others:
        choices = names.listed((fitting.name for fitting in date.months), "or")
        raise Refusal("bad_date", f"“{date.shortened}” could be {choices}. Type more of the name.")
    if date.day is None and not month.festival:
        raise _NoDay("bad_date", f"Say which day of {month.name}.")
    number = 1 if date.day is None else date.day
    longest = month.longest
    if not 1 <= number <= longest:
        raise _refusal(calendar, f"{month.name} has no day {number}: it has {longest} at most.")
    year = date.year
    if year is None:
        if today is None:
            raise _refusal(calendar, "The first date needs its year.")
        year = calendar.split(today)[0]
        earliest = today + 1 if which == "next" else today
        while which != "this" and (
            number > calendar.length(year, month) or calendar.join(year, month, number) < earliest
        ):
            year += 1
    if number > calendar.length(year, month):
        missing = f"{number} {month.name}" if month.numbers_its_days else month.name
        raise _refusal(calendar, f"There is no {missing} in {year}, which is not a leap year.")
    return calendar.join(year, month, number)


def _numeric(calendar: Calendar, text: str) -> int:
    year, *rest = re.split("[./-]", text)
    if len(year) < 3 or len(rest) != 2:
        raise _refusal(calendar, f"“{text}” is ambiguous: some put the day first, some the month.")
    month, day = map(int, rest)
    months = calendar.true_months
    if not 1 <= month <= len(months):
        raise _refusal(calendar, f"There is no month {month}: a year has {len(months)}.")
    return _dated(calendar, WrittenDate((months[month - 1],), day, int(year)), None, "this")


def _of_the_month(calendar: Calendar, number: int, today: int, which: _Which) -> int:
    year, month, _ = calendar.split(today)
    if which == "this":
        if not month.numbers_its_days:
            raise _NoDay("bad_date", f"{month.name} is in no month, so say which.")
        return _dated(calendar, WrittenDate((month,), number, year), today, which)
    months = [
        month
        for month in calendar.months
        if month.numbers_its_days and 1 <= number <= month.longest
    ]
    if not months:
        raise _refusal(calendar, f"No month has a day {number}.")
    return min(
        _dated(calendar, WrittenDate((month,), number, None), today, which) for month in months
    )


def _on_weekday(calendar: Calendar, place: int, day: int) -> int:
    real = calendar.weekdays[(day - 1) % len(calendar.weekdays)]
    if real != calendar.weekdays[place]:
        date = calendar.date(day).text
        raise Refusal("bad_date", f"{date} is a {real}, not a {calendar.weekdays[place]}.")
    return day


def _moved(calendar: Calendar, span: Span, today: int) -> int:
    if not (span.years or span.months):
        return today + span.days
    if not calendar.months:
        raise _NoDay("bad_date", "A count of days has no months or years.")
    count = span.years * len(calendar.true_months) + span.months
    return calendar.months_later(today, count) + span.days


def _next_moon(calendar: Calendar, phase: str, today: int | None) -> int:
    if calendar.lunar is None:
        raise _NoDay("bad_date", "This calendar does not follow the moon.")
    first = _known(calendar, today) + 1
    place = calendar.lunar.new if phase == "new" else calendar.lunar.full
    return first + (place - first) % calendar.lunar.days


def _known(calendar: Calendar, today: int | None) -> int:
    if today is None:
        raise _refusal(calendar, "There is no date yet to count from.")
    return today


def _refusal(calendar: Calendar, reason: str) -> Refusal:
    example = calendar.join(720, calendar.true_months[0], 1) if calendar.months else 12
    return Refusal("bad_date", f"{reason} Write a date like “{calendar.date(example).text}”.")
