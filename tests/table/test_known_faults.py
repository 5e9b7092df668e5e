"""Ten faults that users of other table tools have reported."""

import json

import pytest

HIT = "roll Wolf d20+4 --kind attack --target Ysa --vs 15 --dice 13"


@pytest.fixture(autouse=True)
def party(table):
    table("add Ysa --hp 20", "add Bram --hp 20")


def test_no_point_is_taken_without_a_reroll(table):
    table("roll Ysa 2d20kh1 --dice 3,4")
    for options in ("", "--die 3", "--die 1 --dice 21", "--die 1 --dice 5,6", "--roll 8"):
        table.refused(f"reroll Ysa {options}")
    assert table.sheet("Ysa", "points", "forfeits_xp") == (1, False)


def test_no_reroll_is_made_without_a_point_taken(table):
    table("edit Bram --favor 0", "roll Ysa d20 --dice 3")
    assert table("reroll Bram --dice 18")["roll"]["total"] == 3
    assert table("reroll Ysa --dice 18")["roll"]["total"] == 18
    assert table.sheet("Ysa", "points") == 0


def test_the_caller_is_charged_and_not_the_roller_or_the_victim(table):
    table("add Col", "roll Col d20 --kind attack --target Ysa", "damage Ysa 3", "reroll Bram")
    sheets = [table.sheet(name, "points", "forfeits_xp") for name in ("Ysa", "Bram", "Col")]
    assert sheets == [(1, False), (0, True), (1, False)]


def test_a_double_click_does_not_spend_at_zero_points(table):
    table(HIT, "reroll Ysa --dice 12")
    assert table.refused("reroll Ysa --dice 2") == "no_points"
    assert table("grant Ysa")["granted"] and table.sheet("Ysa", "points") == 1


def test_a_bonus_is_not_added_twice(table):
    table("grant Ysa", "roll Ysa d20+d4+6 --dice 2,3")
    assert [table("reroll Ysa --dice 10")["roll"]["total"] for _ in range(2)] == [19, 19]


def test_a_failures_effects_do_not_survive_a_successful_reroll(table):
    table("roll Ysa d20 --kind save --vs 12 --dice 3", "damage Ysa 6", "slay Ysa --roll 1")
    table("reroll Ysa --dice 12")
    assert table.sheet("Ysa", "hp", "state") == (20, "well")


@pytest.mark.parametrize("game", ["3.5", "5e"])
def test_undo_does_not_refund_overkill(table, game):
    table(f"new other --game {game}", "add Ysa --hp 20", "damage Ysa 17", "damage Ysa 15", "undo")
    assert table.sheet("Ysa", "hp", "state") == (3, "well")


def test_stabilising_does_not_heal(table):
    table("damage Ysa 26", "stabilize Ysa")
    assert table.sheet("Ysa", "hp", "state") == (-6, "stable")


def test_damage_that_jumps_past_the_threshold_is_noticed(table):
    assert "dead" in table.text("damage Ysa 75")
    assert table.sheet("Ysa", "hp", "state") == (-55, "dead")


def test_a_new_encounter_does_not_wipe_hp(table):
    table("damage Ysa 7", "damage Bram 24", "end-encounter --xp 10")
    assert [table.sheet(n, "hp", "state") for n in ("Ysa", "Bram")] == [(13, "well"), (-4, "dying")]


def test_a_reroll_reveals_no_secret_roll_or_target_number(game):
    game("roll", who="Spy", expression="d20+7000", vs=7777, secret=True, dice=[11])
    heard = [game("reroll", "Ysa", who="Ysa", roll=1)]
    assert (heard[0]["roll"]["total"], heard[0]["roll"]["success"]) == (None, None)
    game("roll", who="Bram", expression="d20", vs=7777, together=True)
    heard += [game("reroll", "Bram", who="Bram", roll=2), game.seen_by("Ysa")]
    for secret in ("Spy", "7000", "7011", "7001", "7777"):
        assert secret not in json.dumps(heard)
        assert secret in json.dumps(game("log"))
