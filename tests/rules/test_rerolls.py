"""Which die can be thrown again, and what hangs on it: P6–P12."""

import pytest

BITE = "roll Wolf d20+3 --kind attack --target Ysa"
HIT = f"{BITE} --vs 14 --dice 16"


@pytest.fixture(autouse=True)
def party(table):
    table("add Ysa --hp 24", "add Bram --hp 24", "edit Ysa --points 5", "edit Bram --points 5")


def health(table, name="Ysa"):
    return table.sheet(name, "hp", "state")


def open_rolls(table):
    return [roll["id"] for roll in table("status")["open_rolls"]]


def test_p6_only_the_last_d20_is_open_whoever_rolled_it(table):
    assert table.refused("reroll Ysa") == "no_open_roll"
    table("roll Ysa d20", "roll Innkeeper d20+1 --dice 18")
    assert table.refused("reroll Ysa --roll 1") == "stale_roll"
    assert table.refused("reroll Ysa --roll 77") == "stale_roll"
    assert table("reroll Ysa --dice 6")["roll"]["total"] == 7


def test_p6_an_undone_roll_is_stale_and_the_one_before_is_open_again(table):
    table("roll Ysa d20", "roll Bram d20", "undo")
    assert table.refused("reroll Ysa --roll 2") == "stale_roll"
    assert open_rolls(table) == [1]
    assert table("roll Bram d20")["roll"]["id"] == 3


@pytest.mark.parametrize("closer", ["bleed Bram --dice 50", "end-encounter"])
def test_p6_a_dying_check_or_the_end_of_the_encounter_closes_it(table, closer):
    table("roll Ysa d20", "damage Bram 26", "heal Ysa d8", "grant Ysa", "pray --to Siem")
    assert open_rolls(table) == [1]
    table(closer)
    assert table.refused("reroll Ysa") == "no_open_roll"
    assert table.refused("reroll Ysa --roll 1") == "stale_roll"


def test_p6_a_paper_roll_becomes_the_open_roll_even_unanswered(table):
    table("edit Ysa --favor 0", "roll Wolf d20")
    assert table("reroll Ysa --paper")["answered"] is False
    assert open_rolls(table) == [2]
    assert table.refused("reroll Ysa") == "already_asked"
    assert table("reroll Bram --dice 13")["roll"]["total"] == 13


def test_p6_a_refused_paper_roll_leaves_the_open_roll(table):
    table("edit Ysa --points 0", "roll Wolf d20")
    assert table.refused("reroll Ysa --paper") == "no_points"
    assert open_rolls(table) == [1]


@pytest.mark.parametrize(
    "other", ["roll Wolf 2d20 --kind damage", "roll Wolf 3d6", "roll Wolf d%", "damage Bram d20"]
)
def test_p7_damage_and_other_dice_never_count(table, other):
    table("roll Ysa d20", other)
    assert table("reroll Ysa")["roll"]["id"] == 1
    assert table.refused("reroll Ysa --roll 2") == "stale_roll"


def test_p8_of_a_group_the_callers_own_is_taken_if_there_is_just_one(table):
    table("add Col", "roll Ysa d20", "roll Bram d20 --together", "roll Bram d20 --together")
    assert table.refused("reroll Col") == "ambiguous_roll"
    assert table.refused("reroll Bram") == "ambiguous_roll"
    assert table("reroll Ysa")["roll"]["id"] == 1


def test_p8_each_costs_its_own_point_and_the_others_stay_open(table):
    table("roll Wolf d20", "roll Bear d20 --together", "roll Boar d20 --together")
    table("reroll Ysa --roll 1", "reroll Ysa --roll 3", "reroll Bram --roll 2")
    assert open_rolls(table) == [1, 2, 3]
    assert (table.sheet("Ysa", "points"), table.sheet("Bram", "points")) == (3, 4)


def test_p8_the_caller_names_the_die_counting_only_d20s(table):
    table("roll Ysa d6+d20+d4+d20*10 --dice 1,2,3,4")
    assert table.refused("reroll Ysa") == "ambiguous_roll"
    assert table.refused("reroll Ysa --die 3") == "invalid"
    assert table("reroll Ysa --die 2 --dice 9")["roll"]["total"] == 96


