"""Where points come from and what they cost: P1–P5 and P14–P17."""

import pytest


@pytest.mark.parametrize("level", [1, 2, 9, 20])
def test_p1_a_pc_joins_with_one_point_at_any_level(table, level):
    assert table(f"add Ysa --level {level}")["character"]["points"] == 1


def test_p1_a_god_is_optional_and_may_be_anyone(table):
    table("add Ysa", 'add Bram --god "The Lantern Man"')
    assert (table.sheet("Ysa", "god"), table.sheet("Bram", "god")) == (None, "The Lantern Man")


@pytest.mark.parametrize(
    ("gain", "joined", "paying"),
    [
        ("since-joining", 1, [3, 5, 7, 9, 11]),
        ("since-joining", 6, [8, 10]),
        ("even-levels", 1, [2, 4, 6, 8, 10]),
        ("even-levels", 6, [8, 10]),
        ("even-levels", 7, [8, 10]),
    ],
)
def test_p2_every_second_level_pays(table, gain, joined, paying):
    table(f"set gain {gain}", f"add Ysa --level {joined}", f"add Bram --level {joined}")
    for level in range(joined + 1, 12):
        points = table(f"edit Ysa --level {level}")["character"]["points"]
        assert points == 1 + sum(each <= level for each in paying)
    assert table("edit Bram --level 11")["character"]["points"] == 1 + len(paying)


def test_p2_levels_lost_take_nothing_and_regained_pay_nothing(table):
    table("add Ysa --level 4")
    points = [table(f"edit Ysa --level {n}")["character"]["points"] for n in (6, 1, 4, 6, 7, 8)]
    assert points == [2, 2, 2, 2, 2, 3]


def test_p2_points_never_refresh_and_have_no_cap(table):
    table("add Ysa", "reroll Ysa --paper", "end-encounter", "edit Ysa --level 2")
    assert table.sheet("Ysa", "points") == 0
    assert table("edit Ysa --level 100")["character"]["points"] == 49


@pytest.mark.parametrize(
    ("devotion", "level", "by_face"),
    [
        ("devout", 10, [0, 0, 1, 2]),
        ("devout", 4, [0, 0, 1, 2]),
        ("devout", 3, [0, 0, 1, 1]),
        ("devout", 1, [0, 0, 0, 0]),
        ("casual", 2, [0, 1]),
        ("casual", 1, [0, 0]),
    ],
)
def test_p3_an_npc_rolls_for_points_up_to_half_their_level(table, devotion, level, by_face):
    add = f"--npc {devotion} --level {level} --dice"
    for face, points in enumerate(by_face, 1):
        assert table(f"add Monk{face} {add} {face}")["character"]["points"] == points
    assert table.refused(f"add Abbot {add} {len(by_face) + 1}") == "bad_dice"


def test_p3_the_undevoted_get_none_and_no_npc_gains_by_level(table):
    table("add Miller --npc undevoted --level 8", "add Monk --npc devout --level 4 --dice 3")
    table("edit Miller --level 20", "edit Monk --level 20")
    assert (table.sheet("Miller", "points"), table.sheet("Monk", "points")) == (0, 1)


def test_p4_a_point_buys_one_reroll_or_one_stabilisation(table):
    table("add Ysa --hp 5", "grant Ysa", "roll Wolf d20", "reroll Ysa")
    table("damage Ysa 6", "stabilize Ysa", "damage Ysa 1")
    assert table.refused("reroll Ysa") == "no_points"
    assert table.refused("reroll Ysa --paper") == "no_points"
    assert table.refused("stabilize Ysa") == "no_points"


@pytest.mark.parametrize("request_", ["reroll Ysa --paper", "stabilize Ysa --at -2"])
def test_p5_trickery_can_do_what_magic_cannot(table, request_):
    table("add Ysa")
    assert table.refused(f"{request_} --compelled") == "compelled"
    assert table.refused(f"{request_} --compelled --tricked 50") == "compelled"
    assert table.refused(f"{request_} --tricked 34") == "bluff_too_low"
    assert table.refused(f"{request_} --tricked 0") == "bluff_too_low"
    table(f"{request_} --tricked 35", "end-encounter --each 70")
    assert table.sheet("Ysa", "points", "xp") == (0, 0)


