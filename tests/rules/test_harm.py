"""P11, decided directly: amounts, amendments, areas, criticals and temporary hp."""

import pytest

from divine_intervention.rules import amending, area, harm, questions, roster
from divine_intervention.rules.points import stakes
from tests.rules.deciding import GAMES, Play, refused


@pytest.fixture(params=GAMES)
def play(request):
    return Play(request.param)


def likely(play):
    return amending.likely_amounts(play.state.game, questions.open_questions(play.state)[-1].harm)


def test_a_failed_save_that_now_succeeds_asks_once(play):
    play.save(5)
    play.damage(27)
    play.reroll(15)
    assert (play.hp(), play.asked(), likely(play)) == (40, ["saved"], [13, 0])
    play.amend("half")
    assert (play.hp(), play.asked()) == (27, [])
    for face, hp in ((2, 13), (19, 27), (18, 27)):
        play.reroll(face)
        assert (play.hp(), play.asked()) == (hp, [])


def test_a_question_goes_when_the_result_changes_back(play):
    play.save(5)
    play.damage(28)
    play.reroll(15)
    play.reroll(3)
    assert (play.hp(), play.asked()) == (12, [])


def test_no_damage_is_an_answer_too(play):
    play.save(5)
    play.damage(28)
    play.reroll(15)
    play.amend(0)
    play.reroll(3)
    play.reroll(15)
    assert (play.hp(), play.asked()) == (40, [])


def test_a_passed_save_that_now_fails_asks_and_changes_nothing_meanwhile(play):
    play.save(15)
    play.damage(14)
    play.reroll(16)
    assert play.asked() == []
    play.reroll(2)
    assert (play.hp(), play.asked(), likely(play)) == (26, ["failed"], [28, 14])
    play.amend("double")
    assert (play.hp(), play.asked()) == (12, [])
    for face, hp in ((15, 26), (2, 12)):
        play.reroll(face)
        assert (play.hp(), play.asked()) == (hp, [])


def test_harm_amended_before_a_passed_save_fails_is_still_asked_about(play):
    play.save(15)
    play.damage(14)
    play.amend(10)
    play.reroll(2)
    assert (play.hp(), play.asked(), likely(play)) == (30, ["failed"], [28, 10])


def test_a_passed_save_with_both_amounts_needs_no_question(play):
    play.save(15)
    play.damage(14, otherwise="double")
    play.reroll(2)
    assert (play.hp(), play.asked()) == (12, [])


def test_harm_hung_by_number_on_a_passed_save_defaults_to_none(play):
    play.damage(14, roll=play.save(15))
    play.reroll(2)
    assert (play.hp(), play.asked(), likely(play)) == (40, ["failed"], [28, 0])


def test_loose_harm_and_a_death_after_a_passed_save_raise_no_question(play):
    play.save(15)
    play.damage(14, loose=True)
    play.slay()
    play.reroll(2, "Bob")
    assert (play.health()[1], play.asked()) == ("dead", [])


def test_verdicts_ask_as_rerolls_do(play):
    play.save(5, vs=None)
    play.damage(28)
    play.reroll(15)
    assert (play.hp(), play.asked()) == (12, [])
    assert questions.awaiting_verdict(play.state, play.state.open_rolls[0]) == [play["Ann"]]
    for success, expected in ((True, (40, ["saved"])), (False, (12, []))):
        play.judge(success)
        assert (play.hp(), play.asked()) == expected
    assert questions.awaiting_verdict(play.state, play.state.open_rolls[0]) == []


def test_a_miss_raises_no_question(play):
    play.attack()
    play.damage(28)
    play.reroll(2)
    assert (play.hp(), play.asked()) == (40, [])


def test_a_question_outlasts_its_roll_and_later_harm(play):
    save = play.save(5)
    play.damage(28)
    play.reroll(15)
    play.attack()
    play.damage(3)
    assert play.asked() == ["saved"]
    play.amend("half", roll=save)
    assert (play.hp(), play.asked()) == (23, [])


def test_each_harm_on_one_save_has_its_question(play):
    save = play.save(5)
    play.damage(20)
    play.damage(6, roll=save)
    play.reroll(15)
    for hp, asked in ((37, ["saved"]), (27, [])):
        play.amend("half", roll=save)
        assert (play.hp(), play.asked()) == (hp, asked)


