import datetime
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from divine_intervention.rules.calendars.calendar import Calendar, Date
from divine_intervention.rules.calendars.known import NAMES, implied, named, own
from divine_intervention.rules.calendars.reading import due, when
from divine_intervention.rules.refusals import Refusal

HARN, HARPTOS, EARTH, DAYS = map(named, ("harn", "harptos", "earth", "days"))
OWN = own("Frost:30, Thaw:28")
ODD = own(
    "First Seed:31, Second Seed:30, Sun’s Dawn:28, The Thaw:9, Days:5, Été:3, Frost:2, 霜月:4"
)
EVERY = [*map(named, NAMES), OWN, ODD]
TODAY = {
    HARN: "12 Nolus 720",
    HARPTOS: "30 Flamerule 1373",
    EARTH: "31 January 2024",
    DAYS: "day 12",
    OWN: "29 Frost 12",
    ODD: "1 Frost 3",
}


def today(calendar):
    return when(calendar, TODAY[calendar], None)


def refused(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    assert caught.value.code == "bad_date"
    return caught.value.reason


def cases(table):
    return [
        pytest.param(calendar, text, result, id=f"{calendar.name}: {text[:40]}")
        for calendar, rows in table.items()
        for result, texts in rows.items()
        for text in texts.split("|")
    ]


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_the_standard_library(date):
    day = date.toordinal()
    text = f"{date.day} {date:%B} {date.year}"
    assert EARTH.date(day) == Date(text, date.year, f"{date:%B}", date.day)
    assert when(EARTH, date.isoformat(), None) == day
    assert when(EARTH, f"{date:%A, %b} {date.day}, {date.year}", None) == day


@pytest.mark.parametrize("year", [1, 4, 100, 400, 1900, 2000, 2023, 2024, 2100, 9999])
def test_every_day_of_the_years_where_leap_rules_meet(year):
    first, last = datetime.date(year, 1, 1), datetime.date(year, 12, 31)
    for day in range(first.toordinal(), last.toordinal() + 1):
        ours, real = EARTH.date(day), datetime.date.fromordinal(day)
        assert (ours.year, ours.month, ours.day) == (year, f"{real:%B}", real.day)


@given(st.sampled_from(EVERY), st.integers(1, 50_000_000))
def test_a_date_reads_back_as_it_is_written(calendar, day):
    text = calendar.date(day).text
    assert when(calendar, text, None) == when(calendar, text.upper(), 5) == day
    assert due(calendar, f"by {text}", 5) == day
    if calendar.name in NAMES:
        assert implied(text) == calendar


@given(st.sampled_from(EVERY), st.integers(1, 1_000_000), st.integers(0, 100_000))
def test_a_span_there_and_back_ends_where_it_began(calendar, day, count):
    later = when(calendar, f"+{count} days", day)
    assert later == day + count
    assert when(calendar, f"{count} days ago", later) == day


@given(st.dates(max_value=datetime.date(9000, 1, 1)), st.integers(0, 500))
def test_adding_months_keeps_the_day_or_takes_the_last(date, count):
    moved = datetime.date.fromordinal(when(EARTH, f"+{count} months", date.toordinal()))
    assert (moved.year - date.year) * 12 + moved.month - date.month == count
    assert moved.day == date.day or (moved.day < date.day and (moved + moved.resolution).day == 1)


@pytest.mark.parametrize("calendar", EVERY, ids=lambda calendar: calendar.name)
def test_a_calendar_is_stored_whole(calendar):
    assert msgspec.json.decode(msgspec.json.encode(calendar), type=Calendar) == calendar


@pytest.mark.parametrize("name", NAMES)
def test_each_calendar_file_makes_sense(name):
    calendar = named(name)
    assert len({month.name for month in calendar.months}) == len(calendar.months)
    for month in calendar.months:
        assert month.days > 0 or (month.festival and month.leap_days == 1)
        assert calendar.leap_years or not month.leap_days
    steps = calendar.leap_years
    assert all(later % earlier == 0 for earlier, later in pairwise(steps))


def test_festivals_follow_their_months():
    first = when(HARPTOS, "1 Hammer 1372", None)
    year = [HARPTOS.date(day) for day in range(first, first + 367)]
    assert [(year[n - 1].text, date.month) for n, date in enumerate(year) if not date.day] == [
        ("30 Hammer 1372 DR", "Midwinter"),
        ("30 Tarsakh 1372 DR", "Greengrass"),
        ("30 Flamerule 1372 DR", "Midsummer"),
        ("Midsummer 1372 DR", "Shieldmeet"),
        ("30 Eleint 1372 DR", "Highharvestide"),
        ("30 Uktar 1372 DR", "Feast of the Moon"),
    ]
    assert year[-1] == Date("1 Hammer 1373 DR", 1373, "Hammer", 1)
    assert DAYS.date(12) == Date("day 12", None, None, 12)


@pytest.mark.parametrize(
    ("start", "text", "date"),
    [
        ("28 Calistril 4720", "+1 day", "29 Calistril 4720 AR"),
        ("28 Calistril 4724", "+1 day", "1 Pharast 4724 AR"),
        ("1 Abadius 4720", "the end of Calistril", "29 Calistril 4720 AR"),
        ("1 Rova 4720", "by the last day of Calistril", "28 Calistril 4721 AR"),
        ("28 Sunsebb 591", "+1 day", "1 Needfest 592 CY"),
        ("28 Sunsebb 591", "+8 days", "1 Fireseek 592 CY"),
        ("20 Coldeven 591", "a month", "20 Planting 591 CY"),
        ("3 Needfest 591", "a month", "28 Fireseek 591 CY"),
        ("3 Needfest 591", "a year", "3 Needfest 592 CY"),
        ("Growfest 591", "the 5th", "5 Growfest 591 CY"),
        ("4 Ready’reat 591", "by Needfest", "1 Needfest 592 CY"),
        ("4 Readyreat 591", "by the end of Richfest", "7 Richfest 592 CY"),
        ("4 Reaping 591", "by the end of the harvest", None),
        ("1 Eleasias 1372", "by 3 Eleasias", "3 Eleasis 1372 DR"),
        ("12 Nolus 720", "by the end of Halane", "30 Halane 720 TR"),
        ("12 Nolus 720", "by Halane’s end", "30 Halane 720 TR"),
        ("12 Nolus 720", "before the end of Halane 722 TR", "30 Halane 722 TR"),
        ("12 Nolus 720", "until the end of Nolus", "30 Nolus 720 TR"),
        ("12 Nolus 720", "the end of Kelen", "30 Kelen 721 TR"),
        ("12 Nolus 720", "the start of Nolus", "1 Nolus 721 TR"),
        ("12 Nolus 720", "by the end of the month", "30 Nolus 720 TR"),
        ("12 Nolus 720", "by the end of next month", "30 Larane 720 TR"),
        ("12 Nolus 720", "by year’s end", "30 Morgat 720 TR"),
        ("12 Nolus 720", "by the end of the war", None),
        ("12 Nolus 720", "by Yaelmor", "30 Nolus 720 TR"),
        ("12 Nolus 720", "until the next Yaelah", "15 Nolus 720 TR"),
        ("12 Nolus 720", "by Yaelah in Savor", "15 Savor 720 TR"),
        ("12 Nolus 720", "for three months", "12 Azura 720 TR"),
        ("12 Nolus 720", "for the next three months", "12 Azura 720 TR"),
        ("12 Nolus 720", "for a year and a day", "13 Nolus 721 TR"),
        ("12 Nolus 720", "for ever", None),
    ],
)
def test_deadlines_as_each_world_speaks_of_them(start, text, date):
    calendar = implied(start)
    day = due(calendar, text, when(calendar, start, None))
    assert (day and calendar.date(day).text) == date


def test_the_moon_is_full_on_the_15th_and_new_on_the_30th():
    days = range(today(HARN), today(HARN) + 400)
    assert {(HARN.date(day).day, HARN.moon(day)) for day in days if HARN.moon(day)} == {
        (15, "full"),
        (30, "new"),
    }
    assert not any(map(HARPTOS.moon, days))


READ = {
    HARN: {
        "15 Nuzyael 720 TR": "15 Nuzyael 720|Nuzyael 15th, 720 TR|15 nuz|nuz. 15|15nuz720"
        "|the fifteenth of Nuzyael|15th day of Nuzyael in the year 720|15-Nuz-720|720-01-15"
        "|  15\u00a0NUZYAEL, TR 720.|15 Nuzyael 720 T.R.|720 Nuzyael 15|１５ Nuzyael 720TR",
        "21 Nolus 720 TR": "the 21st|twenty-first of Nolus|+9|+9d|nine days|1 week and 2 days",
        "15 Nolus 720 TR": "+3 days|+ 3 days|in 3 days|3 days later|in three days' time|full moon",
        "10 Nolus 720 TR": "-2 days|−2 days|– 2 days|2 days ago|back 2 days|-2",
        "2 Larane 720 TR": "in 2 tendays|2 ten-days|twenty days",
        "22 Nolus 720 TR": "a tenday|ten days|a ten-day",
        "19 Nolus 720 TR": "a week|+1 week|next week",
        "13 Nolus 720 TR": "tomorrow|the next day|1 night",
        "12 Agrazhar 720 TR": "two months|+2 months",
        "12 Nolus 719 TR": "last year|-12 months|a year ago",
        "13 Nolus 721 TR": "a year and a day|+1 year, 1 day",
        "30 Nolus 720 TR": "new moon|the next New Moon",
        "15 Nuzyael 721 TR": "next 15 Nuzyael",
    },
    HARPTOS: {
        "Midsummer 1373 DR": "+1 day|Midsummer|midsummer day|mids",
        "1 Eleasis 1373 DR": "+2 days|1 elea",
        "Shieldmeet 1372 DR": "Shieldmeet 1372|shield, 1372 DR",
        "Shieldmeet 1376 DR": "next Shieldmeet",
        "Feast of the Moon 1373 DR": "the Feast of the Moon|feast",
        "30 Eleasis 1373 DR": "+1 month",
        "5 Mirtul 1373 DR": "5 mi",
    },
    EARTH: {
        "29 February 2024": "+1 month|Feb 29|2024-02-29|2024/2/29|Thu 29 Feb 2024 AD",
        "28 February 2025": "13 months|1 year 1 month",
        "2 February 2024": "Friday|next Friday",
        "7 February 2024": "Wednesday",
        "4 September 2024": "Sept. 4th",
    },
    DAYS: {"day 40": "day 40|Day forty|40|the 40th day|4 weeks", "day 0": "-12 days"},
    OWN: {"28 Thaw 12": "+1 month|28 th", "1 Frost 13": "+30 days", "1 Frost 0": "1 Frost 0"},
    ODD: {
        "2 First Seed 3": "second of First Seed|First Seed 2nd",
        "5 Sun’s Dawn 3": "5 sun's dawn|5 suns",
        "3 The Thaw 3": "3 the thaw",
        "2 Été 3": "2 ete",
        "2 Frost 3": "the 2nd|+1 days",
    },
}


@pytest.mark.parametrize(("calendar", "text", "date"), cases(READ))
def test_a_date_as_people_write_it(calendar, text, date):
    assert calendar.date(when(calendar, text, today(calendar))).text == date


@pytest.mark.parametrize(
    ("calendar", "start", "span", "end"),
    [
        (HARPTOS, "Midwinter 1372", "+1 month", "30 Alturiak 1372 DR"),
        (HARPTOS, "Midwinter 1372", "+1 year", "Midwinter 1373 DR"),
        (HARPTOS, "Shieldmeet 1372", "+1 year", "Midsummer 1373 DR"),
        (HARPTOS, "Shieldmeet 1372", "+4 years", "Shieldmeet 1376 DR"),
        (EARTH, "29 February 2024", "+1 year", "28 February 2025"),
        (HARN, "30 Morgat 720", "new moon", "30 Nuzyael 721 TR"),
    ],
)
def test_moving_from_an_odd_day(calendar, start, span, end):
    assert calendar.date(when(calendar, span, when(calendar, start, None))).text == end


UNREAD = {
    HARN: {
        "ambiguous": "3/4/720|3.4.720|3-4-20|25/12/720|3/4",
        "could be Nuzyael, Nolus or Navek": "3 n",
        "has no day": "31 Nolus|0 Nolus 720|31 Nolus 12|the 31st|720-01-31",
        "no month 13": "720-13-01",
        "which day of Nolus": "Nolus|Nolus 720|Nolus 720 TR",
        "Years run": "-721 years|1 Nolus 1000000|+" + "9" * 150 + " months",
        "Its months are Nuzyael": "|soon|15|15 Hammer 720|15 Nolus 720 DR|15 Nolus -3|+1.5 days"
        "|2-3 days|in 3 days ago|+1 month -2 days|+3 hours|1/2 day|-15 Nolus|next|15 Nolus 720 BT",
        "at most 200": "9" * 5000,
    },
    HARPTOS: {
        "no Shieldmeet in 1373": "Shieldmeet|Shieldmeet 1373",
        "could be Midwinter or Midsummer": "mid 1372",
        "does not follow the moon": "full moon",
        "not a date": "2 Midsummer 1372",
    },
    EARTH: {
        "no 29 February in 1900": "29 February 1900",
        "Years run from 1": "1 January 0",
        "is a Monday, not a Friday": "Friday 4 March 2024",
    },
    DAYS: {"no months or years": "+1 month|a year", "Days run": "-13 days", "day 12": "day -1"},
}


@pytest.mark.parametrize(("calendar", "text", "cause"), cases(UNREAD))
def test_a_refusal_names_its_cause(calendar, text, cause):
    assert cause in refused(when, calendar, text, today(calendar))


@pytest.mark.parametrize("text", ["+3 days", "tomorrow", "new moon", "the 15th", "15 Nolus"])
def test_the_first_date_must_stand_alone(text):
    assert "like “1 Nuzyael 720 TR”" in refused(when, HARN, text, None)


DEADLINES = {
    HARN: {
        "30 Nolus 720 TR": "before the new moon|By the next new moon.|on or before 30 Nolus"
        "|within 18 days|in 18 days|until the 30th|no later than 30 nol|within the next 18 days",
        "19 Nolus 720 TR": "within a week|within the week|Within a week!|by next week"
        "|within the next week",
        "13 Nolus 721 TR": "within a year and a day",
        "12 Nolus 720 TR": "by 12 Nolus|today",
        "11 Nolus 721 TR": "by 11 Nolus",
        "11 Nolus 720 TR": "by 11 Nolus 720",
        "11 Larane 720 TR": "by the 11th",
        None: "|by|when he dies|3 days after the duke dies|by spring|before Midsummer|by Nolus"
        "|12|2-3 days|within 2 h|every new moon|the new moon after next|3 days before the new moon"
        "|before the night|15 Nolus or else|" + "by " * 2000,
    },
    HARPTOS: {
        "Midwinter 1374 DR": "by Midwinter|before next Midwinter",
        "Shieldmeet 1376 DR": "by Shieldmeet",
        "Feast of the Moon 1373 DR": "by the Feast of the Moon",
        "Midsummer 1373 DR": "within 1 night",
        None: "before the feast|before the new moon|by the hammer|by next feast|the third night",
    },
    EARTH: {
        "2 February 2024": "by Friday",
        "31 January 2024": "by the 31st",
        "30 March 2024": "by the 30th",
        None: "when May returns|in May|before the march|by May 2025|before the sun sets",
    },
    DAYS: {"day 20": "by day 20|within 8 days", None: "within a month|20|third day"},
}


@pytest.mark.parametrize(("calendar", "text", "date"), cases(DEADLINES))
def test_a_deadline_is_a_day_or_stays_words(calendar, text, date):
    day = due(calendar, text, today(calendar))
    assert (day if day is None else calendar.date(day).text) == date


@pytest.mark.parametrize("text", ["by 31 Hammer", "3/4/720", "Shieldmeet 1373", "by 3 ele"])
def test_a_deadline_that_is_a_wrong_date_is_refused(text):
    assert refused(due, HARPTOS, text, today(HARPTOS))


PIECES = (
    "by the next of in ago and a + - / . , 0 1 31 720 1st day month year moon new May mid Frost"
)


@given(
    st.sampled_from(list(TODAY)),
    st.text(max_size=20) | st.lists(st.sampled_from(PIECES.split()), max_size=5).map(" ".join),
)
def test_any_text_is_read_or_refused(calendar, text):
    for read in (when, due):
        try:
            day = read(calendar, text, today(calendar))
        except Refusal as refusal:
            assert refusal.code == "bad_date" and refusal.reason
        else:
            assert day is None or when(calendar, calendar.date(day).text, None) == day


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("12 Nolus 720", "harn"),
        ("15 nuz 720", "harn"),
        ("3/4/720 TR", "harn"),
        ("31 Hammer 1373", "harptos"),
        ("4 Mar 1372 DR", "harptos"),
        ("Midwinter 1372", "harptos"),
        ("March 4th, 2024", "earth"),
        ("Monday, 4 March 2024", "earth"),
        ("Day 12", "days"),
    ],
)
def test_a_name_that_one_calendar_has_is_enough(text, name):
    assert implied(text).name == name


