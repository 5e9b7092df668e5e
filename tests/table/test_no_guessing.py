"""Where paper and entered rolls mix, a point buys what was meant or the table is asked."""

from datetime import timedelta

import pytest

from divine_intervention.table.seats import GM
from divine_intervention.table.views.status import status
from tests.table.playing import NOON

OGRE = "reroll Bob --was 15+8 --vs 18 --dice 3"


@pytest.fixture
def party(table):
    table("add Ann --hp 20", "add Bob --hp 20")
    return table


def form(status, kind, who):
    (found,) = (form for form in status["forms"] if (form["kind"], form["who"]) == (kind, who))
    return found


@pytest.mark.parametrize(
    ("answer", "hp"), [("--harmed Ann", 20), ("--harmed nobody", -12), ("--kind check", -12)]
)
def test_a_paper_reroll_after_harm_with_no_roll_asks_whom_it_harmed(party, answer, hp):
    party("damage Ann 32")
    refusal = party.refusal(OGRE)
    assert refusal["code"] == "ambiguous_harm"
    assert refusal["message"].endswith("Add --harmed Ann, or --harmed nobody.")
    choices = form(party("status --as Bob"), "paper", "Bob")["choices"]
    assert [choice["arguments"]["harmed"] for choice in choices] == ["Ann", "nobody"]
    party(f"{OGRE} {answer}")
    assert party.sheet("Ann", "hp") == hp


@pytest.mark.parametrize(
    "before",
    [
        ["damage Ann 3 --loose"],
        ["damage Ann 3", "roll Orc d20"],
        ["damage Ann 3", "end-encounter"],
        ["roll Orc d20 --kind attack --target Ann", "damage Ann 3"],
    ],
)
def test_it_does_not_ask_about_harm_that_no_paper_roll_just_caused(party, before):
    assert party(*before, OGRE)["answered"]


def test_a_player_is_not_asked_about_an_npcs_harm(game):
    game("add", who="Monk", npc="undevoted", no_hidden=True, hp=9)
    game("damage", who="Monk", expression=3)
    assert game.refused("reroll", who="Ysa", paper=True) == "ambiguous_harm"
    assert game("reroll", "Ysa", who="Ysa", paper=True)["answered"]


@pytest.mark.parametrize(
    ("second", "hp"),
    [
        (["damage Ann 9 --loose"], 11),
        (["damage Ann 9 --roll 1"], 20),
    ],
)
def test_a_second_blow_is_not_given_to_the_first_attacker_unasked(party, second, hp):
    party("roll Goblin d20 --kind attack --vs 14 --target Ann --dice 15", "damage Ann 4")
    assert party.refused("damage Ann 9") == party.refused("slay Ann") == "ambiguous_roll"
    party(*second, "reroll Bob --dice 2")
    assert party.sheet("Ann", "hp") == hp


def test_a_bare_total_closes_the_last_d20(party):
    party("roll Goblin d20 --kind attack --vs 14 --target Ann --dice 15", "damage Ann 4")
    assert party("roll Ogre 9 --kind damage", "status")["open_rolls"]
    party("roll Ogre 23 --kind attack --vs 14 --target Ann", "damage Ann 30")
    assert party.refused("reroll Bob --roll 1") == "stale_roll"
    party(f"{OGRE} --harmed Ann")
    assert party.sheet("Ann", "hp") == 16


def test_one_number_is_never_taken_for_a_die_with_no_modifier(party):
    assert party.refused("reroll Ann --was 19 --vs 16 --dice 12") == "invalid"
    assert "19 → 12 on the die, before its modifiers" in party.text("reroll Ann --was 19 --dice 12")
    assert party("reroll Bob --was 19+0 --vs 16 --dice 12")["roll"]["success"] is False


