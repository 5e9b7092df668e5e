"""Spending points, decided directly: who may, on what, and at what cost."""

import pytest

from divine_intervention.rules import dying, harm, limits, roster
from divine_intervention.rules.dice import Dice
from divine_intervention.rules.points import balance, invoke, paper_rolls, stabilize
from divine_intervention.rules.points.invoke import Invocation
from divine_intervention.rules.refusals import refusal_of
from tests.rules.deciding import GAMES, Play, refused

PLAYER = {"by_gm": False}


@pytest.fixture
def play():
    return Play()


def test_a_described_roll_keeps_its_modifiers_and_gets_a_verdict(play):
    roll = play.on_paper(12, was="7+4", why="Reflex", kind="save", vs=17)
    assert (roll.total, roll.success, roll.comment, roll.paper) == (16, False, "Reflex", True)
    roll = play.reroll(13)
    assert (roll.total, roll.success, play["Ann"].points) == (17, True, 7)


def test_only_the_chosen_d20_of_a_described_roll_is_thrown_again(play):
    line = "2d20kh1 (~~4~~, 13) + 1d4 (2) = `15`"
    assert refused(play.on_paper, 2, was=line) == "ambiguous_roll"
    assert refused(play.on_paper, 2, was=line, die=3) == "invalid"
    roll = play.on_paper(2, was=line, die=2)
    assert (roll.kind, roll.total, roll.success) == ("check", 6, None)


def test_a_described_save_is_that_of_whoever_first_asked(play):
    play.set("allies", True)
    play.edit("Bob", favor=0)
    play.on_paper(1, "Bob", was="7+4", kind="save", vs=17, asking={"favor_roll": 50})
    play.reroll(3)
    play.damage(5)
    assert play.area(20, 10) == [("Bob", 20)]
    play.reroll(19)
    assert (play.hp(), play.hp("Bob")) == (35, 30)


@pytest.mark.parametrize("game", GAMES)
def test_a_killing_blow_described_after_the_fact(game):
    play = Play(game)
    assert refused(play.on_paper, 3, harmed="Ann") == "no_harm"
    play.damage(90)
    assert refused(play.on_paper, 3, harmed="Ann", was="2+8", vs=18) == "invalid"
    roll = play.on_paper(3, harmed="Ann", was="15+8", vs=18)
    assert (roll.kind, roll.success, play.health()) == ("attack", False, (40, "well"))
    assert refused(play.on_paper, 3, harmed="Ann") == "no_harm"


@pytest.mark.parametrize(
    ("was", "face", "hp", "asked"), [("3+2", 18, 40, "saved"), ("18+2", 3, 26, "failed")]
)
def test_a_described_save_that_harmed_asks_for_its_other_amount(play, was, face, hp, asked):
    play.damage(14)
    play.on_paper(face, harmed="Ann", kind="save", was=was, vs=15)
    assert (play.hp(), play.asked()) == (hp, [asked])


@pytest.mark.parametrize("was", [None, "20+5"])
def test_5e_a_critical_on_paper_is_taken_for_a_natural_20(was):
    play = Play("5e")
    play.damage(30, normal=17)
    play.on_paper(12, harmed="Ann", was=was)
    play.judge(True)
    assert (play.hp(), play.asked()) == (23, [])


def test_harm_that_a_reroll_reduced_is_blamed_at_its_present_amount(play):
    play.save(5)
    play.damage(20, otherwise=6)
    play.reroll(15)
    play.on_paper(3, harmed="Ann", was="15+0", vs=10)
    assert play.hp() == 40
    play.reroll(15)
    assert play.hp() == 34


def test_one_roll_of_a_message_is_one_roll(play):
    first, second = ({"was": "7+4", "source": f"discord:1:{place}"} for place in (1, 2))
    roll = play.on_paper(9, **first)
    assert refused(play.on_paper, 9, "Bob", **first) == "no_counter"
    assert play.on_paper(9, "Bob", **second).id == roll.id + 1
    assert play.on_paper(15, **first).id == roll.id
    play.on_paper(9, was="7+4", source="discord:11:1")
    assert len(play.state.open_rolls) == 1
    for source in ("discord:1:1", "discord:1:3"):
        assert refused(play.on_paper, 9, was="7+4", source=source) == "stale_roll"


