"""What the one transaction checks, and what it keeps off the lock."""

import os
import sqlite3
import threading
from contextlib import closing

import pytest

from divine_intervention import Refusal
from divine_intervention.rules.events import Joined, PointGranted
from divine_intervention.storage import record
from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service, transaction
from divine_intervention.table.catalog.command import About, Command
from divine_intervention.table.catalog.reply import Reply
from divine_intervention.table.open_table import Table
from divine_intervention.table.seats import GM, Seat
from divine_intervention.table.views.base import View


@pytest.fixture
def opened(path):
    with Table(Home(), "test") as opened:
        yield opened


def grant(opened, key=None, held=None):
    return service.run(opened, registry.find("grant"), {"who": "Rannos"}, GM, key, held)


def test_a_seat_revoked_while_its_request_was_on_the_way_does_nothing(table, opened):
    [held] = opened.links([table("invite --gm")["token"]]).values()
    grant(opened, "first", held)
    table("revoke --gm")
    for ask in (
        lambda: service.run(opened, registry.find("invite"), {"gm": True}, GM, None, held),
        lambda: service.run(opened, registry.find("status"), {}, GM, None, held),
        lambda: service.run(opened, registry.find("log"), {}, GM, None, held),
        lambda: grant(opened, "first", held),
        lambda: transaction.settle(opened, GM, "first", held),
    ):
        with pytest.raises(Refusal) as refused:
            ask()
        assert refused.value.code == "unauthorized"
    assert table("seats")["seats"] == []


def test_a_settled_request_either_was_done_or_never_will_be(table, opened):
    first = grant(opened, "done")
    assert transaction.settle(opened, GM, "done").json() == first.json()
    assert transaction.settle(opened, Seat(character=1), "done") is None
    assert transaction.settle(opened, GM, "late") is transaction.settle(opened, GM, "late") is None
    with Table(Home(), "test") as restarted, pytest.raises(Refusal, match="too late"):
        grant(restarted, "late")
    assert table.sheet("Rannos", "points") == 2


def test_seats_can_be_told_apart(table, opened):
    tokens = [table(f"invite Rannos --label {label}")["token"] for label in ("phone", "spare")]
    opened.note_use(opened.links([tokens[0]])[tokens[0]], "iPhone")
    used, spare = table("seats")["seats"]
    assert (used["label"], used["device"], spare["used"]) == ("phone", "iPhone", None)
    assert "Rannos (phone)" in table.text("seats")
    grant(opened, held=opened.links([tokens[1]])[tokens[1]])
    assert all(seat["used"] for seat in table("seats")["seats"])


def test_a_read_that_needs_only_the_state_holds_no_writer_up(table, opened):
    class Slow(Command, frozen=True):
        about = About("slow", "Counsel", "", writes=False)

        def run(self, context):
            writer = threading.Thread(target=grant, args=(opened,))
            writer.start()
            writer.join(5)
            assert not writer.is_alive()
            return Reply(View())

    service.run(opened, Slow)
    assert table.sheet("Rannos", "points") == 2


def test_actions_are_found_by_the_events_that_they_hold(table, opened):
    table("grant Rannos", "undo", "grant Rannos", """grant Rannos --reason '"event":"joined"'""")
    with opened.store.reading():
        assert [each.seq for each in opened.store.containing(Joined)] == [2]
        assert [each.seq for each in opened.store.containing(PointGranted, Joined)] == [2, 6, 7]


def test_no_other_writer_comes_between_the_two_copies(path, opened, monkeypatch):
    append, tried = record.append, []

    def intruding(*given):
        other = sqlite3.connect(path, timeout=0)
        with closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        tried.append(given)
        append(*given)

    monkeypatch.setattr(record, "append", intruding)
    grant(opened)
    assert len(tried) == 1


def test_both_copies_are_on_the_disk_before_the_reply(path, opened, monkeypatch):
    second, synced, sync = opened.store.record_path, {}, os.fsync

    def noting(descriptor):
        found = os.fstat(descriptor)
        synced[found.st_ino] = found.st_size
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", noting)
    monkeypatch.setattr("sys.platform", "linux")
    grant(opened)
    assert synced[second.stat().st_ino] == second.stat().st_size
    with opened.store.writing():
        settings = ("synchronous", "fullfsync", "journal_mode")
        assert [opened.store.value(f"PRAGMA {each}") for each in settings] == [2, 1, "delete"]
    service.run(Home(), registry.find("new"), {"name": "other"})
    made = Home().path("other").stat()
    assert synced[made.st_ino] == made.st_size
    assert path.parent.stat().st_ino in synced
