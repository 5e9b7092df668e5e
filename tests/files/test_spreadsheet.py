import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from divine_intervention.files.spreadsheet.headers import Wanted
from divine_intervention.files.spreadsheet.table import read_table
from divine_intervention.files.text import text_of
from divine_intervention.rules.refusals import Refusal

HEADERS = {"name": ["Name", "Character"], "level": ["Level", "Lvl"], "god": ["Déité"]}
LARS = {"name": "Lars", "level": "3"}


def read(data):
    return read_table(
        "t", data.encode() if isinstance(data, str) else data, Wanted(HEADERS, ["name"])
    )


def cells(data):
    return [row.cells for row in read(data).rows]


def refusal(data, code="bad_file"):
    with pytest.raises(Refusal) as caught:
        read(data)
    assert caught.value.code == code
    return caught.value.message


def book(*rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def saved(workbook):
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def repacked(data, old=b"", new=b"", **extra):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in content for content in parts.values())
        for name, content in (parts | extra).items():
            copy.writestr(name, content.replace(old, new))
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Name,Level\nLars,3",
        '"Name";"Level"\r\n"Lars";"3"\r\n',
        "Name\tLevel\rLars\t3\r",
        "Name|Level\nLars|3",
        "sep=;\nName;Level\nLars;3",
        ' name , "L V L" \n "Lars" , ="3",\n',
        "Name,Level (1-20):\nLars,3",
        "Characters\nName: Thursday, late\n\n,Name,,Level\n,,,\n,Lars,,3\n,,,\n",
        "Character\nName,Level\nLars,3",
        "Name,Level\n----,-----\nName,Level\nLars,3\nName,Level",
        "Name,Level\nLevel,Name\n3,Lars",
        "Name,Level\n# Rannos,4\nLars,3",
        'Name,Notes,Level\nLars,"tall, fair,\nand loud",3',
        "# Party\n\n| **Name** | Level |\n|:--|--:|\n| [Lars](lars.md) | 3 |\n\nAs of today",
        "||Name||Level||\n|Lars|3|",
        '{| class="wikitable"\n! Name !! Level\n|-\n| [[Lars]] || 3\n|}',
        pytest.param("Name;Level\nLars;3\n" + ";\n" * 1_000_000, id="a million empty rows"),
    ],
)
def test_ordinary_forms_read_alike(text):
    assert cells(text) == [LARS]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('Name\tLevel\n"Red" Lars\t3', '"Red" Lars'),
        ('Name,Level\n"Lars, ""Red""",3', 'Lars, "Red"'),
        ("Name;Level\nLars, the Bold;3", "Lars, the Bold"),
        ("|Name|Level|\n|Lars \\| Red|3|", "Lars | Red"),
        ("Name,Level\nLars\x1b\u202e  Red,3", "Lars Red"),
        ("Name\nLars", "Lars"),
    ],
)
def test_names_keep_their_punctuation(text, name):
    assert [row["name"] for row in cells(text)] == [name]


def test_a_fault_names_the_row_and_column_as_the_user_sees_them():
    table = read('sep=,\nTitle\n\nName,Notes,LVL,DEITE\nA,"two\nlines",1,\nB,,2,')
    assert [row.line.number for row in table.rows] == [4, 5]
    assert table.rows[1].bad("level", "no.").message == "t, row 5, column LVL: no."
    assert table.ignored == ["Notes"]


def test_excels_csv_for_a_macintosh():
    assert cells("Name,Level\rZoë,3\r".encode("mac_roman")) == [{"name": "Zoë", "level": "3"}]