@pytest.mark.parametrize(
    ("expression", "faces", "die", "face", "total"),
    [
        ("d20+d6+2", "17,5", 1, 3, 10),
        ("(d20+1)/2", "17", 1, 4, 2),
        ("2d20kh1+1", "18,7", 1, 2, 8),
        ("2d20kh1+1", "18,7", 2, 2, 19),
        ("d20+1 dis", "18,7", 2, 20, 19),
        ("d20 adv # a + b", "3,7", 1, 12, 12),
        ("d20mi10", "15", 1, 2, 10),
    ],
)
def test_p9_one_die_changes_for_better_or_worse(table, expression, faces, die, face, total):
    table(f'roll Ysa "{expression}" --dice {faces}')
    assert table(f"reroll Ysa --die {die} --dice {face}")["roll"]["total"] == total


def test_p10_one_character_may_spend_again_and_nobody_else(table):
    table("roll Wolf d20", "reroll Ysa", "reroll Ysa")
    assert table.refused("reroll Bram") == "no_counter"
    assert table.sheet("Ysa", "points") == 3


@pytest.mark.parametrize("order", [("Ysa", "Bram", "Monk"), ("Monk", "Nun", "Ysa")])
def test_p10_allies_opens_a_roll_to_the_same_side_only(table, order):
    first, ally, foe = order
    table(*(f"add {name} --npc devout --level 8 --dice 4" for name in ("Monk", "Nun")))
    table("set allies on", "roll Wolf d20", f"reroll {first}", f"reroll {ally}", f"reroll {first}")
    table(f"grant {foe}")
    assert table.refused(f"reroll {foe}") == "no_counter"


def test_p11_harm_goes_stays_and_returns_with_the_result(table):
    table(HIT, "damage Ysa 40 --otherwise 3")
    after = []
    for face in (11, 10, 2, 20):
        table(f"reroll Ysa --dice {face}")
        after.append(health(table))
    assert after == [(-16, "dead"), (21, "well"), (21, "well"), (-16, "dead")]


@pytest.mark.parametrize(
    ("roll", "face"),
    [
        (f"{BITE} --vs 14 --dice 2", 19),
        ("roll Wolf d20 --kind attack --target Bram --vs 9 --dice 16", 2),
        ("roll Bram d20 --kind attack --vs 9 --dice 16", 2),
        ("roll Ysa d20 --kind save --vs 9 --dice 16", 2),
        ("roll Bram d20 --kind save --vs 9 --dice 2", 16),
        ("roll Ysa d20 --kind check --vs 9 --dice 2", 16),
        ("roll Ysa d20 --kind attack --target Wolf --vs 9 --dice 16", 2),
    ],
)
def test_p11_harm_hangs_only_on_a_hit_on_them_or_their_failed_save(table, roll, face):
    table(roll, "damage Ysa 7", f"reroll Ysa --dice {face}")
    assert health(table) == (17, "well")


def test_p11_loose_harm_stays_and_every_part_of_a_hit_goes(table):
    table(HIT, "damage Ysa 5", "damage Ysa 2 --loose", "damage Ysa 4 --otherwise 1 --roll 1")
    table("reroll Ysa --dice 1")
    assert health(table) == (21, "well")


def test_p11_two_hits_together_must_be_told_apart(table):
    table(HIT, f"{HIT} --together")
    assert table.refused("damage Ysa 5") == "ambiguous_roll"
    assert table.refused("damage Ysa 5 --roll 9") == "stale_roll"
    assert table.refused("damage Ysa 5 --roll 1 --loose") == "invalid"
    table("damage Ysa 5 --roll 1", "damage Ysa 8 --roll 2", "reroll Ysa --roll 1 --dice 3")
    assert health(table) == (16, "well")


def test_p11_harm_can_be_hung_on_any_open_roll_by_number(table):
    table("roll Ysa d20 --kind save --vs 9 --dice 16", "damage Ysa 6 --otherwise 12 --roll 1")
    table("reroll Bram --dice 2")
    assert health(table) == (12, "well")


def test_p11_healing_since_is_kept_up_to_the_maximum(table):
    table("damage Ysa 4", HIT, "damage Ysa 15", "heal Ysa 10", "damage Ysa 3 --loose")
    table("reroll Ysa --dice 2")
    assert health(table) == (21, "well")
    table("reroll Ysa --dice 19")
    assert health(table) == (12, "well")


def test_p11_healing_does_not_save_one_who_is_dead_after_all(table):
    table(HIT, "damage Ysa 35 --otherwise 26", "reroll Ysa --dice 2", "heal Ysa 20")
    table("reroll Ysa --dice 19")
    assert health(table) == (-11, "dead")


