"""`import` and `pantheon` as actions. Reading their files is tested with the readers."""

import tomllib

import pytest

GODS = "God,Intervention roll,Conditional,Retribution,Master\n"


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return f'"{tmp_path / name}"'

    return write


def records(table):
    return table("status"), table("log"), table("gods")


def test_an_import_of_several_files_is_one_action(table, file):
    before = table("add Col", "status")
    files = file("Name,Level\nYsa,3\nCol,5\n"), file("Name,HP\nBram,9\n", "more.csv")
    told = table(f"import {files[0]} {files[1]}")
    assert (told["added"], told["updated"]) == (["Ysa", "Bram"], ["Col"])
    assert table("undo", "status") == before


@pytest.mark.parametrize("bad", ["Name,Level\nBram,2\nCol,many\n", "Name,Level\nysa,4\n"])
def test_one_bad_file_imports_nothing(table, file, bad):
    before, good = records(table), file("Name,Level\nYsa,3\n")
    assert table.refused(f"import {good} {file(bad, 'bad.csv')}") == "bad_file"
    assert records(table) == before


def test_a_dry_run_tells_and_changes_nothing(table, file):
    before, party = records(table), file("Name,Level\nYsa,3\n")
    assert table(f"import {party} --dry-run")["added"] == ["Ysa"]
    assert records(table) == before


def test_importing_again_pays_new_levels_and_keeps_what_was_played(table, file):
    table("import " + file("Name,Level,HP,God\nYsa,3,20,siem\n"), "end-encounter --each 50")
    table("reroll Ysa --paper", "damage Ysa 6", "pray Ysa --to Siem --dice 20,1")
    later = file("Name,Level,HP\nYSA,7,41\n")
    table(f"import {later}")
    fields = ("level", "points", "xp", "hp", "max_hp", "god", "forfeits_xp")
    assert table.sheet("Ysa", *fields) == (7, 2, 50, 14, 41, "Siem", True)
    before = records(table)
    assert table(f"import {later}")["unchanged"] == ["Ysa"]
    assert records(table) == before
    assert len(table("debts")["debts"]) == 1


def test_a_level_first_known_later_is_the_joining_level(table, file):
    table("import " + file("Name,HP\nYsa,9\n"), "edit Ysa --level 8")
    assert table.sheet("Ysa", "points") == 1


def test_an_import_matches_whole_names_only(table, file):
    table("add Ysabel")
    assert table("import " + file("Name,Level\nYsa,3\n"))["added"] == ["Ysa"]


@pytest.mark.parametrize("game", ["3.5", "pf1", "5e"])
def test_an_import_changes_the_hp_of_the_living_and_revives_nobody(divine, file, game):
    divine(f"new test --game {game}", "add Ysa --hp 9", "add Bram --hp 9", "add Col")
    divine("slay Ysa", "slay Col")
    rows = "".join(f"{name},5,30,18\n" for name in ("Ysa", "Bram", "Col"))
    assert divine("import " + file(f"Name,Current HP,Max HP,Con\n{rows}"))["warnings"]
    assert divine.sheet("Bram", "hp", "max_hp") == (5, 30)
    assert (divine.sheet("Ysa", "state"), divine.sheet("Col", "state")) == ("dead", "dead")


def test_an_import_leaves_the_retired_in_retirement(table, file):
    table("add Ysa", "retire Ysa")
    assert "retired" in table("import " + file("Name,Level\nYsa,3\n"))["warnings"][0]
    assert table("status")["characters"] == []


def test_a_pantheon_adds_and_changes_gods_in_one_action(table, file):
    before = table("add Ysa --god Siem --piety 2", "gods")
    table("pantheon " + file(f"{GODS}siem,5,Never,1,\nMoth,12,Always,Never,Siem\n"))
    assert len(table("gods")["gods"]) == 18
    assert table("pray --to Siem --dice 5,1")["prayer"]["outcome"] == "granted"
    assert table("odds pray --to Moth --for Ysa")["conditional"] == "11/20"
    assert table("undo", "gods") == before


KIN = "God,Target,Conditions,Retribution,Master,Opponents\nMoth,12,3,3,"
MOTH = '[[god]]\nname = "Moth"\ntarget = 12\nconditions = 3\nretribution = 3\n'


@pytest.mark.parametrize(
    ("later", "kept"),
    [
        (f"{KIN}None,n/a\n", False),
        (f"{KIN}—,nobody\n", False),
        (f'{MOTH}master = ""\nopponents = []\n', False),
        (f'{MOTH}master = "none"\nopponents = ["none"]\n', False),
        (f"{KIN},\n", True),
        (MOTH, True),
    ],
)
def test_a_god_loses_master_and_opponents_only_when_a_file_says_none(
    table, file, tmp_path, later, kept
):
    table("pantheon " + file(f"{KIN}Siem,Agrik\n"), "pantheon " + file(later, "later.txt"))
    table(f'gods --toml "{tmp_path / "now.toml"}"')
    moth = tomllib.loads((tmp_path / "now.toml").read_text("utf-8"))["god"][-1]
    expected = ("Siem", ["Agrik"]) if kept else (None, None)
    assert (moth["name"], moth.get("master"), moth.get("opponents")) == ("Moth", *expected)


