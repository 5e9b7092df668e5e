import threading
from fractions import Fraction

import pytest

import divine_intervention as divine
from divine_intervention import Campaign, Refusal


def test_a_prayer_needs_no_file(divine_home):
    prayer = divine.pray("peoni", worth="forbidden", piety=3, dice=[2])
    assert (prayer.god, prayer.outcome, prayer.first, prayer.total) == (
        "Peoni",
        "retribution",
        None,
        None,
    )
    assert "Retribution" in prayer.text
    assert not list(divine_home.iterdir())


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: divine.pray("Zeus"), "unknown_god"),
        (lambda: divine.pray("Siem", piety=4), "invalid"),
        (lambda: divine.pray("Siem", dice=[21]), "bad_dice"),
        (lambda: divine.reroll_odds("2d20", vs=10), "invalid"),
        (lambda: divine.reroll_odds("d20+500d100", vs=10), "too_large"),
        (lambda: divine.dying_odds(5), "invalid"),
        (lambda: Campaign("absent"), "unknown_campaign"),
    ],
)
def test_bad_input_is_a_refusal(call, code):
    with pytest.raises(Refusal) as refused:
        call()
    assert refused.value.code == code


def test_odds_take_the_game():
    assert divine.reroll_odds("d20", vs=30, kind="save") == Fraction(1, 20)
    assert divine.reroll_odds("d20", vs=30, kind="save", game="5e") == 0
    assert divine.dying_odds(game="5e")["unaided"] == Fraction(4761, 8000)


def test_a_campaign_takes_its_own_home_dice_and_files(tmp_path):
    with Campaign.create("Mine", home=tmp_path, roller=lambda sides: sides) as campaign:
        campaign.run("import", files=[("party.csv", b"Name,HP,Favor\nLars,20,100\n")])
        assert campaign.run("roll", who="Lars", expression="d20+d6").data["roll"]["total"] == 26
        assert campaign.run("status", as_="Lars").data["characters"][0]["favor"] is None
        reply = campaign.run("reroll", who="Lars")
        assert ("Favor" in reply.text, "Favor" in reply.public_text) == (True, False)
        assert campaign.run("export", file="a.jsonl").file.count(b"\n") == 6
    assert (tmp_path / "Mine.sqlite").exists()


def test_a_key_is_one_seats_and_acts_once_across_threads():
    with Campaign.create("Mine") as campaign:
        campaign.run("add", who="Lars", favor=100)
        campaign.run("grant", who="Lars")
        replies = []

        def spend():
            replies.append(campaign.run("reroll", who="Lars", paper=True, key="once"))

        threads = [threading.Thread(target=spend) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert replies == [replies[0]] * 4
        assert campaign.run("status").data["characters"][0]["points"] == 1
        players = campaign.run("reroll", player="Lars", who="Lars", paper=True, key="once")
        assert "Favor" not in players.text


def test_views_have_text_to_post():
    with Campaign.create("Mine") as campaign:
        campaign.run("add", who="Lars", hp=20)
        assert "Lars: 1 point · 20/20 hp" in campaign.run("status").text
        assert "unanswered: 60%" in campaign.run("odds pray", to="Ilvir", piety=2).text


def test_a_seat_takes_a_whole_name_and_a_roller_real_faces():
    with Campaign.create("Mine", roller=lambda sides: 0) as campaign:
        campaign.run("add", who="Daniel")
        assert campaign.run("status", player="daniel").data["seat"]["who"] == "Daniel"
        with pytest.raises(Refusal, match="whole name"):
            campaign.run("status", player="Dan")
        with pytest.raises(Refusal, match="A d20 has no 0"):
            campaign.run("roll", who="Daniel", expression="d20")
    with pytest.raises(ValueError, match="closed"):
        campaign.run("status")


def test_a_campaign_can_start_without_harns_gods_and_follows_a_rename(divine):
    with Campaign.create("Mine", gods="none") as campaign:
        divine("rename Ours")
        assert campaign.run("gods").data["gods"] == []
    with Campaign.create("Mine") as campaign:
        assert len(campaign.run("gods").data["gods"]) >= 10


def test_the_systems_dice_show_every_face_and_no_other():
    with Campaign.create("Dice") as campaign:
        roll = campaign.run("roll", who="Ogre", expression="1000d20", kind="damage").data["roll"]
    assert {die["face"] for die in roll["dice"]} == set(range(1, 21))