def test_a_silence_holds_for_a_roll_of_a_message_and_for_paper(play):
    play.edit("Ann", favor=50)
    said, silence = {"was": "7+4", "source": "m:1"}, {"favor_roll": 51, "by_gm": False}
    roll = play.on_paper(9, asking=silence, **said)
    assert (roll.total, play["Ann"].points, play.state.forfeits) == (11, 9, ())
    assert refused(play.on_paper, 9, asking=silence, **said) == "already_asked"
    assert refused(play.on_paper, 9, asking=silence) == "already_asked"
    assert refusal_of(paper_rolls.require_an_option, play.state, play["Ann"], False)
    assert not refusal_of(paper_rolls.require_an_option, play.state, play["Ann"], True)
    play.on_paper(9, "Bob", **said)
    assert refused(play.on_paper, 9, asking=silence) == "already_asked"
    play.on_paper(9, "Bob")
    assert play.on_paper(9, asking=silence | {"favor_roll": 50}).callers == (play["Ann"].who,)


def test_a_player_cannot_pass_off_a_barred_or_closed_roll_as_paper(play):
    play.attack()
    play.damage(9)
    play.reroll(16, "Bob")
    assert refused(play.on_paper, 2, harmed="Ann", asking=PLAYER) == "no_counter"
    play.roll("Bob", "check", 5)
    assert refused(play.on_paper, 2, harmed="Ann", asking=PLAYER) == "stale_roll"
    assert not paper_rolls.could_mend(play["Ann"], play["Ann"], by_gm=False)
    play.on_paper(2, harmed="Ann")


@pytest.mark.parametrize("hangs_on", ["a save", "a paper roll"])
def test_a_secret_roll_beside_one_in_view_opens_no_way_round_its_bars(play, hangs_on):
    play.save(5, "Imp", secret=True)
    if hangs_on == "a save":
        seen = play.save(5, together=True)
        play.area(9, 4)
        play.reroll(2, "Bob", roll=seen)
    else:
        play.damage(9, loose=True)
        play.on_paper(16, "Bob", harmed="Ann", asking=PLAYER)
    assert not paper_rolls.could_mend(play["Ann"], play["Ann"], by_gm=False)
    assert refused(play.on_paper, 19, harmed="Ann", asking=PLAYER) == "no_counter"
    play.roll("Bob", "check", 5)
    assert refused(play.on_paper, 19, harmed="Ann", asking=PLAYER) == "stale_roll"


def test_a_player_is_refused_nothing_that_would_give_away_a_secret_roll(play):
    play.attack([3, 15], expression="2d20kh1", secret=True)
    play.damage(9)
    assert [paper_rolls.could_mend(play["Ann"], play["Ann"], gm) for gm in (False, True)] == [
        *(True, False)
    ]
    for die, faces in ((None, [3, 4]), (5, [3, 4])):
        roll = play.reroll(4, "Bob", die=die, **PLAYER)
        assert [each.face for each in roll.dice] == faces
    play.reroll(15, "Bob", die=1)
    play.on_paper(2, harmed="Ann", asking=PLAYER)
    play.damage(1, "Bob", loose=True)
    play.on_paper(2, harmed="Bob", asking=PLAYER)


def test_whose_harm_a_paper_reroll_is_offered_for(play):
    def offered(caller, victim):
        return paper_rolls.could_mend(play[caller], play[victim], by_gm=True)

    play.add("Monk", npc=True)
    assert not offered("Ann", "Ann")
    play.damage(9)
    assert (offered("Ann", "Ann"), offered("Bob", "Ann")) == (True, False)
    play.damage(35)
    assert (offered("Bob", "Ann"), offered("Monk", "Ann")) == (True, False)
    play.bleed(50)
    assert not offered("Bob", "Ann")
    play.damage(20)
    assert offered("Ann", "Ann")
    play.damage(1)
    assert (offered("Ann", "Ann"), offered("Bob", "Ann")) == (False, True)