@pytest.mark.parametrize(
    "bad", ["Owl,soon,3,3,\n", "Owl,12,3,3,Hawk\n", "Owl,12,3,3,Bat\nBat,12,3,3,Owl\n"]
)
def test_one_bad_god_changes_nothing(table, file, bad):
    before = records(table)
    assert table.refused("pantheon " + file(f"{GODS}Moth,12,3,3,\n{bad}")) == "bad_file"
    assert records(table) == before


def test_a_new_pantheon_keeps_past_prayers_and_debts(table, file):
    table("add Ysa", "pray Ysa --to Siem --dice 18,1", "pray Ysa --to Naveh --dice 18,1")
    log, debts = table("log")["log"], table("debts")
    table("pantheon --replace " + file(f"{GODS}Siem,20,Never,Never,\n"))
    assert (table("log")["log"][:-1], table("debts")) == (log, debts)
    assert table.refused("pray Ysa --to Naveh") == "unknown_god"
    table("debt 2 --settle refused")
    assert [debt["god"] for debt in table("debts")["debts"]] == ["Siem", "Naveh"]


def test_a_waiting_plea_never_passes_to_a_god_of_a_like_name(table, file):
    table("add Ysa", "plead Ysa --to Siem --plea Help")
    table("pantheon --replace " + file(f"{GODS}Siemra,12,3,3,\n"))
    assert table.refused("pray --request 1") == "unknown_god"


def test_a_new_pantheon_changes_no_word_of_the_log(table, tmp_path):
    table("add Lars --god Peoni", "reroll Lars --paper", "pray Lars --to Peoni")
    before = table("log")["log"]
    (tmp_path / "gods.csv").write_text("God,Target,Conditions,Retribution\nTide,17,14,2\n")
    table(f"pantheon {tmp_path / 'gods.csv'} --replace")
    assert table("log")["log"][:-1] == before


@pytest.mark.parametrize("header", ["HP,Max", "HP,MHP", "Current,HP", "Cur,Maximum"])
def test_current_hp_beside_a_short_heading_is_not_the_maximum(table, tmp_path, header):
    (tmp_path / "party.csv").write_text(f"Name,{header}\nRannos,12,38\n")
    table(f"import {tmp_path / 'party.csv'}")
    assert table.sheet("Rannos", "hp", "max_hp") == (12, 38)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Name,HP,,Level\nRannos,12,38,5", "no heading"), ("Name,HP\nRannos,46376", "date")],
)
def test_hp_that_could_be_misread_are_refused(table, tmp_path, text, cause):
    (tmp_path / "party.csv").write_text(text)
    assert cause in table.refusal(f"import {tmp_path / 'party.csv'}")["message"]


def test_an_unfinished_row_warns_and_is_not_dying(table, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Level,HP\nRannos,0,0/0\n")
    assert "unfinished" in table(f"import {tmp_path / 'party.csv'}")["warnings"][0]
    assert table.sheet("Rannos", "level", "hp", "state") == (None, None, "well")


def test_a_foundry_npc_joins_as_one(table, tmp_path):
    (tmp_path / "goblin.json").write_text(
        '{"name": "Goblin", "type": "npc", "_stats": {"systemId": "D35E"},'
        '"system": {"attributes": {"hp": {"value": 7, "max": 7}}}}'
    )
    table(f"import {tmp_path / 'goblin.json'}")
    assert table.sheet("Goblin", "npc", "points", "hp") == (True, 0, 7)


@pytest.mark.parametrize(
    "row", ["Horse,CR 1/2,19,", "Horse,1,19,9,9", "Horse,#REF!,19,", "Horse,1,9,-1", "Horse\nhorse"]
)
def test_a_row_that_stops_the_file_can_be_left_out(table, file, row):
    party = file(f"Name,Level,HP,Con\n{row}\nYsa,3,20,12\n")
    assert table.refused(f"import {party}") == "bad_file"
    assert table(f"import {party} --skip horse")["added"] == ["Ysa"]


def test_an_actor_that_stops_the_file_can_be_left_out(table, file):
    cart = file('{"name": "Cart", "type": "vehicle", "system": {}}', "cart.json")
    party = file("Name\nYsa")
    assert table(f"import {cart} {party} --skip Cart")["added"] == ["Ysa"]