@pytest.mark.parametrize(
    ("was", "more", "kind", "success"),
    [
        ("To Hit: 1d20 (12) + 14 = 26", "--vs 14", "attack", False),
        ("To Hit: 1d20 (12) + 14 = 26", "--vs 14 --kind check", "check", True),
        ("DC 16 DEX Save: 1d20 (2) + 14 = 16", "", "save", False),
        ("DC 16 DEX Save: 1d20 (2) + 14 = 16", "--vs 15", "save", True),
    ],
)
def test_a_pasted_line_gives_its_own_kind_and_dc(divine, was, more, kind, success):
    roll = divine("new t --game 5e", "add Ann", f'reroll Ann --was "{was}" {more} --dice 1')["roll"]
    assert (roll["kind"], roll["success"]) == (kind, success)


@pytest.mark.parametrize("edge", ["adv", "dis"])
@pytest.mark.parametrize(("roller", "die"), [("Ann", 2), ("Bob", 2), ("Ogre", 1)])
def test_the_die_that_helps_most_is_suggested_first(party, edge, roller, die):
    party(f'roll {roller} "d20+2 {edge}" --kind attack --dice 15,4')
    assert f"Add --die {die}," in party.refusal("reroll Ann")["message"]
    assert party("status --as Ann")["offers"][0]["arguments"]["die"] == die


def likeliest(game, payer, later):
    return status(game.state(), GM).spends_of(payer, NOON + later)[0].kind


def test_an_entered_roll_comes_first_only_while_it_is_fresh(game):
    game("roll", who="Wolf", expression="d20")
    assert likeliest(game, "Ysa", timedelta(minutes=5)) == "roll"
    assert likeliest(game, "Ysa", timedelta(days=3)) == "paper"


def test_a_friends_paper_roll_is_not_taken_for_ones_own(game):
    game("set", option="allies", value="on")
    game("reroll", who="Bram", was="7+9")
    assert likeliest(game, "Ysa", timedelta()) == "paper"
    game.table.clock = lambda: NOON + timedelta(days=3)
    assert game.refused("reroll", who="Ysa") == "ambiguous_roll"
    assert game("reroll", "Ysa", who="Ysa", was="7+1", dice=10, careful=True)["roll"]["total"] == 11


def test_with_allies_a_friend_dying_on_paper_can_be_stabilised(game):
    game("add", who="Col")
    assert [form["kind"] for form in game("status", "Ysa")["forms"]] == []
    game("set", option="allies", value="on")
    offer = form(game("status", "Ysa"), "paper_stabilize", "Ysa")
    (friend,) = offer["choices"]
    assert (friend["label"], offer["needs"]) == ("Col", ["patient", "at"])
    reply = game("stabilize", "Ysa", **offer["arguments"], **friend["arguments"], at=-9)
    assert reply["lines"][0]["text"].startswith("Ysa calls on")
    assert game.sheets()["Col"]["state"] == "stable"


@pytest.mark.parametrize(
    ("save", "dice", "total"),
    [
        ("14+3", "", 17),
        ("14+3+d4", "--dice 2", 19),
        ("14 + 1d4 + 3", "--dice 2", 19),
        ("6,14+3 adv", "", 17),
        ("6,14+3 dis", "", 9),
        ("6/14+3+d4 adv", "--dice 1", 18),
        ("1d20+3", "--dice 5", 8),
        ("2d20kh1+3", "--dice 5,9", 12),
    ],
)
def test_an_area_takes_a_real_die_with_bless_or_advantage(party, save, dice, total):
    (roll,) = party(f'area 8 --vs 15 --save "Ann={save}" {dice}', "status")["open_rolls"]
    assert (roll["total"], party.sheet("Ann", "hp")) == (total, 16 if total >= 15 else 12)


def test_one_number_as_a_save_leaves_its_reroll_to_the_gms_verdict(party):
    party("area 8 --vs 15 --save Ann=12")
    assert party("reroll Ann --dice 11")["roll"]["success"] is None
    party("judge success")
    assert party.sheet("Ann", "hp") == 16


@pytest.mark.parametrize("save", ["14+3 adv", "14,6+3", "23+d4", "14+3=18"])
def test_an_area_refuses_real_dice_that_do_not_fit(party, save):
    assert party.refused(f'area 8 --vs 15 --save "Ann={save}"') in ("bad_expression", "bad_dice")