def test_which_roll_is_meant(play):
    assert refused(play.reroll, 9) == "no_open_roll"
    play.attack()
    assert play.roll("Ogre", "damage", 9) == 2
    assert play.reroll(9).id == 1
    play.save(who="Bob")
    play.attack(together=True)
    assert refused(play.reroll, 9) == "ambiguous_roll"
    assert refused(play.reroll, 9, roll=1) == "stale_roll"
    assert play.reroll(9, "Bob").id == 3
    play.pray([1, 20])
    assert refused(play.reroll, 9) == "prayer_is_final"


def test_which_roll_is_judged(play):
    play.save()
    assert refused(play.judge, True) == "has_target"
    first = play.save(who="Bob", vs=None, together=True)
    second = play.attack(vs=None, together=True)
    assert refused(play.judge, True) == "ambiguous_roll"
    play.reroll(9, roll=second)
    assert [play.judge(True), play.judge(True), play.judge(False, first)] == [second, first, first]


def test_only_so_many_rolls_are_open(play):
    for _ in range(limits.ROLLS_TOGETHER):
        play.save(together=True)
    assert refused(play.save, together=True) == "too_large"
    play.save()


def test_only_allies_share_a_roll(play):
    play.add("Monk", npc=True, points=1)
    play.attack()
    play.reroll(9)
    assert refused(play.reroll, 9, "Bob") == "no_counter"
    play.set("allies", True)
    assert refused(play.reroll, 9, "Monk") == "no_counter"
    assert [who.name for who in play.reroll(9, "Bob").callers] == ["Ann", "Bob"]


def test_the_dead_reroll_only_what_killed_them(play):
    play.save(who="Bob")
    blow = play.attack(together=True)
    play.damage(60)
    assert refused(play.reroll, 2, roll=1) == "dead"
    play.damage(60, loose=True)
    assert refused(play.reroll, 2, roll=blow) == "dead"
    play.amend(1)
    play.reroll(2, roll=blow)
    assert play.health() == (39, "well")


@pytest.mark.parametrize(
    ("how", "code"),
    [({"compelled": True}, "compelled"), ({"bluff": 34}, "bluff_too_low"), ({"bluff": 35}, None)],
)
def test_free_will(play, how, code):
    refusal = refusal_of(invoke.require_free_will, play.state, Invocation(play["Ann"], **how))
    assert (refusal and refusal.code) == code


@pytest.mark.parametrize(
    ("devotion", "level", "face", "points"),
    [
        ("devout", 9, 4, 2),
        ("devout", 9, 1, 0),
        ("devout", 3, 4, 1),
        ("casual", 9, 2, 1),
        ("casual", 9, 1, 0),
        ("undevoted", 9, 2, 0),
    ],
)
def test_an_npcs_points(devotion, level, face, points):
    assert balance.npc_points(devotion, level, Dice(lambda sides: face)) == points


def test_an_artifacts_point_goes_last_and_only_to_the_faithful(play):
    play.add("Cy", god="Siem")
    assert refused(play.give, "Bell", None, "Cy") == "invalid"
    play.give("Bell", "Siem", "Ann")
    assert balance.points(play.state, play["Ann"]) == 9
    play.give("bell", None, "Cy")
    for own, spent in ((0, False), (0, True)):
        play.on_paper(9, "Cy")
        assert (play["Cy"].points, play.state.artifacts["bell"].spent) == (own, spent)
    play.give("Bell", None, "Cy")
    assert refused(play.on_paper, 9, "Cy") == "no_points"
    play.act(balance.grant, balance.worshippers(play.state, "siem"), "")
    assert (play["Cy"].points, play["Ann"].points) == (1, 9)
    assert refused(balance.worshippers, play.state, "Agrik") == "no_worshippers"


