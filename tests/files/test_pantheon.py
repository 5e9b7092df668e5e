import csv
import io
import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from divine_intervention.files.pantheon import read_gods, write_pantheon
from divine_intervention.files.upload import Upload
from divine_intervention.rules import limits, names
from divine_intervention.rules.gods import NOBODY, God, Ideas
from divine_intervention.rules.prayers.pantheon import harn
from divine_intervention.rules.refusals import Refusal

HARN = harn().gods

HEADER = ["God/Demigod/Demon", "Intervention roll", "Conditional", "Retribution"]
ROWS = [
    HEADER,
    ["Mère des Marées", "17 or higher", "1 - 14", "1 – 2"],
    ["Ægir, the Drowned", "14+", "Always", "Never"],
]
GODS = (God("Mère des Marées", 17, 14, 2), God("Ægir, the Drowned", 14, 20, 0))
TOR = '[[god]]\nname = "Tor"\ntarget = 18\nconditions = 12\nretribution = 4\n'
SENTENCE = "The sea gods are slow to answer, and slower to forget.\n"


def read(content, name="gods.csv"):
    data = content.encode() if isinstance(content, str) else content
    listed, _ = read_gods(Upload(name, io.BytesIO(data)))
    return tuple(read.god for read in listed)


def refusal(content, name="gods.csv", code="bad_file"):
    with pytest.raises(Refusal) as caught:
        read(content, name)
    assert caught.value.code == code
    return caught.value.message


def saved(rows, delimiter="\t", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, data = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_every_separator_and_encoding(delimiter, encoding):
    assert read(saved(ROWS, delimiter).encode(encoding)) == GODS


WAYS = {
    "quoted": saved(ROWS, ",", quoting=csv.QUOTE_ALL),
    "old mac": saved(ROWS, lineterminator="\r"),
    "title and gaps": saved([["Sea gods"], [], HEADER, ROWS[1], [""] * 4, ROWS[2], []], ","),
    "own header": saved([["NAME", "target", " Conditions ", "retribution"], *ROWS[1:]]),
    "reordered": saved([row[::-1] for row in ROWS]),
    "more columns": saved([["", *row, "Notes"] for row in ROWS]),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in [HEADER, ["---"] * 4, *ROWS[1:]]),
    "fenced": f"```tsv\n{saved(ROWS)}```\n",
    "workbook": workbook(ROWS),
    "a note below": saved(ROWS) + SENTENCE,
    "an article": f"Sea gods\n\n{SENTENCE}\n{saved(ROWS)}\nPiety\n\n{SENTENCE * 3}\nSee also\n",
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_of_saving_a_table(way):
    assert read(WAYS[way]) == GODS


def test_the_whole_table_as_the_rule_prints_it():
    def printed(top):
        return "Allways" if top == 20 else f"1 - {top}"

    rows = [
        [g.title or g.name, f"{g.target} or higher", printed(g.conditions), printed(g.retribution)]
        for g in HARN
    ]
    assert read(saved([HEADER, *rows])) == tuple(
        God(g.title or g.name, g.target, g.conditions, g.retribution) for g in HARN
    )


def in_brief(gods):
    return [(g.name, g.target, g.conditions, g.retribution, g.concerns) for g in gods]


def test_our_own_printed_tables_read_back(table, tmp_path):
    table(f"reference {tmp_path / 'gods.md'}")
    for printed in ((tmp_path / "gods.md").read_text(encoding="utf-8"), table.text("gods")):
        assert in_brief(read(printed, "gods.txt")) == in_brief(HARN)


def test_a_table_that_a_narrow_terminal_wrapped():
    text = (
        "$ divine gods\n"
        "God      Needs   Conditions   Retribution   Concerns\n"
        "Tor      18+     1–12         never         War, fire\n"
        "                                            and cruelty\n"
        "  Gull   15+     always       1–2\n"
    )
    assert read(text) == (
        God("Tor", 18, 12, 0, concerns="War, fire and cruelty"),
        God("Gull", 15, 20, 2),
    )


def test_whatever_is_dropped_is_reported():
    rows = [[*HEADER, "Portfolio", "Spheres", ""], [*ROWS[1], "Tides", "Water", "blue"]]
    listed, notes = read_gods(Upload("gods.csv", io.BytesIO((saved(rows) + SENTENCE).encode())))
    assert listed[0].god.concerns == "Tides"
    assert notes == [
        "gods.csv: ignored Spheres and unheaded column 7.",
        "gods.csv, row 3: skipped as prose or totals.",
    ]


@pytest.mark.parametrize(
    ("master", "opponents", "expected"),
    [
        ("Peoni", "Agrik", ("Peoni", ("Agrik",))),
        ("", "Agrik, Morgath; Naveh, and Siem", (None, ("Agrik", "Morgath", "Naveh", "Siem"))),
        ("—", "Sun and Moon, Agrik & Naveh", (NOBODY, ("Sun and Moon", "Agrik", "Naveh"))),
        ("None", "n/a", (NOBODY, (NOBODY,))),
    ],
)
def test_masters_and_opponents_are_left_as_written(master, opponents, expected):
    rows = [[*HEADER, "Master", "Opponents"], ["Tor", 18, 12, 4, master, opponents]]
    tor, _ = read(saved([*rows, ["Sun and Moon", 18, 12, 4]]))
    assert (tor.master, tor.opponents) == expected


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["Tor", "18", "12-Jan", "4"], "row 4, column Conditional: “12-Jan” is not a range"),
        (["Tor", "18", "12", "2-4"], "row 4, column Retribution: “2-4” does not start at 1"),
        (["Tor", "high", "12", "4"], "row 4, column Intervention roll: “high” is not a target"),
        (["Tor", "18", "12", ""], "row 4, column Retribution: the range is missing"),
        (["", "18", "12", "4"], "row 4, column God/Demigod/Demon: the name is missing"),
        (["Tor", "", "", ""], "row 4, column Intervention roll: “Tor” lacks numbers"),
        (["mere des marees", "18", "12", "4"], "“mere des marees” is also row 2"),
    ],
)
def test_a_bad_row_is_named(row, message):
    found = refusal(saved([*ROWS, row]))
    assert found.startswith("gods.csv, row 4") and message in found


