"""The three host games, and stabilising in each: P13."""

import pytest

GAMES = ["3.5", "pf1", "5e"]
HIT = "roll Wolf d20 --kind attack --target Ysa --vs 10 --dice 15"
# From 12 hp and Con 14: one check from death, and the hp at that point.
TO_THE_BRINK = {
    "3.5": (["damage Ysa 21"], -9),
    "pf1": (["damage Ysa 25"], -13),
    "5e": (["damage Ysa 12", "bleed Ysa --dice 1"], 0),
}
FAIL = "bleed Ysa --dice {}"
FAILING = {"3.5": FAIL.format(11), "pf1": FAIL.format(9), "5e": FAIL.format(9)}


@pytest.fixture
def play(divine):
    def begin(game, *lines):
        divine(f"new test --game {game}", "add Ysa --hp 12 --con 14", "add Bram", *lines)
        return divine

    return begin


def health(table):
    return table.sheet("Ysa", "hp", "state")


def tally(table):
    state, saves = table.sheet("Ysa", "state", "death_saves")
    return (state, saves["successes"], saves["failures"]) if saves else state


@pytest.mark.parametrize(
    ("game", "kinds"), [("3.5", "attack save"), ("pf1", "attack save"), ("5e", "attack")]
)
def test_where_naturals_decide(play, game, kinds):
    table = play(game)
    for kind in ("attack", "save", "check"):
        high = table(f"roll Ysa d20 --kind {kind} --vs 40 --dice 20")["roll"]["success"]
        low = table(f"roll Ysa d20+40 --kind {kind} --vs 10 --dice 1")["roll"]["success"]
        assert (high, low) == (kind in kinds, kind not in kinds)


def test_the_natural_is_the_kept_die_and_a_tie_succeeds(play):
    table, attack = play("3.5"), "--kind attack --vs 15 --dice"
    assert table(f"roll Ysa 2d20kh1+3 {attack} 1,12")["roll"]["success"] is True
    assert table(f"roll Ysa 2d20kl1+3 {attack} 20,11")["roll"]["success"] is False
    assert table("roll Ysa d20-9 --kind attack --vs 15 --dice 5", "reroll Ysa --dice 20")["roll"][
        "success"
    ]


@pytest.mark.parametrize(
    ("game", "damage", "expected"),
    [
        ("3.5", 11, (1, "well")),
        ("3.5", 12, (0, "disabled")),
        ("3.5", 13, (-1, "dying")),
        ("3.5", 21, (-9, "dying")),
        ("3.5", 22, (-10, "dead")),
        ("pf1", 12, (0, "disabled")),
        ("pf1", 25, (-13, "dying")),
        ("pf1", 26, (-14, "dead")),
        ("5e", 11, (1, "well")),
        ("5e", 12, (0, "dying")),
        ("5e", 23, (0, "dying")),
        ("5e", 24, (0, "dead")),
    ],
)
def test_the_thresholds(play, game, damage, expected):
    assert health(play(game, f"damage Ysa {damage}")) == expected


@pytest.mark.parametrize(("game", "hp"), [("3.5", -10), ("pf1", -14), ("5e", 0)])
def test_a_death_effect_leaves_the_hp_of_the_dead(play, game, hp):
    assert health(play(game, "slay Ysa")) == (hp, "dead")


@pytest.mark.parametrize(
    ("game", "face", "expected"),
    [
        ("3.5", 10, (-4, "stable")),
        ("3.5", 11, (-5, "dying")),
        ("3.5", 100, (-5, "dying")),
        ("pf1", 12, (-4, "stable")),
        ("pf1", 11, (-5, "dying")),
    ],
)
def test_a_dying_check(play, game, face, expected):
    assert health(play(game, "damage Ysa 16", f"bleed Ysa --dice {face}")) == expected


def test_pf1_a_low_constitution_rounds_down_and_a_natural_1_is_no_failure(play):
    table = play("pf1", "edit Ysa --con 9 --hp -1", "bleed Ysa --dice 11")
    assert health(table) == (-2, "dying")
    table("edit Ysa --con 32", "bleed Ysa --dice 1")
    assert health(table) == (-2, "stable")