def test_each_answered_call_opens_a_debt_when_that_is_the_cost(play):
    play.edit("Bob", god="Peoni", favor=50)
    play.on_paper(9)
    play.set("cost", "debt")
    play.on_paper(9, "Bob", asking={"favor_roll": 51})
    play.on_paper(9, "Bob", asking={"favor_roll": 50})
    play.damage(41)
    play.stabilize()
    play.set("cost", "none")
    play.on_paper(9, "Bob", harmed_nobody=True, asking={"favor_roll": 1})
    owed = [(each.who.name, each.god, each.cause) for each in play.state.debts.values()]
    assert owed == [("Bob", "Peoni", "price"), ("Ann", "the gods", "price")]
    assert play.pay(play.end(), 100) == {"Ann": 0, "Bob": 50}


def test_the_price_that_is_shown(play):
    def prices():
        return [balance.price(play.state, each) for each in play.state.roster]

    play.add("Monk", npc=True)
    play.on_paper(9)
    assert prices() == [None, "xp", None]
    play.set("cost", "debt")
    assert prices() == ["debt"] * 3
    play.set("cost", "none")
    assert prices() == [None] * 3


@pytest.mark.parametrize(("game", "at"), [("3.5", -4), ("pf1", -4), ("5e", 0)])
@pytest.mark.parametrize(("dies", "state"), [(False, "well"), (True, "dead")])
def test_hp_declared_on_paper_are_forgotten_with_the_encounter(game, at, dies, state):
    play = Play(game)
    play.add("Cy", con=12)
    assert stabilize.could_save_on_paper(play.state, play["Cy"], play["Cy"])
    assert play.stabilize("Cy", at=at)
    assert play.health("Cy") == (at, "stable")
    if dies:
        play.slay("Cy")
    play.stabilize(at=at)
    play.end()
    assert (play.health("Cy"), play["Cy"].vitals.con) == ((None, state), 12)
    assert play.health() == (at, "stable")
    assert not stabilize.could_save_on_paper(play.state, play["Ann"], play["Ann"])


def test_what_may_be_declared(play):
    play.set("allies", True)
    assert refused(play.stabilize) == refused(play.stabilize, at=0) == "not_dying"
    assert refused(play.stabilize, at=-10) == "dead"
    play.damage(44)
    assert refused(play.stabilize, at=-3, **PLAYER) == "invalid"
    assert refused(play.stabilize, "Bob", "Ann", at=-5, **PLAYER) == "forbidden"
    play.stabilize("Bob", "Ann", at=-4, **PLAYER)
    assert (play.health(), play.state.forfeits) == ((-4, "stable"), (play["Bob"].id,))


@pytest.mark.parametrize(
    ("game", "hp", "faces"), [("3.5", -9, [11]), ("pf1", -9, [18]), ("5e", 0, [1, 9])]
)
def test_a_last_chance_lasts_while_someone_can_ask(game, hp, faces):
    play = Play(game)
    play.edit("Ann", hp=hp, favor=50)
    for face in faces:
        play.bleed(face)
    assert play.health() == (hp, "last_chance")
    assert refused(play.heal, 5) == refused(play.act, dying.aid, play["Ann"]) == "last_chance"
    assert refused(play.stabilize, "Bob", "Ann") == "not_yours"
    assert refusal_of(paper_rolls.require_an_option, play.state, play["Ann"], True)
    play.set("allies", True)
    assert not play.stabilize(favor_roll=51)
    assert refused(play.stabilize, favor_roll=1) == "already_asked"
    assert play.health() == (hp, "last_chance")
    play.act(roster.retire, play["Bob"], False)
    assert play.health()[1] == "dead"