def test_a_god_with_no_numbers_is_not_taken_for_a_note():
    assert "“Tor” lacks numbers" in refusal(f"{saved(ROWS)}\nTor\n\n{SENTENCE}")
    assert "“Tor” lacks numbers" in refusal(f"{saved(ROWS)}Tor\n\n{SENTENCE * 3}")


def test_gods_outside_the_table_are_not_lost():
    assert "row 1: above the header" in refusal(saved([ROWS[2], HEADER, ROWS[1]]))
    assert "below one header" in refusal(workbook(ROWS[:2], [HEADER, ROWS[2]]))


def test_a_date_in_a_workbook():
    assert "into a date" in refusal(workbook([HEADER, ["Tor", 18, date(2026, 1, 12), 4]]))


def test_a_misspelt_optional_column_is_not_passed_over():
    table = saved([[*HEADER, "Oponents"], [*ROWS[1], "Tor"]])
    assert "column “Oponents”: did you mean Opponents?" in refusal(table)


@pytest.mark.parametrize(
    ("content", "name"),
    [("", "a.toml"), ("# Soon\n", "a.toml"), ("", "a.csv"), (saved([HEADER]), "a.csv")],
)
def test_a_file_with_no_gods(content, name):
    assert refusal(content, name).startswith(name)


def test_the_built_in_gods_read_as_they_load():
    assert read(write_pantheon(HARN).encode(), "harn.toml") == HARN


@pytest.mark.parametrize(
    "content",
    [
        TOR.encode("utf-16"),
        TOR.encode("utf-8-sig"),
        TOR.replace("\n", "\r"),
        TOR.replace(" ", "\u00a0"),
        TOR.replace("[[god]]", "[god]"),
        f"```toml\n{TOR}```\n",
        '[[Gods]]\nName="Tor"\nIntervention_Roll="18+"\nCONDITIONAL="1 - 12"\nRetribution=4.0',
    ],
)
@pytest.mark.parametrize("name", ["gods.toml", "gods.toml.txt"])
def test_ways_of_typing_toml(content, name):
    assert read(content, name) == (God("Tor", 18, 12, 4),)


def test_toml_lore_is_tidied_and_one_text_will_do_for_a_list():
    lore = (
        'pronoun = "She/her"\nopponents = "Agrik, Naveh"\nmorals = """Be\n  kind.\\u001b"""\n'
        'worthy = "Help me, please."\n[god.Ideas]\nCurses = ["Rain.", ""]'
    )
    (tor,) = read(TOR + lore)
    assert (tor.pronoun, tor.opponents, tor.morals) == ("she", ("Agrik", "Naveh"), "Be kind.")
    assert (tor.worthy, tor.ideas) == (("Help me, please.",), Ideas(curse=("Rain.",)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TOR + "morales = 'x'", "(Tor), key “morales”: there is no such key. Did you mean morals?"),
        (TOR + "colour = 'x'", "key “colour”: there is no such key. Use name, target"),
        (TOR + "[god.ideas]\npenace = []", "Did you mean penance?"),
        (TOR + "curse = []", "key “curse”: this belongs under [god.ideas]"),
        (TOR + "[god.ideas]\nmaster = 'x'", "key “master”: this belongs under [[god]]"),
        (TOR + "[[god.ideas]]", "key ideas: this must be one table"),
        (TOR + "Target = 3", "key “Target”: this is a second spelling of target"),
        (TOR + "pronoun = 'thou'", "key pronoun: “thou” is not known"),
        (TOR + "worthy = [1]", "key worthy: this must be a list of texts"),
        (TOR + "master = ['x']", "key master: this must be text"),
        (TOR + TOR, "god 2 (Tor), key name: “Tor” is also god 1"),
        (TOR + TOR.replace('"Tor"', '"Red"\ntitle = "tor"'), "key title: “tor” is also god 1"),
        (TOR + TOR.replace("[[god]]\n", ""), "Start each god with [[god]]"),
        (TOR.replace("[[god]]", "[Tor]"), "Start each god with [[god]]"),
        (TOR.replace("target = 18", ""), "key target: the target is missing"),
        (TOR.replace("12", "true"), "key conditions: this must be a small number"),
        (TOR.replace("12", "nan"), "key conditions: this must be a small number"),
        (TOR.replace("12", "21"), "key conditions: “21” goes past 20"),
        (TOR.replace("12", "1-12"), "line 4: “conditions = 1-12” is not valid TOML"),
        (TOR.replace('"Tor"', "“Tor”"), "Change its curly quotes"),
        ("god = [1]", "god 1 is not a table"),
    ],
)
def test_a_fault_in_toml_is_named(content, message):
    found = refusal(content, "gods.toml")
    assert found.startswith("gods.toml, ") and message in found