@pytest.mark.parametrize("text", ["4 Mar 720", "+3 days", "3d", "3/4/720", "1 Smarch 12", ""])
def test_otherwise_the_calendar_is_asked_for(text):
    assert "Give the calendar" in refused(implied, text)


def test_a_calendar_by_name():
    assert {"harn", "harptos", "earth", "days"} <= set(NAMES)
    assert [named(name) for name in ("Hârn", " HARP", "gregorian")] == [HARN, HARPTOS, EARTH]
    for name in ("har", "", "../prayers/harn"):
        assert "harptos" in refused(named, name)


@pytest.mark.parametrize(
    "text",
    [
        "Frost:30,Thaw:28",
        " Frost : 30 ; Thaw : 28. ",
        "Frost 30 Thaw 28",
        "Frost=30, Thaw=28,",
        "Frost (30 days) and Thaw (28 days)",
        "Frost - 30 days\r\nThaw – 28 days\r\n",
        "Frost: 30 days Thaw: 28 days",
        "Frost\t30\nThaw\t28",
        "Frost,30\nThaw,28",
        "“Frost:30, Thaw:28”",
    ],
)
def test_months_as_people_list_them(text):
    assert own(text) == OWN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "name and its days"),
        ("Frost, Thaw", "name and its days"),
        ("Frost, Thaw:28", "“Frost, Thaw:28”"),
        ("Frost\nThaw:28", "name and its days"),
        ("Frost:30, Thaw", "“Thaw”"),
        ("Frost:30, :28", "name and its days"),
        ("Frost:-3", "name and its days"),
        ("Frost -3", "name and its days"),
        ("Frost:30.5", "name and its days"),
        ("Month 1:30", "name and its days"),
        ("Frost:0", "from 1 to 1000"),
        ("Frost:1001", "from 1 to 1000"),
        ("Frost:30, frost:28", "twice"),
        ("F" * 101 + ":3", "at most 100 characters"),
        (",".join(f"{a}{b}:1" for a in "abcdefghijk" for b in "abcdefghij"), "100 months"),
        ("Frost:30," * 1000, "at most 4000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_list_of_months_is_refused(text, cause):
    assert cause in refused(own, text)
