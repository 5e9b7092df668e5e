"""A calendar as plain data, and its arithmetic. Campaigns store these, so fields only grow.

A day is a number, and day 1 is the first day of year 1.
"""

from typing import Literal

from msgspec import Struct

Phase = Literal["new", "full"]


class Date(Struct, frozen=True):
    """A festival of one day is a month with no day. A plain count has a day alone."""

    text: str
    year: int | None
    month: str | None
    day: int | None


class Month(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A month, or a festival between months. A leap year adds `leap_days` to `days`."""

    name: str
    days: int
    leap_days: int = 0
    festival: bool = False

    @property
    def longest(self) -> int:
        return self.days + self.leap_days

    @property
    def numbers_its_days(self) -> bool:
        return not self.festival or self.longest > 1


class Moon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A cycle of `days` that starts on day 1, and the days of it that are new and full."""

    days: int
    new: int
    full: int


class Calendar(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """With no months, a plain count of days."""

    name: str
    title: str
    months: tuple[Month, ...] = ()
    # (4, 100, 400) is every 4th year, except every 100th, except every 400th.
    leap_years: tuple[int, ...] = ()
    first_year: int = 0
    era: str = ""
    # Read after a year, but never written.
    other_eras: tuple[str, ...] = ()
    # Beginning with that of day 1.
    weekdays: tuple[str, ...] = ()
    lunar: Moon | None = None

    @property
    def true_months(self) -> list[Month]:
        return [month for month in self.months if not month.festival]

    def date(self, day: int) -> Date:
        if not self.months:
            return Date(f"day {day}", None, None, day)
        year, month, number = self.split(day)
        text = f"{month.name} {year} {self.era}".strip()
        if not month.numbers_its_days:
            return Date(text, year, month.name, None)
        return Date(f"{number} {text}", year, month.name, number)

    def moon(self, day: int) -> Phase | None:
        if self.lunar is None:
            return None
        phases: dict[int, Phase] = {self.lunar.new: "new", self.lunar.full: "full"}
        return phases.get((day - 1) % self.lunar.days + 1)

    def length(self, year: int, month: Month) -> int:
        return month.longest if self._is_leap(year) else month.days

    def join(self, year: int, month: Month, number: int) -> int:
        """The day that is this number of this month."""
        earlier = sum(self.length(year, other) for other in self.months[: self.months.index(month)])
        return self._days_before(year) + earlier + number

    def split(self, day: int) -> tuple[int, Month, int]:
        """A day's year, its month and its number in that month."""
        cycle = max(self.leap_years, default=1)
        # Counting in years of average length is out by one at most.
        year = day * cycle // self._days_before(cycle + 1) + 2
        while (before := self._days_before(year)) >= day:
            year -= 1
        number = day - before
        for month in self.months:
            if number <= (length := self.length(year, month)):
                break
            number -= length
        return year, month, number

    def months_later(self, day: int, count: int) -> int:
        """The same day of another month, or that month's last."""
        year, month, number = self.split(day)
        counted = self.true_months
        so_far = self.months[: self.months.index(month) + 1]
        place = sum(not other.festival for other in so_far) - 1
        if count % len(counted) == 0:
            year += count // len(counted)
        else:
            if month.festival:
                # It counts as the end of the month that it follows.
                number = max(other.longest for other in counted)
            years, place = divmod(place + count, len(counted))
            year, month = year + years, counted[place]
        return self.join(year, month, min(number, self.length(year, month)))

    def _is_leap(self, year: int) -> bool:
        return self._leaps(year) > self._leaps(year - 1)

    def _leaps(self, years: int) -> int:
        """How many of the first so many years are leap years."""
        count = 0
        for every in reversed(self.leap_years):
            count = years // every - count
        return count

    def _days_before(self, year: int) -> int:
        common = sum(month.days for month in self.months)
        leap_days = sum(month.leap_days for month in self.months)
        return common * (year - 1) + leap_days * self._leaps(year - 1)