TOO_LARGE = {
    "name": TOR.replace("Tor", "x" * (limits.NAME + 1)),
    "text": f"{TOR}morals = '{'x' * (limits.TEXT + 1)}'",
    "list": f"{TOR}worthy = {['x'] * 501}",
    "file": TOR + "# A comment\n" * 250_000,
    "arrays": f"{TOR}worthy = {'[' * 100_000}",
    "tables": f"{TOR}ideas = {'{a=' * 100_000}",
    "dotted key": f"{TOR}{'a.' * 100_000}a = 1",
    "digits": TOR.replace("18", "9" * 5000),
}


@pytest.mark.parametrize("what", TOO_LARGE)
def test_past_a_limit(what):
    assert len(refusal(TOO_LARGE[what], "gods.toml", "too_large")) < 250


def test_the_most_gods():
    gods = tuple(God(f"God {number}", 18, 12, 4) for number in range(limits.GODS + 1))
    rows = [HEADER, *([god.name, 18, 12, 4] for god in gods)]
    assert read(write_pantheon(gods[:-1])) == read(saved(rows[:-1])) == gods[:-1]
    for content in (write_pantheon(gods), saved(rows)):
        assert "over 500 gods" in refusal(content, code="too_large")


def test_written_toml_is_laid_out_for_editing():
    text = write_pantheon([God("Tor", 18, 12, 4)])
    assert text.startswith("# ") and text.endswith(f"\n\n{TOR}")


@pytest.mark.parametrize("gods", [HARN, GODS, (God("潮の母", 1, 0, 20), God("Морена", 40, 1, 1))])
def test_written_gods_read_back(gods):
    assert read(write_pantheon(gods), "gods.toml") == gods


def test_the_manual_has_examples_that_load():
    manual = (Path(__file__).parents[2] / "docs/pantheon.md").read_text(encoding="utf-8")
    examples = re.findall(r"```(?:markdown|toml)\n(.*?)```", manual, re.DOTALL)
    assert [read(example)[0].name for example in examples] == ["Veyra", "Tide Mother"]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(st.characters(codec="ascii"), max_size=40).map(names.tidy).filter(names.key))
def test_punctuation_survives_writing(text):
    gods = (God(text, 18, 12, 4, morals=text, ideas=Ideas(aid=(text,))),)
    assert read(write_pantheon(gods)) == gods


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.sampled_from([TOR + "[god.ideas]\naid = ['x']", saved(ROWS, ",")]),
    st.integers(0, 130),
    st.integers(0, 5),
    st.text("[]{}\"'=.,;|\t\r\n\0\x1b 019-é", max_size=5),
)
def test_a_damaged_file_gives_sound_gods_or_a_refusal(text, at, cut, added):
    try:
        gods = read(text[:at] + added + text[at + cut :])
    except Refusal as refused:
        assert refused.code == "bad_file" and refused.message == names.harmless(refused.message)
    else:
        assert read(write_pantheon(gods)) == gods


def test_several_pantheons_copied_from_a_web_page():
    header = "Deity\tAlignment\tSuggested Domains\tNeeds\n"
    text = (
        f"Hill Deities\n{header}The Old One, god of weather and crops\tCG\tNature\tn/a\n"
        f"{SENTENCE}Coast Deities\n{header}Ysh, drow goddess of spiders\tCE\tthe Sea*\t—\n"
        "The Way, philosophy of light\tAny non-evil\tLife or Light\t12\n* See below.\n"
    )
    listed, _ = read_gods(Upload("gods.txt", io.BytesIO(text.encode())))
    assert [
        (read.god.name, read.god.concerns, read.god.target, bool(read.domain.morals))
        for read in listed
    ] == [
        ("The Old One", "weather and crops", 18, True),
        ("Ysh", "spiders", 18, False),
        ("The Way", "light", 12, True),
    ]


def test_a_row_of_totals_is_no_god_and_is_reported():
    table = saved([*ROWS, ["Total", "31", "20", "2"]])
    listed, notes = read_gods(Upload("gods.csv", io.BytesIO(table.encode())))
    assert tuple(read.god for read in listed) == GODS
    assert notes == ["gods.csv, row 4: skipped as prose or totals."]


def test_a_pdf_is_refused_as_one():
    assert "gods.pdf is a PDF" in refusal(b"%PDF-1.7\n\0\1", "gods.pdf")
