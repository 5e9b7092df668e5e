"""Following a campaign's file, and the moments that live pages are drawn from."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from divine_intervention.table import following
from divine_intervention.table.seats import GM, ONLOOKER
from tests.table.playing import Game


@pytest.fixture
def game(tmp_path):
    with closing(Game(tmp_path)) as game:
        game("add", who="Ysa", hp=8, level=2)
        yield game


def test_a_file_is_read_when_it_changes_soon_after_and_now_and_then(game, monkeypatch):
    follower = following.Follower()

    def news_at(*seconds):
        found = []
        for now in seconds:
            monkeypatch.setattr(following, "time", SimpleNamespace(monotonic=lambda now=now: now))
            found.append(follower.has_news(game.table.store.path))
        return found

    assert news_at(0, 1, 2, 61, 62) == [True, False, True, False, True]
    game("grant", who="Ysa")
    assert news_at(63, 64, 65) == [True, False, True]


def test_the_version_changes_with_any_write_and_with_nothing_else(game):
    versions = [following.version(game.table)]
    for command, arguments in [("status", {}), ("grant", {"who": "Ysa"}), ("invite", {"gm": True})]:
        game(command, **arguments)
        versions.append(following.version(game.table))
    assert versions[0] == versions[1] != versions[2] != versions[3]


def test_a_moment_tells_each_seat_only_what_the_log_would(game):
    game("note", text="Open")
    game("note", text="Hidden", secret=True)
    now = following.snapshot(game.table)
    assert now.log(GM) == game.reply("log", limit=2).data.log[::-1]
    assert now.log(ONLOOKER) == game.reply("log", "Ysa", limit=1).data.log
    assert now.steps(ONLOOKER) is None
