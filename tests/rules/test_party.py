"""The table's own game, decided directly: options, XP, levels and importing again."""

import pytest

from divine_intervention.rules import encounters, importing, options, roster
from divine_intervention.rules.prayers import pantheon
from divine_intervention.rules.roster import resulting
from divine_intervention.rules.sheets import Increase, Sheet
from divine_intervention.rules.vitals import NO_CON
from tests.rules.deciding import Play, refused


@pytest.fixture
def play():
    return Play()


@pytest.mark.parametrize(
    ("game", "choices", "expected"),
    [
        ("5e", {}, (True, True, True, "xp", False)),
        ("5e", {"xp": "off", "allies": True}, (True, True, False, "debt", True)),
        ("5e", {"rules": "points"}, (True, False, True, "xp", False)),
        ("5e", {"rules": "prayers"}, (False, True, True, "xp", False)),
        ("none", {}, (False, True, False, "debt", False)),
        ("none", {"rules": "both"}, (True, True, False, "debt", False)),
    ],
)
def test_how_a_campaign_begins(game, choices, expected):
    state = Play(game, **choices).state
    now = state.options
    assert (now.points, now.prayers, now.xp, now.cost, now.allies) == expected
    assert len(pantheon.of(state).gods) == 17


def test_with_no_host_game_there_are_no_hp_or_levels():
    play = Play("none")
    codes = [refused(play.damage, 1), refused(play.heal, 1), refused(play.area, 1, 0)]
    assert {*codes, refused(play.act, roster.level_up, []), refused(play.on_paper, 9)} == {
        "switched_off"
    }
    play.slay()
    assert play["Ann"].dead


@pytest.mark.parametrize(("cost", "then"), [("xp", "debt"), ("debt", "debt"), ("none", "none")])
def test_without_xp_no_point_costs_it_and_no_encounter_waits(play, cost, then):
    earlier = play.end()
    play.set("cost", cost)
    play.set("xp", False)
    assert play.state.options.cost == then
    later = play.end()
    play.set("xp", True)
    assert (list(play.state.unpaid), play.state.options.cost) == ([earlier.id], then)
    assert refused(encounters.unpaid, play.state, later.id) == "unknown_encounter"


def test_the_game_changes_only_between_fights(play):
    play.attack()
    assert refused(play.act, options.change_game, "5e") == "in_a_fight"
    play.damage(40)
    play.slay("Bob")
    play.end()
    assert refused(play.act, options.change_game, "5e") == "in_a_fight"
    play.heal(9)
    play.damage(1)
    play.act(options.change_game, "5e")
    assert (play.state.game_name, refused(play.amend, 2)) == ("5e", "no_harm")
    play.damage(9)
    assert (play.health(), play["Bob"].dead) == ((0, "dying"), True)


def test_shares_of_ones_own_leave_the_others_and_the_forfeits(play):
    for name in ("Cy", "Di"):
        play.add(name)
    for name in ("Squire", "Page"):
        play.add(name, npc=True, points=1)
    play.on_paper(9, "Cy")
    play.on_paper(9, "Page")
    encounter = play.end(absent=["Di"])
    paid = play.pay(encounter, 1000, Ann=700, Cy=500, Squire=150, Page=9)
    assert paid == {"Ann": 700, "Bob": 333, "Cy": 0, "Di": 0, "Squire": 150, "Page": 0}
    assert refused(encounters.unpaid, play.state, encounter.id) == "already_awarded"
    assert play.state.unpaid == {}
    assert play.pay(play.end(), 40) == paid | {"Ann": 710, "Bob": 343, "Cy": 10, "Di": 10}


def test_only_one_who_was_dead_throughout_is_absent(play):
    def present():
        return [play.state.characters[id].name for id in play.end().present]

    play.slay()
    assert present() == ["Ann", "Bob"]
    play.damage(3)
    assert present() == ["Bob"]
    play.revive()
    play.slay()
    assert present() == ["Ann", "Bob"]
    assert play.pay(play.end(absent=["Bob"]), 100) == {"Ann": 0, "Bob": 0}