def xp(table):
    return {each["name"]: each["xp"] for each in table("status")["characters"] if each["xp"]}


def test_p14_shares_round_down_skip_npcs_and_are_not_handed_on(table):
    table("add Ysa", "add Bram", "add Col", "add Dara", "add Monk --npc undevoted")
    table("reroll Ysa --paper", "end-encounter --xp 1001 --absent Dara")
    assert xp(table) == {"Bram": 333, "Col": 333}


def test_p14_the_payer_forfeits_even_for_a_failed_reroll_of_anothers(table):
    table("add Ysa", "add Bram", "roll Bram d20 --vs 15 --dice 9", "reroll Ysa --dice 2")
    table("end-encounter --xp 100")
    assert xp(table) == {"Bram": 50}


def test_p14_an_ally_who_stabilises_forfeits_and_the_patient_does_not(table):
    table("add Ysa", "add Bram", "set allies on", "stabilize Ysa --patient Bram --at -4")
    table("end-encounter --each 40")
    assert xp(table) == {"Bram": 40}


def test_p14_a_forfeit_stays_with_its_encounter_however_late_it_is_paid(table):
    table("add Ysa", "add Bram", "reroll Ysa --paper")
    first = table("end-encounter Bridge")["encounter"]["id"]
    table("add Col", "reroll Bram --paper", "end-encounter Ford --each 7")
    table(f"award {first} --xp 200")
    assert xp(table) == {"Ysa": 7, "Bram": 100, "Col": 7}
    assert table.refused(f"award {first} --xp 200") == "already_awarded"
    assert table.refused("award 2 --each 1") == "already_awarded"
    assert table.refused("award 3 --each 1") == "unknown_encounter"


def test_p14_the_fallen_share_and_the_retired_do_not(table):
    table("add Ysa", "add Bram", "add Col", "slay Bram", "retire Col", "end-encounter --xp 90")
    assert xp(table) == {"Ysa": 45, "Bram": 45}


def test_p14_an_encounter_with_nobody_present_pays_nobody(table):
    table("add Ysa", "end-encounter --xp 90 --absent Ysa")
    assert xp(table) == {}
    assert table.refused("end-encounter --xp 90 --each 9") == "invalid"


@pytest.mark.parametrize(
    ("favor", "die", "answered"), [(0, 1, False), (35, 35, True), (35, 36, False), (100, 100, True)]
)
@pytest.mark.parametrize("request_", ["reroll Ysa --paper", "stabilize Ysa --at -2"])
def test_p15_a_request_is_answered_up_to_the_rating(table, request_, favor, die, answered):
    table(f"add Ysa --favor {favor}")
    assert table(f"{request_} --favor-roll {die}")["answered"] is answered
    table.attempt("aid Ysa")
    table("end-encounter --each 10")
    assert table.sheet("Ysa", "points", "xp") == ((0, 0) if answered else (1, 10))


def test_p15_no_rating_no_check(table):
    assert table("add Ysa", "reroll Ysa --paper --favor-roll 100")["answered"]


def test_p15_silence_leaves_the_roll_and_bars_only_the_one_who_asked(table):
    table("add Ysa --favor 0", "add Bram", "roll Ysa d20 --dice 4")
    assert table("reroll Ysa --dice 19")["roll"]["total"] == 4
    assert table.refused("reroll Ysa") == "already_asked"
    assert table("reroll Bram --dice 19")["roll"]["total"] == 19


def test_p15_silence_on_one_of_a_group_leaves_the_others(table):
    table("add Ysa --favor 50", "roll Wolf d20", "roll Bear d20 --together")
    table("reroll Ysa --roll 1 --favor-roll 99")
    assert table("reroll Ysa --roll 2 --favor-roll 1")["answered"]


@pytest.fixture
def unheard(table):
    """Ysa is dying at −3, and has asked in vain to be stabilised."""
    table("add Ysa --hp 5 --favor 50", "add Bram", "grant Bram", "damage Ysa 8")
    table("stabilize Ysa --favor-roll 51")
    return table