def test_pf1_a_natural_20_always_stabilises(play):
    table = play("pf1", "damage Ysa 25")
    assert table("bleed Ysa --dice 20")["roll"]["success"] is True
    assert health(table) == (-13, "stable")


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ([10], ("dying", 1, 0)),
        ([9], ("dying", 0, 1)),
        ([1], ("dying", 0, 2)),
        ([10, 2, 19, 9], ("dying", 2, 2)),
        ([10, 2, 19, 9, 10], "stable"),
        ([9, 9, 20], "well"),
        ([9, 9, 1], ("last_chance", 0, 3)),
    ],
)
def test_5e_death_saves(play, faces, expected):
    table = play("5e", "damage Ysa 12", *(f"bleed Ysa --dice {face}" for face in faces))
    assert tally(table) == expected
    assert table.sheet("Ysa", "hp") == (expected == "well")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["damage Ysa 11"], ("dying", 1, 2)),
        (["damage Ysa 12"], "dead"),
        (["damage Ysa 1 --critical"], "dead"),
        (["damage Ysa 0"], ("dying", 1, 1)),
        (["aid Ysa", "damage Ysa 1"], ("dying", 0, 1)),
        (["aid Ysa", "damage Ysa 1 --critical"], ("dying", 0, 2)),
        (["heal Ysa 1", "damage Ysa 3 --critical"], ("dying", 0, 0)),
        (["stabilize Ysa", "damage Ysa 1"], ("dying", 0, 1)),
        (["slay Ysa", "revive Ysa", "damage Ysa 1"], ("dying", 0, 0)),
    ],
)
def test_5e_damage_and_help_at_0_hp(play, lines, expected):
    table = play("5e", "damage Ysa 12", "bleed Ysa --dice 15", "bleed Ysa --dice 5", *lines)
    assert tally(table) == expected


@pytest.mark.parametrize("game", ["3.5", "pf1"])
def test_healing_stabilises_or_better_and_damage_undoes_it(play, game):
    table, after = play(game, "damage Ysa 17"), []
    for line in ("heal Ysa 1", "damage Ysa 1", "aid Ysa", "heal Ysa 5", "heal Ysa 99"):
        table(line)
        after.append(health(table))
    assert after == [(-4, "stable"), (-5, "dying"), (-5, "stable"), (0, "disabled"), (12, "well")]


@pytest.mark.parametrize("game", GAMES)
def test_only_revival_helps_the_dead(play, game):
    table = play(game)
    assert table.refused("revive Ysa") == "not_dead"
    assert {table.refused(f"{verb} Ysa") for verb in ("aid", "bleed", "stabilize")} == {"not_dying"}
    table("damage Ysa 50")
    for line in ("heal Ysa 99", "aid Ysa", "bleed Ysa", "stabilize Ysa", "stabilize Ysa --at -1"):
        assert table.refused(line) == "dead"
    table("revive Ysa")
    assert health(table) == (1, "well")


def test_35_its_dying_check_cannot_be_rerolled(play):
    table = play("3.5", "damage Ysa 15", "bleed Ysa --dice 20")
    assert table.refused("reroll Ysa") == "no_open_roll"


def test_pf1_a_rerolled_check_replays_what_came_after(play):
    table = play("pf1", "edit Ysa --points 2", "damage Ysa 16", "bleed Ysa --dice 3")
    table("damage Ysa 2", "heal Ysa 1", "reroll Ysa --dice 12")
    assert health(table) == (-5, "stable")
    table("reroll Ysa --dice 11")
    assert health(table) == (-6, "stable")


@pytest.mark.parametrize(
    ("face", "expected"),
    [(1, "dead"), (9, "dead"), (10, ("dying", 1, 2)), (20, ("dying", 0, 0))],
)
def test_5e_a_rerolled_save_replays_the_damage_that_came_after(play, face, expected):
    table = play("5e", "damage Ysa 12", "bleed Ysa --dice 2", "bleed Ysa --dice 1")
    table("undo", "bleed Ysa --dice 5", "damage Ysa 3")
    assert tally(table) == "dead"
    table(f"reroll Ysa --dice {face}")
    assert tally(table) == expected


def test_5e_a_critical_taken_back_is_one_failure_or_none(play):
    table = play("5e", "grant Ysa", "damage Ysa 12", "bleed Ysa --dice 12", HIT)
    table("damage Ysa 8 --critical --otherwise 4", "reroll Ysa --dice 3")
    assert tally(table) == ("dying", 1, 1)
    table(HIT, "damage Ysa 8 --critical", "reroll Ysa --dice 3")
    assert tally(table) == ("dying", 1, 1)