def test_levelling_up_is_for_the_living_pcs_unless_named(play):
    play.add("Cy", level=100)
    play.add("Di")
    play.add("Monk", npc=True, level=1)
    play.slay("Bob")
    for _ in range(2):
        passed_over = play.act(roster.level_up, [])
    play.act(roster.level_up, [play["Bob"], play["Monk"], play["Monk"]])
    play.act(roster.level_up, [play["Monk"]])
    assert [each.name for each in passed_over] == ["Cy", "Di"]
    got = [(each.level, each.points) for each in play.state.roster]
    assert got == [(3, 10), (2, 9), (100, 1), (None, 1), (3, 0)]


@pytest.mark.parametrize(
    ("gain", "steps", "points"),
    [
        ("since-joining", [4, 5, 3, 5, 8], [1, 2, 2, 2, 3]),
        ("even-levels", [4, 5, 3, 4, 8], [2, 2, 2, 2, 4]),
        # A negative level is a correction.
        ("since-joining", [-9, 10, 11], [1, 1, 2]),
        ("since-joining", [80, -5, -7, -4, 5], [39, 2, 3, 1, 2]),
        ("since-joining", [7, 9, -8, -2, 7, 9], [3, 4, 3, 3, 3, 4]),
        ("even-levels", [-5, 6, -9], [1, 2, 3]),
    ],
)
def test_levels_pay_and_corrections_replace_the_last(play, gain, steps, points):
    play.set("gain", gain)
    play.add("Di", level=3)
    for level, expected in zip(steps, points, strict=True):
        play.act(roster.set_level if level > 0 else roster.correct_level, play["Di"], abs(level))
        assert (play["Di"].level, play["Di"].points) == (abs(level), expected)


def test_a_correction_takes_back_only_what_is_unspent(play):
    play.add("Di", level=1)
    play.edit("Di", level=7)
    for _ in range(3):
        play.on_paper(9, "Di")
    play.act(roster.correct_level, play["Di"], 2)
    assert play["Di"].points == 0
    # Two of the three that it paid were spent, and they count towards what level 5 pays.
    play.act(roster.correct_level, play["Di"], 5)
    assert play["Di"].points == 0


@pytest.mark.parametrize(
    ("given", "result"),
    [(None, None), (5, 5), (Increase(5), 65), (Increase(50), 100), (Increase(-70), 0)],
)
def test_a_signed_value_adds_as_far_as_the_bounds(given, result):
    assert resulting(given, 60, (0, 100), "Favor") == result


def test_a_signed_value_needs_something_to_add_to():
    assert refused(resulting, Increase(5), None, (0, 100), "Favor") == "invalid"


def test_the_gms_overrides(play):
    assert refused(play.edit, "Ann", hp=41) == "invalid"
    assert refused(play.edit, "Ann", name="bob") == refused(play.add, "ANN") == "name_taken"
    assert refused(play.add, "'") == refused(play.edit, "Ann", piety=1) == "invalid"
    play.edit("Ann", name="ANN", max_hp=30)
    assert (play["Ann"].name, play.hp()) == ("ANN", 30)
    play.add("Cy")
    play.edit("Cy", hp=12)
    assert play["Cy"].vitals.max_hp == 12
    play.slay("Cy")
    play.edit("Cy", max_hp=20, con=18)
    assert play["Cy"].dead
    play.edit("Cy", hp=-10, max_hp=20, con=18)
    assert play.events == []


def test_an_apostate_loses_piety_and_a_convert_keeps_it(play):
    play.edit("Ann", god="Ilvir", piety=2)
    play.edit("Ann", god="Siem", piety=1)
    play.act(roster.renounce, play["Ann"], "")
    assert (play["Ann"].god, play["Ann"].piety) == (None, {"Ilvir": 2, "Siem": 0})


