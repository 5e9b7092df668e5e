"""What a player may do, and what they must never learn."""

import pytest

from tests.table.playing import GAMES

BITE = {"who": "Wolf", "expression": "d20", "kind": "attack", "target": "Ysa", "vs": 10}


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("undo", {}),
        ("grant", {"who": "Ysa"}),
        ("pray", {"who": "Ysa", "to": "Siem"}),
        ("export", {"file": "x"}),
        ("status", {"as": "Bram"}),
        ("reroll", {"who": "Bram", "paper": True}),
        ("reroll", {"who": "Ysa", "paper": True, "favor_roll": 1}),
        ("stabilize", {"who": "Bram", "patient": "Ysa"}),
        ("bleed", {"who": "Bram"}),
        ("plead", {"who": "Bram", "to": "Siem", "plea": "Help"}),
        ("roll", {"who": "Wolf", "expression": "d20"}),
        ("roll", {"who": "Ysa", "expression": "d20", "vs": 0}),
        ("roll", {"who": "Ysa", "expression": "d20", "secret": True}),
    ],
)
def test_what_is_not_a_players_to_do(game, command, arguments):
    assert game.refused(command, "Ysa", **arguments) == "forbidden"


def test_a_player_names_the_roll(game):
    game("roll", **BITE)
    assert game.refused("reroll", "Ysa", who="Ysa") == "invalid"


def test_a_player_cannot_heal_by_declaring_higher_hp(game):
    game("damage", who="Ysa", expression=28)
    assert game.refused("stabilize", "Ysa", who="Ysa", at=-1) == "invalid"


def test_hp_on_paper_may_be_higher_in_a_later_encounter(game):
    game("add", who="Col", favor=0)
    game("stabilize", "Col", who="Col", at=-8)
    assert game.refused("stabilize", "Col", who="Col", at=-2) == "invalid"
    game("aid", who="Col")
    game("end-encounter")
    game("edit", who="Col", favor=100)
    assert game("stabilize", "Col", who="Col", at=-2)["answered"]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("roll", {"who": "Wolf", "expression": "d20"}),
        ("roll", {"who": "Wolf", "expression": "d20", "together": True}),
        ("end-encounter", {}),
    ],
)
def test_p6_after_a_silence_only_the_gm_enters_their_next_paper_roll(game, command, arguments):
    game("edit", who="Ysa", favor=0)
    game("reroll", "Ysa", who="Ysa", paper=True)
    assert game.refused("reroll", "Ysa", who="Ysa", paper=True) == "already_asked"
    game("reroll", who="Ysa", paper=True)
    assert game.refused("reroll", "Ysa", who="Ysa", paper=True) == "already_asked"
    game(command, **arguments)
    assert game("reroll", "Ysa", who="Ysa", paper=True)["answered"] is False


@pytest.mark.parametrize(("first", "code"), [("Ysa", "already_asked"), ("Bram", "no_counter")])
def test_a_barred_roll_cannot_be_passed_off_as_a_paper_one(game, first, code):
    game("edit", who="Ysa", favor=0)
    game("roll", **BITE, dice=[15])
    game("damage", who="Ysa", expression=40)
    game("reroll", first, who=first, roll=1, dice=[16])
    assert game.refused("reroll", "Ysa", who="Ysa", paper=True, harmed="Ysa") == code
    assert game("reroll", who="Ysa", paper=True, harmed="Ysa")["answered"] is False


def test_a_players_odds_never_show_favor(game):
    asked = [("odds dying", {"hp": -9}), ("odds reroll", {"expression": "d20", "vs": 11})]

    def odds(seat):
        return [game(command, seat, **each, **{"for": "Ysa"}) for command, each in asked]

    unrated = odds("Ysa")
    game("edit", who="Ysa", favor=40)
    assert odds("Ysa") == odds("Bram") == unrated
    assert (odds(None)[0]["last_moment"], odds(None)[1]["success"]) == ("23/50", "1/5")


