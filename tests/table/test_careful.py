"""The one way to warn before an action."""

from contextlib import closing
from datetime import timedelta

import pytest

from tests.table.playing import NOON, Game

D20 = {"who": "Orc", "expression": "d20", "careful": True}


@pytest.fixture
def game(tmp_path):
    with closing(Game(tmp_path)) as game:
        game("add", who="Ann", hp=10, god="Peoni")
        game("add", who="Bob", hp=10)
        game("roll", who="Ogre", expression="d20+8", kind="attack", vs=15, target="Ann", dice=15)
        yield game


def warning(game, command, **arguments):
    head, refused = game.table.head(), game.attempt(command, **arguments | {"careful": True})
    assert (refused["error"], game.table.head()) == ("life_at_stake", head)
    return refused["message"]


def test_any_command_may_be_careful_and_asks_only_if_there_is_a_warning(game):
    assert game("damage", who="Ann", expression=30, careful=True)["character"]["state"] == "dead"
    assert game("status", careful=True) == game("status")
    assert game("end-encounter", careful=True, dry_run=True)["warnings"]


def test_it_goes_on_for_the_warning_that_was_read_and_asks_again_for_another(game):
    game("damage", who="Ann", expression=30)
    first = warning(game, "roll", **D20)
    game("damage", who="Bob", expression=30, roll=1)
    second = warning(game, "roll", **D20, warned=first)
    assert ("killed Ann" in first, "Bob" in first, "killed Bob" in second) == (True, False, True)
    assert game("roll", **D20, warned=second)["roll"]["id"] == 2


def test_all_the_warnings_are_one_question(game):
    game("damage", who="Bob", expression=30, roll=1)
    asked = warning(game, "pray", who="Ann", to="Agrik", against="Ann")
    assert "must be indirect" in asked and "killed Bob" in asked


def test_a_second_paper_reroll_is_taken_for_the_same_die_only_for_a_few_minutes(game):
    game("reroll", who="Ann", paper=True)
    assert "Ann has just rerolled" in warning(game, "reroll", who="Bob", paper=True)
    game.table.clock = lambda: NOON + timedelta(minutes=5)
    game("reroll", who="Bob", paper=True, careful=True)
    assert game.sheets()["Bob"]["points"] == 0
