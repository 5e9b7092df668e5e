import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from divine_intervention.files.party import read_party
from divine_intervention.files.upload import Upload
from divine_intervention.rules import limits
from divine_intervention.rules.refusals import Refusal
from divine_intervention.rules.sheets import Sheet

ROWS = [
    ["Character", "Class", "Lvl", "Max HP", "CON", "Deity", "Piety", "Favour"],
    ["Éowan, the Bold", "Cleric", 4, 22, 12, "Save-K’nor", "+2", "75%"],
    ["Zoë", "Bard", 1, 6, "", "-", 0, 0],
]
PARTY = [
    Sheet("Éowan, the Bold", level=4, max_hp=22, con=12, god="Save-K’nor", piety=2, favor=75),
    Sheet("Zoë", level=1, max_hp=6, piety=0, favor=0),
]


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return read_party(Upload("party.csv", io.BytesIO(data)), "3.5")


def refusal(data, code="bad_file"):
    with pytest.raises(Refusal) as caught:
        read(data)
    assert caught.value.code == code
    return caught.value.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("above", [[], [["[Thursday]", ""], []]])
def test_the_same_party_saved_each_way_reads_the_same(encoding, separator, quoting, above):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(above + ROWS)
    party = read(text.getvalue().encode(encoding))
    assert party.sheets == PARTY
    assert (party.notes, party.warnings) == (["party.csv: ignored Class."], [])


def test_the_same_party_in_a_workbook_reads_the_same():
    workbook, stream = Workbook(), io.BytesIO()
    for row in ROWS:
        workbook.active.append(row)
    workbook.active["H2"] = 0.75
    workbook.active["H2"].number_format = "0%"
    workbook.save(stream)
    assert read(stream.getvalue()).sheets == PARTY


@pytest.mark.parametrize(
    ("headers", "values", "expected"),
    [
        ("HP", "20", {"max_hp": 20}),
        ("HP", "12/20", {"hp": 12, "max_hp": 20}),
        ("HP (cur/max)", "−3 / 20", {"hp": -3, "max_hp": 20}),
        ("HP", "12 of 20", {"hp": 12, "max_hp": 20}),
        ("HP;Max HP", "0;20", {"hp": 0, "max_hp": 20}),
        ("HP;Max HP", ";20", {"max_hp": 20}),
        ("HP;Max HP", "12/20;20", {"hp": 12, "max_hp": 20}),
        ("Current HP;Hit Points", "12;20", {"hp": 12, "max_hp": 20}),
        ("Current HP", "12", {"hp": 12}),
        ("HP;HP (temp)", "N/A;5", {"temp_hp": 5}),
        ("Level", "5,0", {"level": 5}),
        ("Level", "5th", {"level": 5}),
        ("Level", "Lvl ５", {"level": 5}),
        ("Con;Con mod", "14 (+2);2", {"con": 14}),
        ("Favor (%)", "75.00 %", {"favor": 75}),
        ("God", "None", {}),
        ("God", "n/a", {}),
        ("God", "—", {}),
    ],
)
def test_values_as_people_write_them(headers, values, expected):
    assert read(f"Name;{headers}\nLars;{values}").sheets == [Sheet("Lars", **expected)]


@pytest.mark.parametrize(
    ("headers", "value", "cause"),
    [
        ("Lvl", "101", "to 100"),
        ("Lvl", "2.5", "not a whole number"),
        ("Lvl", "3-2", "not a whole number"),
        ("HP", "1.000", "not a whole number"),
        ("HP", "-1", "out of range"),
        ("HP", "20/12", "above the maximum"),
        ("HP", "20-Dec", "looks like a date"),
        ("HP", "12/20/2024", "looks like a date"),
        ("HP;Max HP", "12/20;25", "both 20 and 25"),
        ("Current HP;Max HP;HP", "1;2;3", "Remove this one"),
        ("Con", "+2", "is a modifier"),
        ("Piety", "55", "from 0 to 3"),
        ("Favour", "0.75", "a share or a percentage"),
        ("Favour", "101%", "from 0 to 100"),
        ("God", "x" * 101, "too long"),
    ],
)
def test_a_bad_value_names_its_file_row_and_column(headers, value, cause):
    message = refusal(f"Party\nName;{headers}\nLars;{value}")
    assert message.startswith(f"party.csv, row 3, column {headers.split(';')[-1]}: ")
    assert cause in message


def test_each_character_needs_a_name_of_their_own():
    assert "row 3, column Name: eowan is also in row 2" in refusal("Name,HP\nÉowan,1\neowan,2")
    assert "row 2, column Name: there is no name" in refusal("Name,HP\n,1")
    assert "no characters" in refusal("Name,HP\n")


def test_totals_and_headings_are_not_characters():
    party = read("Name,Level\nFront rank:\nLars,3\nEve\nAverage,3.5\nLast updated: Friday")
    assert [sheet.name for sheet in party.sheets] == ["Lars", "Eve"]
    assert sum("not a character" in note for note in party.notes) == 2
    assert "party.csv: skipped the title “Front rank:”." in party.notes
    assert "party.csv gives no level for Eve." in party.notes
    assert party.warnings == ["party.csv, row 4: Eve has a name and nothing else."]


def test_limits():
    full = "Name,Level\n" + "".join(f"PC {n},1\n" for n in range(limits.CHARACTERS))
    assert len(read(full).sheets) == limits.CHARACTERS
    assert "500 characters" in refusal(full + "Lars,1", "too_large")
    assert "20 MB" in refusal(bytes(limits.FILE_BYTES + 1), "too_large")


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.text(st.characters(categories=["Lu", "Ll"], max_codepoint=0x17F), min_size=1, max_size=3),
    st.text('ab ,;|"\t', max_size=8),
    st.sampled_from(",;\t"),
)
def test_any_name_that_a_spreadsheet_saves_comes_back(letters, marks, separator):
    name, text = f"Sir {letters}{marks}", io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Name", "Level"], [name, 3]])
    assert read(text.getvalue()).sheets == [Sheet(" ".join(name.split()), level=3)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Level\nÃ‰owan,3",
        "Name;Level\n\x1b[1;31mÉowan\x1b[0m;\x1b[32m3\x1b(B\x1b[m",
        "\x1b[1mName\x1b[0m   Level\n\x1b]8;;http://x\x1b\\Éowan\x1b]8;;\x1b\\  3",
    ],
)
def test_what_another_program_did_to_the_text_is_undone(text):
    assert read(text).sheets == [Sheet("Éowan", level=3)]


def test_a_footnote_is_no_digit():
    assert "not a whole number" in refusal("Name,Level\nLars,5¹")