def test_p11_nor_does_being_stabilised_at_some_hp(table):
    table(HIT, "damage Ysa 40", "reroll Bram --dice 2", "stabilize Ysa --at -3")
    table("reroll Bram --dice 19")
    assert health(table) == (-16, "dead")


def test_p11_the_stable_are_stable_again_when_a_hit_is_taken_back(table):
    table("damage Ysa 27", "aid Ysa", HIT, "damage Ysa 2")
    assert health(table) == (-5, "dying")
    table("reroll Ysa --dice 2")
    assert health(table) == (-3, "stable")


def test_p11_a_revival_is_needless_once_the_death_is_taken_back(table):
    table(HIT, "damage Ysa 40", "revive Ysa --hp 2", "reroll Ysa --dice 2")
    assert health(table) == (24, "well")


def test_p11_with_no_target_number_the_gm_judges_each_new_face(table):
    table("roll Ysa d20 --kind save --dice 4", "damage Ysa 12 --otherwise 6")
    assert table("reroll Ysa --dice 20")["roll"]["success"] is None
    assert health(table) == (12, "well")
    assert table("judge success")["roll"]["success"] is True
    assert health(table) == (18, "well")
    assert table("reroll Ysa --dice 1")["roll"]["success"] is None
    table("judge failure")
    assert health(table) == (12, "well")


def test_p11_a_target_number_leaves_nothing_to_judge(table):
    assert table.refused("judge success") == "no_open_roll"
    table(HIT)
    assert table.refused("judge failure") == "has_target"


@pytest.mark.parametrize(("kind", "saving"), [("", "failure"), ("--kind save", "success")])
def test_p11_a_paper_roll_takes_the_blame_for_the_latest_harm_only(table, kind, saving):
    assert table.refused("reroll Bram --paper --harmed Ysa") == "no_harm"
    table("damage Ysa 6", "damage Ysa 10 --otherwise 5", "heal Ysa 1")
    table(f"reroll Bram --paper --harmed Ysa {kind}")
    assert health(table) == (9, "well")
    table(f"judge {saving}")
    assert health(table) == (14, "well")


def test_p11_harm_cannot_be_blamed_once_the_encounter_is_over(table):
    table("damage Ysa 6", "end-encounter")
    assert table.refused("reroll Ysa --paper --harmed Ysa") == "no_harm"


def test_p11_a_death_effect_needs_no_hp(table):
    table("add Col", "roll Col d20 --kind save --vs 15 --dice 3")
    assert table.refused("damage Col 3") == "hp_not_tracked"
    assert table("slay Col --otherwise 9")["character"]["state"] == "dead"
    table("reroll Col --dice 15")
    assert health(table, "Col") == (None, "well")


def test_p11_harm_and_the_open_roll_follow_a_new_name(table):
    table(HIT, "damage Ysa 5", "reroll Ysa --dice 17", "edit Ysa --name Isolde")
    (roll,) = table("status")["open_rolls"]
    assert (roll["target"], roll["rerolled_by"]) == ("Isolde", ["Isolde"])
    table("reroll Isolde --dice 2")
    assert health(table, "Isolde") == (24, "well")


def test_p12_the_just_killed_may_invoke_on_that_roll_only(table):
    table(HIT, "roll Bear d20 --together", "damage Ysa 40")
    assert table.refused("reroll Ysa --roll 2") == "dead"
    assert table.refused("reroll Ysa --paper") == "dead"
    assert table("reroll Ysa --roll 1 --dice 17")["answered"]
    table("roll Bear d20")
    assert table.refused("reroll Ysa") == "dead"


@pytest.mark.parametrize(
    "lines", [(HIT, "damage Ysa 1", "damage Ysa 40 --loose"), ("slay Ysa", HIT, "damage Ysa 40")]
)
def test_p12_not_on_a_roll_that_made_no_difference(table, lines):
    table(*lines)
    assert table.refused("reroll Ysa") == "dead"


def test_p12_the_dead_cannot_blame_anothers_wound(table):
    table("damage Bram 3", "slay Ysa")
    assert table.refused("reroll Ysa --paper --harmed Bram") == "dead"


def test_p12_the_unconscious_may_invoke(table):
    table("damage Ysa 30", "roll Bram d20")
    assert table("reroll Ysa")["answered"]