@pytest.mark.parametrize(
    ("otherwise", "dice", "hp"),
    [(0, [6, 5], 40), (4, [6, 5], 36), (" Half", [6, 5], 35), ("d4+1", [6, 5, 2], 37)],
)
def test_otherwise_takes_a_number_half_or_dice_rolled_last(play, otherwise, dice, hp):
    play.save(5)
    play.damage("2d6", otherwise=otherwise, dice=dice)
    (dealt,) = play.events
    assert (play.hp(), dealt.expression, [die.face for die in dealt.dice]) == (29, "2d6", [6, 5])
    play.reroll(15)
    assert (play.hp(), play.asked()) == (hp, [])


def test_a_death_effect_has_no_half(play):
    play.save(5)
    assert refused(play.slay, otherwise="half") == "invalid"
    play.slay()
    play.reroll(15)
    assert (play.health(), play.asked(), likely(play)) == ((40, "well"), ["saved"], [0])
    assert refused(play.amend, "half") == "invalid"
    play.amend("3d6+9", dice=[1, 2, 3])
    assert play.hp() == 25
    play.reroll(2)
    assert play.health()[1] == "dead"


def test_amounts_below_zero(play):
    assert refused(play.damage, "-3") == "invalid"
    play.damage("d4-3", dice=[1])
    assert play.hp() == 40


def test_amending_keeps_later_healing_and_the_open_roll(play):
    assert refused(play.amend, 12) == "no_harm"
    play.damage(21)
    play.heal(5)
    roll = play.roll("Ann", "check", 4)
    play.amend(12)
    assert (play.hp(), [each.id for each in play.state.open_rolls]) == (33, [roll])
    assert refused(play.amend, 1, roll=roll) == "no_harm"
    play.end()
    assert refused(play.amend, 1) == "no_harm"


def test_amending_kills_and_brings_back(play):
    play.damage(10)
    play.heal(4)
    play.amend(90)
    assert play.health()[1] == "dead"
    play.amend(9)
    assert play.health() == (35, "well")


@pytest.mark.parametrize(("first", "half", "double"), [(15, 33, 10), (0, 40, 40)])
def test_half_and_double_are_of_the_amount_first_entered(play, first, half, double):
    play.damage(first)
    for word, hp in ((3, 37), ("half", half), ("double", double), ("double", double)):
        play.amend(word)
        assert play.hp() == hp
    assert play.events == []


def test_only_the_latest_harm_is_amended(play):
    attack = play.attack()
    play.damage(10)
    play.damage(4, roll=attack)
    play.amend(1)
    assert play.hp() == 29


def test_an_amendment_is_for_the_present_result_alone(play):
    play.save(5)
    play.damage(28, otherwise="half")
    play.amend(20)
    play.reroll(15)
    assert play.hp() == 26
    play.amend(0)
    for face, hp in ((2, 20), (15, 40)):
        play.reroll(face)
        assert play.hp() == hp


def test_an_area_hangs_on_each_save_in_both_directions(play):
    play.add("Cy")
    play.save(5)
    for who, face in (("Bob", 15), ("Cy", 15), ("Orc", 5), ("Orc", 15)):
        play.save(face, who, together=True)
    play.roll("Bob", "check", 2, together=True)
    shares = [("Ann", 27), ("Bob", 13), ("Cy", 13), ("Orc", 27), ("Orc", 13)]
    assert play.area(27, 13) == shares
    assert (play.hp(), play.hp("Bob"), play.health("Cy")) == (13, 27, (None, "well"))
    play.heal(20, "Bob")
    play.reroll(15)
    play.reroll(2, "Bob", roll=2)
    assert (play.hp(), play.hp("Bob"), play.asked(), play.asked("Bob")) == (27, 33, [], [])


def test_an_area_needs_a_judged_save_and_catches_each_character_once(play):
    assert refused(play.area, 20, 0) == "no_open_roll"
    play.save(5, vs=None)
    assert refused(play.area, 20, 0) == "no_open_roll"
    play.judge(False)
    play.save(15, together=True)
    assert play.area(20, 0) == [("Ann", 0)]
    play.reroll(2, roll=2)
    assert (play.hp(), play.asked()) == (20, [])
    play.reroll(15, roll=2)
    assert (play.hp(), play.asked()) == (40, [])


def test_saves_made_in_one_line_are_real_dice_or_rolled_here(play):
    saves = [(play["Ann"].who, "14+3"), (play["Bob"].who, "+2"), (play.state.combatant("Orc"), "")]
    play.attack()
    play.act(area.deal, "0", "half", saves, 15, dice=[12, 15])
    made = [(each.total, each.success, each.paper) for each in play.state.open_rolls]
    assert made == [(17, True, True), (14, False, False), (15, True, False)]
    assert len(area.judged_saves(play.state)) == 3
    no_d20 = [(play["Ann"].who, "d6")]
    assert refused(play.act, area.deal, "0", "half", no_d20, 15, dice=[1]) == "bad_expression"