def test_what_is_passed_over_is_reported():
    table = read("Rannos,,4\nName,,Level\nLars,tall,3\nEve,5\n// Bob,,1")
    assert table.ignored == ["unheaded column 2"]
    assert [note.split(",")[1] for note in table.unread + table.notes[:-1]] == [
        " row 1: above the header",
        " row 4: shorter than the header",
        " row 5: skipped as a comment.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        ("Name".encode("utf-16")[:-1], "not text"),
        ("Lars,3", "no header row with “Name”"),
        ("Title\nWho,Level\nLars,3", "row 2: the header has no column for “Name”"),
        ("Name,Level,Lvl\nLars,3,3", "“Level” and “Lvl” mean the same"),
        ("Name,Level\nLars, the Bold,3", "row 2: it has 3 cells and the header has 2"),
        ("Name,Level\nLars;3", "row 2: the whole row is in one cell"),
        ('Name,Level\nEve,1\n"Lars,3\nBob,4', "row 3: a cell opens with a quote"),
        ('Name,Notes,Level\nLars,",3\nBob,",4', "row 2: a cell opens with a quote"),
        ("Name,Level\n#REF!,3", "column Name: #REF! is a formula's error"),
        ("Name,Level\n\ufffdowan,3", "lost a letter"),
        ("<html><table>", "web page"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (b"PK\3\4 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Éowan", "Þórr Æðelstan", "François d’Œuvre", "Zoë"])
def test_accents_survive(name, encoding):
    text = f"Name;Level\r\n{name};3\r\n"
    assert text_of("t", text.encode(encoding)) == text


def test_utf8_is_never_taken_for_windows_text():
    text = "Name;HP (cur/max)\nLars;−3 / 20"
    assert text_of("t", text.encode()) == text


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (3.0, "0.00", "3"),
        (0.75, "0%", "75%"),
        (0.07, "0.0%", "7%"),
        (75, '0"%"', "75"),
        (date(2024, 1, 14), "d-mmm", "2024-01-14"),
    ],
)
def test_a_workbook_cell_reads_as_text(value, style, text):
    workbook = book(["Name", "Level"], ["Lars", value])
    workbook.active["B2"].number_format = style
    assert cells(saved(workbook)) == [{"name": "Lars", "level": text}]


def test_a_formula_gives_its_saved_result_or_a_message():
    data = saved(book(["Name", "Level"], ["Lars", "=1+2"]))
    assert "row 2, column Level: the formula has no saved result" in refusal(data)
    assert cells(repacked(data, b"</f>", b"</f><v>3</v>")) == [LARS]
    assert cells(repacked(data, b'r="B2"', b'r="B2" t="str"')) == [{"name": "Lars", "level": ""}]
    assert cells(saved(book(["Name", "Level", "XP"], ["Lars", 3, "=B2*1000"]))) == [LARS]


def test_the_best_visible_sheet_is_read_and_its_rivals_are_named():
    workbook = book(["Name", "Price"], ["Rope", 1])
    for title, name in (("Old", "Bob"), ("Party", "Lars")):
        sheet = workbook.create_sheet(title)
        sheet.append(["Name", "Level"])
        sheet.append([name, 3])
    workbook["Old"].sheet_state = "hidden"
    table = read(saved(workbook))
    assert [row.cells for row in table.rows] == [LARS]
    assert table.unread == ["t, sheet Party: only this sheet was read, not Sheet."]


@pytest.mark.parametrize("stated", [b"A1:A1", b"A1:XFD1048576"])
def test_a_workbooks_stated_size_is_not_trusted(stated):
    data = saved(book(["Name", "Level"], ["Lars", 3]))
    assert cells(repacked(data, b"A1:B2", stated)) == [LARS]


def test_opendocument_is_refused_by_name():
    assert "OpenDocument" in refusal(repacked(saved(book()), mimetype=b"application/vnd.oasis"))


def test_absurd_files_are_too_large():
    assert "unpacks" in refusal(repacked(saved(book()), padding=bytes(30_000_000)), "too_large")
    assert "rows" in refusal("Name,Level\n" + "Lars,3\n" * 20_000, "too_large")
    assert "line" in refusal("Name" + "," * 200_000 + "\nLars", "too_large")
    assert "unpacks" in refusal(repacked(saved(book()), padding=b"<c/>" * 700_000), "too_large")
    wide = book(["Name", "Level"])
    for row in range(2, 100):
        wide.active.cell(row, 16_384).number_format = "0%"
    assert "cells" in refusal(saved(wide), "too_large")