@pytest.mark.parametrize(
    ("game", "faces", "health"),
    [
        ("3.5", [10], (-3, "stable")),
        ("3.5", [11], (-4, "dying")),
        ("pf1", [11], (-3, "stable")),
        ("pf1", [10], (-4, "dying")),
        ("5e", [10, 9, 10], (0, "dying")),
        ("5e", [10, 9, 10, 10], (0, "stable")),
        ("5e", [9, 20], (1, "well")),
    ],
)
def test_dying_checks(game, faces, health):
    play = Play(game)
    play.edit("Ann", hp=-3, con=15)
    for face in faces:
        roll = play.bleed(face)
    assert (play.health(), bool(roll)) == (health, game != "3.5")


@pytest.mark.parametrize(
    ("game", "states"),
    [
        ("3.5", {39: "well", 40: "disabled", 41: "dying", 49: "dying", 50: "dead"}),
        ("pf1", {40: "disabled", 53: "dying", 54: "dead"}),
        ("5e", {39: "well", 40: "dying", 79: "dying", 80: "dead"}),
    ],
)
def test_the_thresholds(game, states):
    play = Play(game)
    play.edit("Ann", con=14)
    play.damage(0)
    for amount, state in states.items():
        play.amend(amount)
        assert play.health()[1] == state


@pytest.mark.parametrize(
    ("game", "kinds"), [("3.5", "attack save"), ("pf1", "attack save"), ("5e", "attack")]
)
@pytest.mark.parametrize("kind", ["attack", "save", "check"])
def test_where_a_natural_1_or_20_decides(game, kinds, kind):
    rules, decides = Play(game).state.game, kind in kinds
    assert rules.succeeds(kind, 20, 20, 21) == decides
    assert rules.succeeds(kind, 1, 21, 21) != decides


def test_5e_the_third_failure_from_damage_leaves_no_last_chance():
    play = Play("5e")
    for amount, state in ((40, "dying"), (1, "dying"), (1, "dying"), (1, "dead")):
        play.damage(amount)
        assert play.health() == (0, state)


def test_a_silence_on_paper_holds_until_the_hp_are_lower(play):
    play.add("Cy", favor=50)
    assert not play.stabilize("Cy", at=-4, favor_roll=51, **PLAYER)
    assert refused(play.stabilize, "Cy", at=-4, **PLAYER) == "already_asked"
    assert refused(play.stabilize, "Cy", at=-3, **PLAYER) == "invalid"
    assert play.stabilize("Cy", at=-5, favor_roll=50, **PLAYER)


@pytest.mark.parametrize("game", ["pf1", "5e"])
def test_a_rerolled_dying_check_counts_with_its_new_face(game):
    play = Play(game)
    play.damage(41)
    assert play.bleed(2).success is False
    play.reroll(20)
    assert play.health() == ((1, "well") if game == "5e" else (-1, "stable"))


def test_healing_aid_and_revival(play):
    assert refused(play.revive) == "not_dead"
    play.damage(45)
    play.heal(0)
    assert play.health() == (-5, "dying")
    play.heal(1)
    assert play.health() == (-4, "stable")
    play.damage(1)
    play.act(dying.aid, play["Ann"])
    assert play.health() == (-5, "stable")
    play.slay()
    assert (play.health(), refused(play.heal, 5)) == ((-10, "dead"), "dead")
    play.damage(3)
    assert play.health() == (-13, "dead")
    play.revive(hp=99)
    assert play.health() == (40, "well")


def test_harm_follows_a_new_name_and_a_retirement(play):
    play.attack(by="Bob")
    play.edit("Bob", name="Rob")
    play.edit("Ann", name="Anna")
    assert harm.could_harm(play.state.open_rolls[0], play["Anna"])
    play.damage(9, "Anna")
    play.act(roster.retire, play["Anna"], False)
    roll = play.reroll(2, "Rob")
    assert (roll.roller.name, roll.target.name, play.hp("Anna")) == ("Rob", "Anna", 40)


def test_one_more_dying_check_ends_a_last_chance(play):
    play.damage(49)
    play.bleed(50)
    play.bleed(1)
    assert play.health() == (-10, "dead")