@pytest.mark.parametrize("game", ["pf1", "5e"])
def test_an_ally_can_reroll_the_check_that_killed(play, game):
    table = play(game, "edit Ysa --points 0", *TO_THE_BRINK[game][0], FAILING[game])
    assert table.sheet("Ysa", "state") == "dead"
    table("reroll Bram --dice 20")
    assert health(table) == ((1, "well") if game == "5e" else (-13, "stable"))


@pytest.fixture(params=GAMES)
def brink(request, play):
    table = play(request.param, *TO_THE_BRINK[request.param][0])
    table.fail, table.hp = FAILING[request.param], TO_THE_BRINK[request.param][1]
    return table


def test_p13_a_point_stabilises_early_and_heals_nothing(brink):
    brink("stabilize Ysa")
    assert health(brink) == (brink.hp, "stable")


def test_p13_in_the_last_chance_only_a_point_helps(brink):
    brink(brink.fail, "roll Wolf d20")
    assert health(brink) == (brink.hp, "last_chance")
    assert brink.refused("heal Ysa 9") == brink.refused("aid Ysa") == "last_chance"
    assert brink.refused("stabilize Bram --patient Ysa") == "not_yours"
    brink("stabilize Ysa")
    assert health(brink) == (brink.hp, "stable")


def test_p13_every_way_that_a_last_chance_ends(brink):
    brink("edit Ysa --favor 50", brink.fail)
    for ending in (
        "damage Ysa 1",
        "bleed Ysa --dice 10",
        "end-encounter",
        "edit Ysa --points 0",
        "set points off",
        "stabilize Ysa --favor-roll 51",
        "reroll Ysa --paper --favor-roll 1",
    ):
        brink(ending)
        assert brink.sheet("Ysa", "state") == "dead", ending
        brink("undo")
        assert brink.sheet("Ysa", "state") == "last_chance"


def test_p13_retiring_does_not_keep_a_last_chance_past_the_encounter(brink):
    brink(brink.fail, "retire Ysa", "end-encounter", "retire Ysa --back")
    assert brink.sheet("Ysa", "state") == "dead"


def test_p13_with_no_point_there_is_no_last_chance(brink):
    brink("edit Ysa --points 0", brink.fail)
    assert brink.sheet("Ysa", "state") == "dead"


def test_p13_an_artifacts_point_holds_them(brink):
    brink("edit Ysa --points 0 --god Siem", "artifact Harp --god Siem --bearer Ysa", brink.fail)
    assert brink.sheet("Ysa", "state") == "last_chance"


def test_p13_a_living_allys_point_holds_them_and_a_foes_does_not(brink):
    brink("add Monk --npc devout --level 8 --dice 4", "set allies on", "edit Ysa --points 0")
    brink(brink.fail)
    assert brink.refused("stabilize Monk --patient Ysa") == "not_yours"
    for ending in ("slay Bram", "retire Bram", "set allies off"):
        brink(ending)
        assert brink.sheet("Ysa", "state") == "dead", ending
        brink("undo")
    brink("stabilize Bram --patient Ysa")
    assert health(brink) == (brink.hp, "stable")


def test_p13_a_silence_before_the_last_check_does_not_cost_the_last_chance(brink):
    brink("edit Ysa --favor 50", "stabilize Ysa --favor-roll 99", brink.fail)
    assert brink("stabilize Ysa --favor-roll 50")["answered"]


@pytest.mark.parametrize(
    ("game", "hp", "code"),
    [("3.5", 0, "not_dying"), ("3.5", -10, "dead"), ("pf1", -14, "dead"), ("5e", 1, "not_dying")],
)
def test_p13_declared_hp_must_be_those_of_the_dying(play, game, hp, code):
    assert play(game).refused(f"stabilize Ysa --at {hp}") == code


def test_p13_hp_declared_on_paper_are_forgotten_on_recovery(play):
    table = play("3.5", "stabilize Bram --at -6")
    assert table.sheet("Bram", "hp", "state") == (-6, "stable")
    table("heal Bram 7")
    assert table.sheet("Bram", "hp", "state") == (None, "well")