def test_only_the_gm_may_ask_for_slow_odds(game):
    asked = {"expression": "d20+500d2", "vs": 2}
    assert game.refused("odds reroll", "Ysa", **asked) == "too_large"
    assert (
        game("odds reroll", **asked)["success"]
        == game("odds reroll", "Ysa", expression="d20+40d6", vs=2)["success"]
    )


def test_the_buttons_do_not_tell_whether_a_secret_save_failed(new_game):
    twins = [new_game(), new_game()]
    for game, face in zip(twins, (2, 19), strict=True):
        game("roll", who="Ysa", expression="d20", kind="save", vs=10, secret=True, dice=[face])
        game("damage", who="Ysa", expression=4)
    assert twins[0].seen_by("Ysa") == twins[1].seen_by("Ysa")
    for game in twins:
        game("roll", who="Wolf", expression="d20")
    assert twins[0].seen_by("Ysa") == twins[1].seen_by("Ysa")


@pytest.mark.parametrize("die", [None, 2])
def test_a_blind_reroll_does_not_tell_how_many_d20s_there_are(new_game, die):
    replies = []
    for expression in ("d20", "d20 adv"):
        game = new_game()
        game("roll", who="Spy", expression=expression, secret=True)
        replies.append(game("reroll", "Ysa", who="Ysa", roll=1, die=die))
    assert replies[0] == replies[1]


def test_blaming_a_paper_roll_does_not_tell_whether_an_npc_is_hurt(new_game):
    twins = [new_game(), new_game()]
    for game in twins:
        game("add", who="Monk", npc="undevoted", no_hidden=True, hp=9)
    twins[0]("damage", who="Monk", expression=3)
    hurt, unhurt = (game("reroll", "Ysa", who="Ysa", paper=True, harmed="Monk") for game in twins)
    assert hurt == unhurt


@pytest.mark.parametrize("rules", GAMES[1:])
def test_an_npcs_dying_check_looks_like_any_secret_roll(new_game, rules):
    dying, well = twins = [new_game(rules), new_game(rules)]
    for game in twins:
        game("add", who="Monk", npc="undevoted", no_hidden=True, hp=9)
    dying("damage", who="Monk", expression=10)
    dying("bleed", who="Monk", dice=[4])
    well("roll", who="Spy", expression="d20", secret=True)
    assert dying.seen_by("Ysa") == well.seen_by("Ysa")


def test_an_npcs_end_does_not_show_in_the_log_of_a_public_reroll(new_game):
    twins = [new_game(), new_game()]
    for game in twins:
        game("add", who="Monk", npc="devout", no_hidden=True, level=2, hp=9, dice=[4])
    twins[0]("damage", who="Monk", expression=18)
    twins[0]("bleed", who="Monk", dice=[50])
    for game in twins:
        game("reroll", who="Monk", paper=True, dice=[7])
    assert twins[0].sheets()["Monk"]["state"] == "dead"
    assert twins[0].seen_by("Ysa") == twins[1].seen_by("Ysa")


def test_undoing_a_secret_or_a_reveal_tells_nothing(game):
    game("pray", who="Ysa", to="Siem", dice=[20, 1])
    before = game.seen_by("Ysa")
    game("debt", id=1, text="Kneel")
    game("edit", who="Ysa", favor=9)
    assert not game.reply("undo").public
    assert game.seen_by("Ysa") == before
    game("debt", id=1, reveal=True)
    assert "Kneel" in str(game.seen_by("Ysa"))
    assert "Kneel" not in str((game.reply("undo").public, game.seen_by("Ysa")))


def test_the_gm_can_look_through_a_players_eyes(game):
    game("edit", who="Ysa", favor=9)
    game("roll", **BITE)
    for command in ("status", "log"):
        assert game(command, **{"as": "Ysa"}) == game(command, "Ysa") != game(command)
