"""A secret is shown only when the GM asks for that."""

import json

import pytest

from divine_intervention import Campaign


@pytest.mark.parametrize(
    ("options", "hidden"), [("", True), ("--hidden", True), ("--no-hidden", False)]
)
def test_a_new_npc_is_hidden_unless_told(table, tmp_path, options, hidden):
    actor = tmp_path / "goblin.json"
    actor.write_text(
        '{"name": "Goblin", "type": "npc", "_stats": {"systemId": "D35E"},'
        ' "system": {"attributes": {"hp": {"value": 7, "max": 7}}}}'
    )
    table("add Ann", f"add Vampire --npc undevoted {options}", f"import {actor} {options}")
    known = [character["name"] for character in table("status --as Ann")["characters"]]
    assert known == (["Ann"] if hidden else ["Ann", "Vampire", "Goblin"])
    table(f"import {actor}")
    assert table.sheet("Goblin", "hidden") == hidden


def test_a_flag_and_its_opposite_are_refused_together(table):
    assert table.refused("add Imp --npc undevoted --hidden --no-hidden") == "invalid"


@pytest.mark.parametrize(
    "line",
    [
        "roll Vampire d20",
        "roll Ann d20 --kind attack --target Vampire",
        "area 10 --vs 10 --save Vampire=3 --save Ann=15",
    ],
)
def test_a_hidden_npc_stays_hidden_when_retired(table, line):
    table("add Ann --hp 20", "add Vampire --npc undevoted --hp 30", "retire Vampire", line)
    assert "Vampire" not in json.dumps([table("log --as Ann"), table("status --as Ann")])


@pytest.mark.parametrize(
    "line",
    [
        "note Xyzzy",
        "grant Ann --reason Xyzzy",
        "piety Ann Siem 2 --reason Xyzzy",
        "edit Ann --god Xyzzy",
        "edit Ann --no-god --reason Xyzzy",
        "edit Ann --name Xyzzy",
        "edit Ann --name Xyzzy --points 3 --xp 5",
        "add Xyzzy --npc undevoted --no-hidden --god Xyzzy --piety 2",
        "roll Xyzzy d20 Xyzzy",
        "roll Ann d20+2[Xyzzy]",
        "damage Ann 2d4[Xyzzy] Xyzzy",
        "heal Ann 1d4 Xyzzy",
        "area '8 Xyzzy' --vs 10 --save Xyzzy=3 --save Ann=15",
        "reroll Ann --paper --kind check --why Xyzzy",
        "reroll Ann --was 7+4 --kind check --why Xyzzy",
        "end-encounter Xyzzy --xp 100",
        "plead Ann --plea Xyzzy --pledge Xyzzy",
        "pray Ann --plea Xyzzy --pledge Xyzzy --for Xyzzy --other 1 --why Xyzzy",
        "owe Ann --text Xyzzy --due Xyzzy --reveal",
        "artifact Xyzzy --god Siem --bearer Ann",
        "god Xyzzy --like war",
        "god Siem --name Xyzzy",
        "reroll Ann --was 15+8 --kind attack --harmed Ann --why Xyzzy --dice 2",
    ],
)
def test_players_see_that_an_action_was_undone_and_none_of_its_words(table, line):
    table("add Ann --hp 20 --god Siem", "damage Ann 5", line, "undo")
    log = table("log --as Ann")["log"]
    assert log[-1]["undone"]
    assert "Xyzzy" not in json.dumps(log)
    assert "Xyzzy" in json.dumps(table("log"))


def test_the_undoing_of_a_new_name_is_announced_without_it():
    with Campaign.create("test") as campaign:
        campaign.run("add", who="Ann")
        campaign.run("edit", who="Ann", name="Xyzzy", points=3)
        announced = campaign.run("undo").public_text
    assert "A new name" in announced and "Xyzzy" not in announced


@pytest.mark.parametrize(
    ("line", "file", "secrets"),
    [
        ("chronicle", "test chronicle.html", False),
        ("chronicle --as Ann", "test chronicle.html", False),
        ("chronicle --secrets", "test chronicle with secrets.html", True),
        ("export", "test with secrets.jsonl", True),
    ],
)
def test_a_file_with_secrets_says_so_in_its_name(table, tmp_path, monkeypatch, line, file, secrets):
    monkeypatch.chdir(tmp_path)
    written = table("add Ann", "note Xyzzy --secret", line)
    assert (written["file"], written.get("secrets", True)) == (file, secrets)
    assert ("Xyzzy" in (tmp_path / file).read_text("utf-8")) == secrets


def test_only_the_gm_as_themselves_gets_a_chronicle_with_secrets(game):
    assert game.refused("chronicle", "Ysa", secrets=True) == "forbidden"
    assert game.refused("chronicle", secrets=True, **{"as": "Ysa"}) == "invalid"