@pytest.mark.parametrize("game", ["3.5", "pf1"])
@pytest.mark.parametrize(
    ("said", "hp", "asked"),
    [
        ({"normal": 10}, 30, []),
        ({"normal": "half"}, 25, []),
        ({"normal": 0}, 40, []),
        ({"normal": 10, "otherwise": 0}, 40, []),
        ({"critical": True}, 40, ["plain"]),
    ],
)
def test_a_confirmation_that_now_misses(game, said, hp, asked):
    play = Play(game)
    play.attack(20)
    play.damage(30, **said)
    play.reroll(12)
    assert (play.hp(), play.asked()) == (10, [])
    play.reroll(2)
    assert (play.hp(), play.asked()) == (hp, asked)
    assert not asked or likely(play) == [15, 10, 0]


def test_5e_a_natural_20_that_becomes_a_plain_hit_or_a_miss():
    play = Play("5e")
    play.attack(20)
    play.damage(34, normal=19)
    for face, hp in ((12, 21), (2, 40), (20, 6), (13, 21)):
        play.reroll(face)
        assert (play.hp(), play.asked()) == (hp, [])


@pytest.mark.parametrize(
    ("first", "second", "question", "offered"),
    [(20, 12, "plain", [7, 14]), (12, 20, "critical", [28, 14])],
)
def test_5e_a_hit_that_changes_grade_asks(first, second, question, offered):
    play = Play("5e")
    play.attack(first)
    play.damage(14)
    play.reroll(second)
    assert (play.hp(), play.asked(), likely(play)) == (26, [question], offered)
    play.amend(9)
    for face, hp in ((first, 26), (second, 31)):
        play.reroll(face)
        assert (play.hp(), play.asked()) == (hp, [])


def test_5e_a_critical_on_another_face_may_still_be_one():
    play = Play("5e")
    play.attack(19, vs=None)
    play.damage(30, normal=17)
    play.judge(True)
    assert play.asked() == []
    for face, asked in ((20, []), (12, ["plain"])):
        play.reroll(face)
        play.judge(True)
        assert (play.hp(), play.asked()) == (10, asked)
    assert likely(play) == [17, 30]
    play.amend(17)
    assert (play.hp(), play.asked()) == (23, [])


def test_5e_a_natural_20_on_the_dying_is_two_failures_while_it_stands():
    play = Play("5e")
    play.damage(40)
    play.attack([3, 20], expression="2d20kh1")
    play.damage(5)
    assert play["Ann"].vitals.failures == 2
    for face, failures in ((12, 1), (2, 0), (20, 2)):
        play.reroll(face, die=2)
        assert play["Ann"].vitals.failures == failures
    play.end()
    save = play.save(20, vs=25)
    play.heal(1)
    play.damage(1)
    play.damage(1, roll=save)
    assert play["Ann"].vitals.failures == 1


@pytest.mark.parametrize(
    ("attack", "hangs"),
    [
        ({}, True),
        ({"by": "Monk"}, True),
        ({"vs": None}, True),
        ({"face": 2}, False),
        ({"by": "Bob"}, False),
        ({"target": "Horse"}, False),
    ],
)
def test_a_foes_attack_with_no_target_is_on_whoever_is_harmed_next(play, attack, hangs):
    play.add("Monk", npc=True)
    roll = play.attack(**{"target": None} | attack)
    play.damage(9)
    assert harm.latest(play["Ann"]).roll == (roll if hangs else None)


def test_an_attack_with_no_target_has_one_victim_who_is_not_its_maker(play):
    play.add("Monk", npc=True, max_hp=9)
    attack = play.attack(target=None, by="Monk")
    play.damage(1, "Monk")
    play.damage(2, "Bob", loose=True)
    play.damage(8)
    play.damage(4, "Bob")
    assert refused(play.damage, 3) == "ambiguous_roll"
    play.damage(3, roll=attack)
    play.reroll(2)
    assert (play.hp(), play.hp("Bob"), play.hp("Monk")) == (40, 34, 8)


def test_a_hit_on_them_comes_before_an_attack_with_no_target(play):
    play.attack(target=None)
    aimed = play.attack(together=True)
    play.damage(9)
    assert harm.latest(play["Ann"]).roll == aimed
    play.attack(together=True)
    assert refused(play.damage, 1) == "ambiguous_roll"
    assert refused(play.damage, 1, roll=aimed, loose=True) == "invalid"


