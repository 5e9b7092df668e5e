import pytest

from divine_intervention.files.pantheon.numbers import BadValueError, read_range, read_target


def each(text):
    return pytest.mark.parametrize("text", text.split("|"))


@each("18|18+|18 +|18 or higher|18 OR MORE|18 and up|≥18|>= 18|DC 18|18-20|18.0|18,00|１８|'18+")
def test_ways_to_write_a_target(text):
    assert read_target(text) == 18


@each("|0|41|-18|18.5|18 or lower|18-19|1 - 18|Always|1 8|1²|18%|1,800|d20")
def test_what_is_not_a_target(text):
    with pytest.raises(BadValueError, match="from 1 to 40"):
        read_target(text)


@each(
    "12|1 - 12|1-12|1–12|1 — 12|1−12|1‑12|01-12|1 to 12|1..12|12 or less|≤ 12|up to 12|12.0"
    "|'1-12|1-12\u200b"
)
def test_ways_to_write_a_range(text):
    assert read_range(text) == 12


@pytest.mark.parametrize(
    ("text", "top"),
    [("Always", 20), ("ALLWAYS", 20), ("1 - 20", 20), ("1-1", 1), ("1", 1), ("Never", 0), ("0", 0)],
)
def test_the_ends_of_a_range(text, top):
    assert read_range(text) == top


@each(
    "12-Jan|Jan-12|12. Jan|01. Dez|1-Dec|Jan 12|January 12, 2026|12-janv.|12-ene|01-dic|12.янв"
    "|1/12/2026|12/01/26|12.01.2026|1/12|12.1.|12.01|12-01|01/2014|1月12日|1/12/2026 0:00"
    "|2026-01-12|2026-01-12 00:00:00|2026-01-12T00:00:00|46034|46034.0|46,034"
)
def test_a_range_that_became_a_date(text):
    with pytest.raises(
        BadValueError, match=r"spreadsheet has turned it into a date, format the column"
    ):
        read_range(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 - 12", "does not start at 1"),
        ("0-12", "does not start at 1"),
        ("12+", "does not start at 1"),
        ("18 or higher", "does not start at 1"),
        ("1 - 21", "goes past 20"),
        ("60", "goes past 20"),
        ("", "is missing"),
        *((text, "is not a range") for text in ("1-0", "-11", "-", "60%", "1.5", "1 12", "Often")),
        pytest.param("9" * 5000, "is not a range", id="endless"),
    ],
)
def test_what_is_not_a_range(text, cause):
    with pytest.raises(BadValueError, match=cause):
        read_range(text)