def test_only_an_npc_can_be_hidden(play):
    assert refused(play.act, roster.hide, play["Ann"], True) == "invalid"
    assert refused(play.act, roster.join, Sheet("Cy"), None, True) == "invalid"


def test_an_import_hides_only_npcs_and_only_when_asked(play):
    for name, npc, hide in (("Cy", True, True), ("Di", True, False), ("Em", False, True)):
        play.act(importing.bring_in, Sheet(name, npc=npc), hide)
    assert [each.name for each in play.state.roster if each.hidden] == ["Cy"]


def bring_in(play, name="Tam", **sheet):
    return play.act(importing.bring_in, Sheet(name, **sheet))


def test_importing_again_writes_only_what_the_file_has_changed(play):
    sheet = {"level": 1, "max_hp": 12, "con": 10, "god": "Siem", "piety": 1, "favor": 50}
    bring_in(play, **sheet)
    play.edit("Tam", name="Tamsin", con=14, piety=3, favor=60, hp=5)
    bring_in(play, **sheet)
    assert play.events == []
    bring_in(play, level=3)
    bring_in(play, **sheet | {"level": 3, "max_hp": 20, "favor": 55})
    tam = play["Tamsin"]
    assert (tam.level, tam.points, tam.favor, tam.piety) == (3, 2, 55, {"Siem": 3})
    assert (tam.vitals.hp, tam.vitals.max_hp, tam.vitals.con, play["Tam"]) == (5, 20, 14, None)


@pytest.mark.parametrize(("stated", "hp"), [(None, 60), (40, 60), (45, 45)])
def test_the_unhurt_stay_so_unless_the_file_says_otherwise(play, stated, hp):
    bring_in(play, "Ann", hp=stated, max_hp=60)
    assert play.hp() == hp


def test_a_files_piety_is_towards_the_files_god(play):
    bring_in(play, god="Siem", piety=1)
    play.edit("Tam", god="Agrik")
    bring_in(play, god="Siem", piety=2)
    assert (play["Tam"].god, play["Tam"].piety) == ("Agrik", {"Siem": 2})
    bring_in(play, god="Peoni", piety=2)
    assert (play["Tam"].god, play["Tam"].piety) == ("Peoni", {"Siem": 2, "Peoni": 2})
    assert bring_in(play, "Ann", piety=2)
    assert play["Ann"].piety == {}


def test_an_import_finds_a_former_name_and_neither_revives_nor_recalls(play):
    play.edit("Ann", name="Anna")
    play.slay("Anna")
    play.act(roster.retire, play["Bob"], False)
    assert bring_in(play, "Ann", hp=40, level=2)
    assert bring_in(play, "Bob", level=2)
    assert (play["Anna"].dead, play["Anna"].level, play["Bob"].level) == (True, 2, 1)


@pytest.mark.parametrize(
    ("tally", "expected"),
    [((1, 2), ("dying", 1, 2)), ((3, 0), ("stable", 0, 0)), ((0, 3), ("dead", 0, 0))],
)
def test_an_actors_death_saves_count(tally, expected):
    play = Play("5e")
    bring_in(play, hp=0, max_hp=9, successes=tally[0], failures=tally[1], temp_hp=0)
    vitals = play["Tam"].vitals
    assert (vitals.state, vitals.successes, vitals.failures) == expected


@pytest.mark.parametrize(("game", "state"), [("3.5", "dead"), ("pf1", "dead"), ("5e", "dying")])
def test_those_with_no_constitution_are_destroyed_at_0_hp(game, state):
    play = Play(game)
    bring_in(play, max_hp=9, con=NO_CON, npc=True)
    play.damage(8, "Tam")
    assert (play.health("Tam"), play["Tam"].vitals.con) == ((1, "well"), None)
    play.amend(9, "Tam")
    assert play.health("Tam") == (0, state)
    play.edit("Tam", hp=9, con=12)
    play.damage(10, "Tam")
    assert play.health("Tam")[1] == "dying"
