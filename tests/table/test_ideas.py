"""Ideas are offered to the GM, and bind nobody."""

import pytest

from divine_intervention import Campaign


@pytest.mark.parametrize(
    ("dice", "kinds"),
    [
        ([20, 20], {"aid"}),
        ([20, 1], {"aid", "minor", "major"}),
        ([2, 20], set()),
        ([2, 1], {"curse", "quest", "penance"}),
    ],
)
def test_ideas_suit_the_outcome_and_the_god(game, dice, kinds):
    ideas = game("pray", who="Ysa", to="Mendiz", dice=dice)["ideas"]
    assert {idea["kind"] for idea in ideas} == kinds
    own = game("gods", god="Mendiz")["god"]["ideas"]
    assert all(idea["text"] in own[idea["kind"]] for idea in ideas)


def test_a_servant_draws_on_its_masters_ideas(game):
    master, servant = (game("gods", god=god)["god"]["ideas"] for god in ("Morgath", "Myrvria"))
    assert all(set(master[kind]) <= set(servant[kind]) for kind in master)


def test_the_gm_takes_edits_or_ignores_one(game):
    told = game("pray", who="Ysa", to="Siem", dice=[2, 1])
    assert (told["debt"]["kind"], told["debt"]["text"]) == (None, "")
    for idea in told["ideas"]:
        debt = game("debt", id=1, idea=idea["number"])["debt"]
        assert (debt["kind"], debt["text"], debt["revealed"]) == (idea["kind"], idea["text"], False)
    assert game("debt", id=1, idea=1, text="Mine")["debt"]["text"] == "Mine"
    assert game.refused("debt", id=1, idea=9) == "invalid"


def test_the_next_prayer_brings_other_ideas(game):
    first, second = (game("pray", who="Ysa", to="Siem", dice=[2, 1])["ideas"] for _ in range(2))
    assert first != second


def test_ideas_use_no_dice_and_never_reach_the_players():
    rolled = []
    with Campaign.create("test", roller=lambda sides: rolled.append(sides) or 1) as campaign:
        campaign.run("add", who="Ysa")
        reply = campaign.run("pray", who="Ysa", to="Siem")
        campaign.run("debt", id=1)
        seen = campaign.run("log", player="Ysa").data, reply.public_text
        assert campaign.run("gods", player="Ysa", god="Siem").data["god"]["ideas"] is None
    assert rolled == [20, 20]
    assert reply.data["ideas"]
    assert not any(idea["text"][:20] in str(seen) for idea in reply.data["ideas"])