def test_temporary_hp_go_first_and_only_a_reroll_restores_them(play):
    play.edit("Ann", temp_hp=5)
    play.damage(2)
    play.attack()
    play.damage(10)
    play.heal(1)
    assert (play.hp(), play["Ann"].vitals.temp_hp) == (34, 0)
    play.reroll(2)
    assert (play.hp(), play["Ann"].vitals.temp_hp) == (40, 3)
    play.slay()
    assert play["Ann"].vitals.temp_hp == 0


def test_temporary_hp_need_hp_and_wake_nobody(play):
    play.add("Cy")
    assert refused(play.edit, "Cy", temp_hp=5) == "hp_not_tracked"
    assert refused(play.damage, 1, "Cy") == "hp_not_tracked"
    play.damage(41)
    down = play.health()
    play.edit("Ann", temp_hp=5)
    play.damage(5)
    assert (play.health(), play["Ann"].vitals.failures) == (down, 0)


def is_massive(play):
    return bool(harm.massive(play.state.game, play.before.named("Ann"), play["Ann"]))


@pytest.mark.parametrize(
    ("game", "amount", "warns"),
    [("3.5", 49, False), ("3.5", 50, True), ("3.5", 110, False), ("pf1", 50, False)],
)
def test_massive_damage_is_one_blow_of_50_that_does_not_kill(game, amount, warns):
    play = Play(game)
    play.edit("Ann", hp=100, max_hp=100)
    play.damage(amount)
    assert is_massive(play) == warns


def test_massive_damage_warns_once_for_each_blow():
    play = Play()
    play.edit("Ann", hp=100, max_hp=100)
    for action, warns in (
        (lambda: play.damage(50), True),
        (lambda: play.heal(50), False),
        (lambda: play.damage(50), True),
        (lambda: play.damage(70), False),
        (lambda: play.revive(hp=100), False),
        (lambda: (play.attack(), play.damage(5)), False),
        (lambda: play.damage(20, loose=True), False),
        (lambda: play.amend(60), True),
        (lambda: play.reroll(2), False),
    ):
        action()
        assert is_massive(play) == warns


def _told(found):
    return [("killed" if stake.roll else "last_chance", stake.victim.name) for stake in found]


def lives(play, by_gm=True):
    return _told(stakes.lives(play.state, by_gm))


def lost(play):
    return _told(stakes.lost(play.before, play.state, True))


def test_a_killing_blow_is_at_stake_while_someone_can_reroll_it(play):
    play.attack()
    play.damage(90)
    assert lives(play) == lives(play, by_gm=False) == [("killed", "Ann")]
    play.save(who="Bob", together=True)
    assert lost(play) == []
    play.act(roster.set_totals, play["Bob"], 1, None)
    play.reroll(16, "Bob", roll=1)
    assert lives(play) == []
    play.set("allies", True)
    play.save(who="Bob")
    assert lost(play) == [("killed", "Ann")]


def test_the_undead_make_no_save_against_massive_damage():
    play = Play()
    for name, con, save in (("Giant", 20, "DC 15 Fortitude save"), ("Lich", 0, None)):
        play.add(name, max_hp=99, con=con)
        before = play[name]
        play.damage(60, name)
        assert harm.massive(play.state.game, before, play[name]) == save


def test_a_last_chance_is_lost_only_with_the_encounter():
    play = Play()
    play.damage(49)
    play.bleed(50)
    play.attack(target="Bob")
    play.attack(target="Bob")
    assert (lives(play), lost(play)) == ([("last_chance", "Ann")], [])
    play.end()
    assert (lost(play), play.health()) == ([("last_chance", "Ann")], (-10, "dead"))


def test_no_life_is_at_stake_that_a_point_could_not_save_or_a_player_know_of(play):
    play.save(15)
    play.area(200, 100)
    assert lives(play) == []
    play.revive()
    play.add("Monk", npc=True, max_hp=5)
    play.attack(target="Monk")
    play.damage(50, "Monk")
    play.attack(target="Bob", secret=True, together=True)
    play.damage(90, "Bob")
    assert lives(play) == [("killed", "Bob"), ("killed", "Monk")]
    assert lives(play, by_gm=False) == []


@pytest.mark.parametrize(
    ("face", "otherwise", "expected"),
    [(5, 4, (True, 36, False)), (5, None, (True, 40, True)), (15, None, (False, 31, True))],
)
def test_what_a_reroll_could_change(play, face, otherwise, expected):
    play.save(face, vs=None if otherwise else 10)
    play.damage(9, otherwise=otherwise)
    (change,) = stakes.if_reversed(play.state, play.state.open_rolls[0])
    assert (change.success, change.vitals.hp, change.in_question) == expected
