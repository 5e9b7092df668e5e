"""The buttons that a seat is given."""

import pytest

from tests.table.playing import GAMES

BITE = {"who": "Wolf", "expression": "d20", "kind": "attack", "target": "Ysa"}


def kinds(game, seat):
    return sorted(offer["kind"] for offer in game("status", seat)["offers"])


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("answered", [True, False])
def test_every_offer_is_accepted_once(new_game, rules, answered):
    game = new_game(rules)
    game.faces = {100: 50 if answered else 51, 20: 2}
    game("set", option="allies", value="on")
    for name in ("Ysa", "Bram"):
        game("edit", who=name, points=3, favor=50)
    game("damage", who="Ysa", expression=22)
    game("damage", who="Bram", expression=1)
    game("roll", who="Bram", expression="2d20kh1", dice=[4, 9])
    game("roll", who="Spy", expression="2d20kl1", secret=True, together=True)
    pressed = set()
    for seat in ("Ysa", "Bram", None):
        for offer in game("status", seat)["offers"]:
            game(offer["command"], seat, **offer["arguments"])
            once = game("status")
            game.refused(offer["command"], seat, **offer["arguments"])
            assert game("status") == once
            game("undo")
            pressed.add(offer["kind"])
    assert pressed == {"reroll", "paper", "paper_harm", "stabilize", "bleed", "aid", "judge"}


def test_a_player_is_offered_only_what_is_theirs_and_affordable(game):
    game("roll", **BITE)
    assert {each["who"] for each in game("status", "Ysa")["offers"]} == {"Ysa"}
    assert kinds(game, "Ysa") == ["paper", "reroll"]
    game("reroll", who="Bram")
    assert (kinds(game, "Ysa"), kinds(game, "Bram")) == (["paper"], [])
    game("set", option="points", value="off")
    assert kinds(game, None) == ["judge", "judge"]


def test_the_dead_are_offered_only_the_roll_that_killed_them(game):
    game("damage", who="Ysa", expression=40)
    assert kinds(game, "Ysa") == ["paper_harm"]
    game("undo")
    game("roll", **BITE)
    game("damage", who="Ysa", expression=40)
    assert kinds(game, "Ysa") == ["reroll"]
    game("roll", who="Wolf", expression="d20")
    assert kinds(game, "Ysa") == []


def test_a_button_from_an_earlier_fall_spends_nothing(game):
    game("damage", who="Ysa", expression=22)
    (old,) = (each for each in game("status", "Ysa")["offers"] if each["kind"] == "stabilize")
    game("aid", who="Ysa")
    game("damage", who="Ysa", expression=1)
    assert game.refused("stabilize", "Ysa", **old["arguments"]) == "stale_roll"


def test_the_table_is_prompted_at_a_killing_blow_and_the_gm_for_a_verdict(game):
    def prompts(seat):
        return [each["kind"] for each in game("status", seat)["prompts"]]

    game("roll", **BITE)
    game("damage", who="Ysa", expression=40)
    assert prompts("Ysa") == prompts(None) == ["killed"]
    game("reroll", who="Bram")
    assert (prompts("Ysa"), prompts(None)) == ([], ["verdict"])
    game("judge", verdict="failure")
    assert prompts(None) == []


@pytest.mark.parametrize(("rolls", "offered"), [(20, 400), (21, 0)])
def test_past_400_dice_to_choose_from_only_ones_own_rolls_are_offered(game, rolls, offered):
    for _ in range(rolls):
        game("roll", who="Ysa", expression="20d20", together=True, dice=[*range(1, 21)])
    assert [kinds(game, who).count("reroll") for who in ("Ysa", "Bram")] == [20 * rolls, offered]
