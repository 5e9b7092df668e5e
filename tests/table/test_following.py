"""A follower tells only what is new, and must end up with what `log` and `status` would say."""

import sqlite3
from contextlib import closing

import pytest

from divine_intervention.table.following import Follower
from divine_intervention.table.views import recent
from tests.table.playing import Game


@pytest.fixture
def game(tmp_path):
    with closing(Game(tmp_path)) as game:
        game("add", who="Ysa", hp=8, level=2)
        game("add", who="Monk", npc="undevoted", no_hidden=True)
        game("owe", who="Ysa", to="Siem", text="A bell", reveal=True)
        game("roll", who="Monk", expression="d20")
        game("end-encounter")
        game("plead", seat="Ysa", who="Ysa", to="Siem", plea="Help")
        game("edit", who="Ysa", level=4, xp=10)
        yield game


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("edit", {"who": "Monk", "hidden": True}),
        ("edit", {"who": "Ysa", "name": "Ysabel"}),
        ("debt", {"id": 1, "hide": True}),
        ("set", {"option": "xp", "value": "off"}),
        ("set", {"option": "game", "value": "none"}),
        ("undo", {}),
    ],
)
def test_what_changes_how_the_past_is_told_has_it_told_again(game, command, arguments):
    game.follower.moment()
    game(command, **arguments)
    game.require_followed()


@pytest.mark.parametrize("count", [1, 15, 16])
@pytest.mark.parametrize("secret", [False, True])
def test_any_number_of_actions_may_come_between_two_moments(game, count, secret):
    game.follower.moment()
    for n in range(count):
        game("note", text=f"Note {n}", secret=secret)
    game.require_followed()


def test_an_action_is_told_once_for_the_gm_and_once_for_all_the_players(game, monkeypatch):
    follower, told, entries = Follower(game.table), [], recent.entries

    def counting(actions, *given):
        told.extend(actions := list(actions))
        return entries(actions, *given)

    follower.moment()
    game("damage", who="Ysa", expression=3)
    monkeypatch.setattr(recent, "entries", counting)
    follower.moment()
    assert [action.command for action, _ in told] == ["damage"] * 2


def test_a_poll_sees_a_write_and_keeps_its_answer_while_the_file_is_locked(game):
    before = game.follower.poll()
    game("grant", who="Ysa")
    with closing(sqlite3.connect(game.table.store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert game.follower.poll() == before
    assert before != game.follower.poll() == game.follower.moment().watch
