"""The GM's undo and overrides."""

import pytest

from divine_intervention import Campaign
from divine_intervention.storage import codec, history
from divine_intervention.storage.home import Home
from divine_intervention.table.open_table import Table
from divine_intervention.table.views.steps import steps as steps_at


def test_undo_goes_back_one_action_at_a_time_and_stops_at_the_start(table):
    table("add Ysa", "grant Ysa", "edit Ysa --xp 5", "undo", "grant Ysa", "status", "undo", "undo")
    assert table.sheet("Ysa", "points", "xp") == (1, 0)
    table("undo")
    assert table.refused("undo") == "nothing_to_undo"
    assert [entry["undone"] for entry in table("log")["log"]] == [False, True, True, True, True]


def test_ids_are_never_reused(table):
    def ids():
        prayed = table("pray Ysa --to Siem --dice 2,1")
        return [
            prayed["prayer"]["id"],
            prayed["debt"]["id"],
            table("roll Ysa d20")["roll"]["id"],
            table("end-encounter")["encounter"]["id"],
            table("plead Ysa --to Siem --plea Help")["request"]["id"],
        ]

    table("add Ysa")
    assert ids() == [1] * 5
    table(*["undo"] * 5, "add Ysa")
    assert ids() == [2] * 5


def test_the_gm_can_override_hp_either_way(table):
    def edit(options):
        sheet = table(f"edit Ysa {options}")["character"]
        return sheet["hp"], sheet["max_hp"], sheet["state"]

    table("add Ysa")
    assert edit("--hp 12") == (12, 12, "well")
    assert edit("--max-hp 20") == (12, 20, "well")
    assert edit("--max-hp 8") == (8, 8, "well")
    assert edit("--hp -3") == (-3, 8, "dying")
    assert edit("--hp -10") == (-10, 8, "dead")
    assert edit("--hp 4") == (4, 8, "well")
    assert table.refused("edit Ysa --hp 9") == "invalid"


def test_redo_puts_back_the_same_dice_in_order_until_another_action(table):
    table("add Ysa --hp 20")
    states = [table("status")]
    for line in ("roll Ysa 20d100", "damage Ysa 3d4", "grant Ysa"):
        states.append(table(line, "status"))
    at = 3
    for step in ("undo", "undo", "undo", "redo", "undo", "redo", "redo", "undo", "redo", "redo"):
        at += 1 if step == "redo" else -1
        assert table(step, "status") == states[at]
    assert table.refused("redo") == "nothing_to_redo"
    table("undo", "invite Ysa", "redo", "undo", "add Lars")
    assert table.refused("redo") == "nothing_to_redo"
    assert table("undo", "redo")["redone"]["command"] == "add"
    assert table.refused("redo") == "nothing_to_redo"


def test_a_redo_survives_an_export_and_tells_no_secret(table, tmp_path):
    with Campaign("test") as campaign:
        table("add Ysa", "edit Ysa --favor 37", "grant Ysa", "undo", "undo")
        reply = campaign.run("redo")
    assert ("37" in reply.text, reply.public_text) == (True, "")
    table(f"export {tmp_path / 'a.jsonl'}", f"restore {tmp_path / 'a.jsonl'} --name copy", "redo")
    assert table.sheet("Ysa", "points", "favor") == (2, 37)


def test_undo_and_redo_say_beforehand_what_they_take_and_take_nothing_else(table):
    def steps():
        with Table(Home(), "test") as opened, opened.reading() as (store, state):
            return steps_at(store, state)

    assert (steps().undo, steps().redo) == (None, None)
    table("add Ysa", "grant Ysa", "grant Ysa --reason Valour", "undo")
    assert "Valour" in table.text("redo --dry-run")
    assert table("undo --dry-run")["undone"] == {"action": 3, "command": "grant"}
    before = steps()
    assert (before.undo.stamp, "Valour" in before.redo.lines[0].text) == (3, True)
    table(f"undo --stamp {before.undo.stamp}")
    assert table.refused(f"undo --stamp {before.undo.stamp}") == "stale_roll"
    assert table.refused(f"redo --stamp {before.redo.stamp}") == "stale_roll"
    table(f"redo --stamp {steps().redo.stamp}", f"redo --stamp {before.redo.stamp}")
    assert table.sheet("Ysa", "points") == 3


@pytest.mark.parametrize("run", [["undo"], ["undo", "redo"]])
def test_a_long_run_reads_a_few_actions_for_each_step(run, monkeypatch):
    monkeypatch.setattr(history, "EVERY", 5)
    read, from_row = [], codec.from_row
    with Campaign.create("long") as campaign:
        campaign.run("add", who="Ysa")
        for _ in range(200):
            campaign.run("grant", who="Ysa")
        monkeypatch.setattr(codec, "from_row", lambda row: read.append(row) or from_row(row))
        for step in run:
            for _ in range(200):
                campaign.run(step)
        points = campaign.run("status").data["characters"][0]["points"]
    assert points == (201 if "redo" in run else 1)
    assert len(read) < 15 * 200 * len(run)


def test_the_whole_sample_can_be_undone_and_redone_through_the_same_states(divine):
    states = [divine("demo", "status")]
    while divine.attempt("undo")[0] == 0:
        states.append(divine("status"))
    assert len(states) > 20
    for state in reversed(states[:-1]):
        assert divine("redo", "status") == state
    assert divine("check")["rebuilt"] == 0


def test_neither_undo_nor_redo_tells_the_table_of_an_npc_who_is_hidden(table):
    table("add Shade --npc devout --hidden", "pray Shade --to Siem --dice 20,20")
    with Campaign("test") as campaign:
        replies = [campaign.run(step) for step in ("undo", "undo", "redo", "redo")]
    assert [("Shade" in each.text, each.public_text) for each in replies] == [(True, "")] * 4


def test_an_undone_character_is_not_named_by_what_was_done_to_them(table):
    table("add Strahd --god Morgath", "edit Strahd --hp 144", "owe Strahd --text Blood")
    table("undo", "undo", "undo", "add Ann")
    assert "Strahd" not in table.text("log --as Ann")