@pytest.mark.parametrize(
    "between",
    [
        ["status"],
        ["damage Ysa 1"],
        ["end-encounter"],
        ["roll Wolf d20 --kind attack --target Ysa --vs 9 --dice 15", "damage Ysa 30",
         "reroll Bram --dice 2"],
        ["reroll Bram --paper --harmed Ysa", "judge failure", "judge success"],
    ],
    ids=["nothing", "damage", "a new encounter", "a death taken back", "harm gone and back"],
)  # fmt: skip
def test_p15_no_second_request_to_stabilise_before_a_dying_check(unheard, between):
    unheard(*between)
    assert unheard.refused("stabilize Ysa --favor-roll 1") == "already_asked"
    assert unheard("bleed Ysa --dice 50", "stabilize Ysa --favor-roll 1")["answered"]


@pytest.mark.parametrize("recovery", [["aid Ysa"], ["slay Ysa", "revive Ysa"]])
def test_p15_a_new_fall_is_a_new_request(unheard, recovery):
    unheard(*recovery, "damage Ysa 2")
    assert unheard("stabilize Ysa --favor-roll 1")["answered"]


def test_p15_an_ally_may_still_ask_to_stabilise(unheard):
    assert unheard("set allies on", "stabilize Bram --patient Ysa")["answered"]


def test_p15_lower_hp_on_paper_mean_that_a_check_has_passed(table):
    table("add Ysa --favor 50", "stabilize Ysa --at -4 --favor-roll 80")
    assert table.refused("stabilize Ysa --at -4") == "already_asked"
    assert table("stabilize Ysa --at -5 --favor-roll 8")["answered"]


def test_p15_a_silence_on_paper_does_not_outlast_its_encounter(table):
    table("add Ysa --favor 50", "stabilize Ysa --at -8 --favor-roll 80", "aid Ysa")
    table("end-encounter")
    assert table("stabilize Ysa --at -2 --favor-roll 8")["answered"]


def test_p16_a_bonus_goes_to_one_or_to_all_who_worship_a_god(table):
    table("add Ysa --god siem", "add Bram --god Siem", "add Col --god Lantern", "add Dara")
    table("piety Dara Siem 2", "grant Col")
    assert table("grant --god SIEM")["granted"] == ["Ysa", "Bram"]
    assert table("grant --god lant")["granted"] == ["Col"]
    assert [each["points"] for each in table("status")["characters"]] == [2, 2, 3, 1]
    assert table.refused("grant --god Naveh") == "no_worshippers"
    assert table.refused("grant --god Thor") == "unknown_god"
    assert table.refused("grant") == "invalid"


def test_p17_an_artifact_serves_only_while_its_bearer_worships_its_god(table):
    table("add Ysa --god Siem", "artifact Harp --god Siem --bearer Ysa")
    assert table.sheet("Ysa", "points") == 2
    assert table("edit Ysa --god Naveh")["character"]["points"] == 1
    assert table("edit Ysa --god Siem")["character"]["points"] == 2


def test_p17_own_points_go_first_so_the_artifacts_travels_on(table):
    table("add Ysa --god Siem", "add Bram --god Siem", "artifact Harp --god Siem --bearer Ysa")
    table("reroll Ysa --paper", "artifact harp --bearer Bram")
    assert (table.sheet("Ysa", "points"), table.sheet("Bram", "points")) == (0, 2)


def test_p17_it_works_once_and_costs_xp(table):
    table("add Ysa --god Siem", "add Bram --god Siem", "edit Ysa --points 0")
    table("artifact Harp --god Siem --bearer Ysa", "reroll Ysa --paper", "end-encounter --each 5")
    assert table.sheet("Ysa", "points", "xp") == (0, 0)
    assert table("artifact Harp --bearer Bram")["character"]["points"] == 1
    assert table("artifact Harp --god Siem --bearer Bram")["character"]["points"] == 1


@pytest.mark.parametrize(
    "line",
    ["reroll Ysa --paper", "stabilize Ysa --at -1", "grant Ysa", "artifact A --god X --bearer Ysa"],
)
def test_points_can_be_switched_off_and_on(table, line):
    table("add Ysa", "set points off", "pray Ysa --to Siem")
    assert table.refused(line) == "switched_off"
    table("set points on", line)
