"""The sources' nine examples. Where a source gives no numbers, they are ours."""

import pytest


@pytest.fixture
def rannos(table):
    table("add Rannos --level 4 --hp 27")
    return table


def test_a_friend_has_a_killing_blow_rerolled(rannos):
    rannos("add Lars", "reroll Rannos --paper", "end-encounter")
    rannos("roll Troll d20+9 --kind attack --target Rannos --vs 19 --dice 17", "damage Rannos 41")
    assert rannos.refused("reroll Rannos") == "no_points"
    rannos("reroll Lars --dice 9", "end-encounter --xp 900")
    assert rannos.sheet("Rannos", "hp", "state", "xp") == (27, "well", 450)
    assert rannos.sheet("Lars", "points", "xp") == (0, 0)


def test_a_failed_save_against_death_is_rolled_again_and_again(rannos):
    rannos("grant Rannos", "roll Rannos d20+5 --kind save --vs 18 --dice 4")
    rannos("slay Rannos --otherwise 20", "reroll Rannos --dice 12")
    assert rannos.sheet("Rannos", "state", "points") == ("dead", 1)
    rannos("reroll Rannos --dice 13")
    assert rannos.sheet("Rannos", "hp", "state", "points") == (7, "well", 0)


def test_a_stumble_among_sleeping_guards_is_taken_back(rannos):
    assert rannos("roll Rannos d20+2 --vs 12 --dice 1")["roll"]["success"] is False
    roll = rannos("reroll Rannos --dice 15")["roll"]
    assert (roll["total"], roll["success"]) == (17, True)


def test_every_check_is_tried_before_the_point_is_spent(rannos):
    rannos("damage Rannos 28", *["bleed Rannos --dice 60"] * 9)
    assert rannos.sheet("Rannos", "hp", "state") == (-9, "last_chance")
    rannos("stabilize Rannos")
    assert rannos.sheet("Rannos", "hp", "state", "points") == (-9, "stable", 0)


@pytest.mark.parametrize(
    ("call", "total", "outcome", "owed"),
    [
        ("Ilvir --dice 17,17", 19, "granted", []),
        ("Ilvir --dice 17,8", 19, "conditional", [("Ilvir", "condition")]),
        ("Ilvir --dice 15,11", 17, "unanswered", []),
        ("Ilvir --dice 15,3", 17, "retribution", [("Ilvir", "retribution")]),
        ("Morgath --worth worthy --dice 14,8", 16, "conditional", [("Morgath", "condition")]),
    ],
)
def test_the_painters_five_fates(table, call, total, outcome, owed):
    prayer = table("add Davion", "piety Davion Ilvir 2", f"pray Davion --to {call}")["prayer"]
    assert (prayer["total"], prayer["outcome"]) == (total, outcome)
    assert [(debt["god"], debt["cause"]) for debt in table("status")["debts"]] == owed
