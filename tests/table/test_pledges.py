"""A pledge that was heard waits for the GM, and a prayer's answer is shown only while it is so."""

import json

import pytest

from divine_intervention.rules import debts
from divine_intervention.rules.events import EncounterEnded, Prayed
from divine_intervention.rules.evolve import evolve
from divine_intervention.rules.records import Encounter
from divine_intervention.rules.structs import replace

HEARD = {"who": "Ysa", "to": "Siem", "dice": [20, 20]}


def pledges(game):
    return [item for item in game("status")["situations"] if item["kind"] == "pledge"]


@pytest.mark.parametrize(("answer", "owed"), [("Make it a debt", ["A year"]), ("Set aside", [])])
def test_a_pledge_waits_through_other_dice_until_it_is_answered(game, answer, owed):
    game("pray", pledge="A year", **HEARD)
    game("roll", who="Bram", expression="d20")
    game("pray", pledge="A day", **HEARD)
    game("end-encounter")
    first, second = pledges(game)
    (offer,) = (offer for offer in first["offers"] if offer["brief"] == answer)
    game(offer["command"], **offer["arguments"])
    assert pledges(game) == [second]
    assert [debt["text"] for debt in game("debts", "Ysa")["debts"]] == owed
    for late in first["offers"]:
        assert game.refused(late["command"], **late["arguments"]) == "stale_roll"
    game("undo")
    assert pledges(game) == [first, second]


def test_only_a_pledge_that_was_heard_and_stands_waits(game):
    game("pray", pledge="Unheard", **HEARD | {"dice": [2, 20]})
    game("pray", pledge="Countered", **HEARD)
    game("counter", prayer=2, by="Agrik")
    game("pray", pledge="In secret", secret=True, **HEARD)
    assert [item["number"] for item in pledges(game)] == [3]
    assert "In secret" not in json.dumps(game.seen_by("Ysa"))
    game("retire", who="Ysa")
    assert pledges(game) == []


def test_dismiss_takes_a_plea_or_a_prayer(game):
    assert game.refused("dismiss") == game.refused("dismiss", request=1, prayer=1) == "invalid"


def test_a_pledge_of_an_earlier_format_lapses_as_it_did(game):
    game("pray", pledge="A year", **HEARD)
    old = replace(game.state().pledges[1], id=2, pledge_waits=False)
    state = evolve(game.state(), Prayed(old))
    assert [prayer.id for prayer in debts.waiting_pledges(state)] == [1, 2]
    for later in (EncounterEnded(Encounter(1)), Prayed(replace(old, id=3, pledge=""))):
        assert [prayer.id for prayer in debts.waiting_pledges(evolve(state, later))] == [1]


def test_a_countered_prayer_says_so(game):
    game("pray", **HEARD)
    game("counter", prayer=1, by="Agrik")
    for card in (game("status", "Ysa")["last_prayer"], game("log", "Ysa")["log"][-2]["prayer"]):
        assert (card["verdict"], card["countered_by"]) == ("countered", "Agrik")
        assert (card["outcome"], card["meaning"]) == (
            "granted",
            "Agrik has undone the aid that Siem gave.",
        )


@pytest.mark.parametrize(
    ("command", "how"), [("dismiss", {}), ("withdraw", {}), ("pray", {"secret": True})]
)
def test_an_older_prayer_is_not_shown_as_a_later_pleas_answer(game, command, how):
    game("pray", **HEARD)
    game("plead", "Ysa", who="Ysa", to="Siem", plea="Again")
    game(command, request=1, **how)
    assert game("status", "Ysa")["last_prayer"] is None
