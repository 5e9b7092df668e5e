"""A file that changes under an open program: each write is kept, or refused."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from divine_intervention import Campaign, Refusal
from divine_intervention.storage.home import Home
from divine_intervention.table import service
from divine_intervention.table.commands.status import Status
from divine_intervention.table.open_table import Table


def refused(campaign, command="grant", **arguments):
    with pytest.raises(Refusal) as refusal:
        campaign.run(command, **arguments or ({"who": "Rannos"} if command == "grant" else {}))
    return refusal.value.code


def points(campaign):
    return campaign.run("status").data["characters"][0]["points"]


def laid_over(path, data):
    path.write_bytes(data)


def moved_over(path, data):
    path.with_name("spare").write_bytes(data)
    path.with_name("spare").replace(path)


def test_a_moved_file_takes_every_action_with_it(table, path, campaign):
    for _ in range(20):
        campaign.run("grant", who="Rannos")
    path.rename(path.with_name("other.sqlite"))
    assert refused(campaign) == refused(campaign, "status") == "file_changed"
    assert [each.name for each in path.parent.glob("*.sqlite*")] == ["other.sqlite"]
    assert table("check other")["actions"] == 23
    path.with_name("other.sqlite").rename(path)
    campaign.run("grant", who="Rannos")
    assert points(campaign) == 22


def test_a_deleted_file_takes_no_writes_nor_does_its_successor(table, path, campaign):
    path.unlink()
    assert refused(campaign) == "file_changed"
    table("new test", "add Rannos", "grant Rannos", "grant Rannos")
    assert refused(campaign) == refused(campaign, "status") == "file_changed"
    assert table.sheet("Rannos", "points") == 3


@pytest.mark.parametrize("swap", [laid_over, moved_over])
def test_an_older_copy_takes_no_writes_until_the_campaign_is_recovered(table, path, campaign, swap):
    older = path.read_bytes()
    campaign.run("grant", who="Rannos")
    swap(path, older)
    assert refused(campaign) == refused(campaign, "status") == "file_changed"
    assert table.refused("grant Rannos") == table.refused("check") == "file_changed"
    assert "older copy" in table("status")["warnings"][0]
    assert path.read_bytes() == older
    table("recover --replace")
    campaign.run("grant", who="Rannos")
    assert points(campaign) == 3


def test_an_older_copy_plays_on_under_another_name(table, path):
    shutil.copy(path, path.with_name("copy.sqlite"))
    assert table("grant Rannos", "use copy", "grant Rannos", "check")["actions"] == 4


def test_a_copy_that_has_come_further_is_followed(table, path, campaign, tmp_path):
    shutil.copy(path, tmp_path)
    with Campaign("test", home=tmp_path) as laptop:
        laptop.run("grant", who="Rannos")
    laid_over(path, (tmp_path / "test.sqlite").read_bytes())
    campaign.run("grant", who="Rannos")
    path.unlink()
    assert table("recover")["actions"] == 5


def test_a_copy_that_has_gone_another_way_as_far_is_noticed(path, campaign, tmp_path):
    shutil.copy(path, tmp_path)
    for home, reason in ((tmp_path, "there"), (path.parent, "here!")):
        with Campaign("test", home=home) as each:
            each.run("grant", who="Rannos", reason=reason)
    campaign.run("log")
    written = path.stat().st_mtime_ns
    laid_over(path, (tmp_path / "test.sqlite").read_bytes())
    os.utime(path, ns=(written + 1000, written + 1000))
    assert refused(campaign, "log") == "file_changed"


def test_an_older_copy_does_not_bring_a_revoked_seat_back(table, path):
    token = table("invite --gm")["token"]
    with Table(Home(), "test") as before:
        held, older = before.links([token])[token], path.read_bytes()
    table("revoke --gm")
    laid_over(path, older)
    with Table(Home(), "test") as after:
        for ask in (
            lambda: after.links([token])[token],
            lambda: service.run(after, Status, link=held),
        ):
            with pytest.raises(Refusal, match="older copy"):
                ask()


def test_another_campaigns_file_plays_on_and_the_first_can_be_recovered(table, path):
    table("new other --game 5e", "add Lars", "use test")
    path.with_name("other.sqlite").replace(path)
    assert table.refused("check") == "file_changed"
    assert "test (deleted 1)" in table("grant Lars")["warnings"][0]
    assert table('recover "test (deleted 1)"')["actions"] == 3


@pytest.mark.parametrize("change", ["deleted", "moved over", "laid over"])
def test_a_change_in_the_midst_of_a_write_is_refused(table, path, change):
    older = path.read_bytes()
    table("grant Rannos")
    os.utime(path, (1, 1))

    def roller(sides):
        swaps = {"moved over": moved_over, "laid over": laid_over}
        swaps.get(change, lambda path, _: path.unlink())(path, older)
        return 1

    with Campaign("test", roller=roller) as campaign:
        assert refused(campaign, "roll", who="Rannos", expression="d20") == "file_changed"
    assert table("recover")["actions"] == 4


def test_a_writer_that_waits_for_the_lock_writes_to_the_file_that_is_there_then(table, campaign):
    path = Home().path("test")
    writer = threading.Thread(target=lambda: campaign.run("grant", who="Rannos"))
    same = path.read_bytes()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writer.start()
        writer.join(0.05)
        moved_over(path, same)
    writer.join()
    assert table.sheet("Rannos", "points") == 2


def test_a_file_swapped_just_as_it_is_opened_is_not_written_to(table, path, campaign, monkeypatch):
    table("grant Rannos")
    connect, same = sqlite3.connect, path.read_bytes()

    def swapping(*given, **options):
        monkeypatch.setattr(sqlite3, "connect", connect)
        opened = connect(*given, **options)
        moved_over(path, same)
        return opened

    monkeypatch.setattr(sqlite3, "connect", swapping)
    campaign.run("grant", who="Rannos")
    assert table.sheet("Rannos", "points") == 3


@pytest.mark.parametrize("what", ["file", "folder"])
def test_what_was_read_only_is_followed_once_it_is_not(table, path, what):
    path = path if what == "file" else path.parent
    path.chmod(0o555)
    with Campaign("test") as campaign:
        assert (points(campaign), refused(campaign)) == (1, "read_only")
        path.chmod(0o755)
        campaign.run("grant", who="Rannos")
        table("grant Rannos")
        assert points(campaign) == 3


def test_a_read_only_folder_can_be_read_and_is_left_as_it_is(table, path, old):
    before = sorted(path.parent.iterdir())
    path.parent.chmod(0o555)
    try:
        for name in ("old", "test"):
            with Campaign(name) as campaign:
                assert campaign.run("log").data["log"]
                assert refused(campaign) == "read_only"
                assert sorted(path.parent.iterdir()) == before
            table(f"check {name}")
    finally:
        path.parent.chmod(0o755)


def test_a_slow_export_or_a_short_log_holds_no_writer_up(table, campaign, monkeypatch):
    from divine_intervention.storage import archive

    monkeypatch.setattr("divine_intervention.storage.disk.PATIENCE", 0.05)
    chunks = archive.export(Home().path("test"))
    next(chunks)
    assert b'"seq":1' in next(chunks)
    campaign.run("log", limit=1)
    table("grant Rannos")
    assert b'"actions":3' in b"".join(chunks)


def test_a_commit_that_a_reader_keeps_out_is_refused_whole(table, path, campaign, monkeypatch):
    monkeypatch.setattr("divine_intervention.storage.disk.PATIENCE", 0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript("BEGIN; SELECT count(*) FROM actions")
        assert refused(campaign) == "locked"
    table("grant Rannos")
    assert (points(campaign), table("recover")["actions"]) == (2, 4)


def test_a_table_follows_a_rename_and_knows_when_it_is_gone_without_waiting(table, path):
    with Table(Home(), "test") as watched:
        table("rename next")
        assert (watched.is_gone(), watched.name) == (False, "next")
        with closing(sqlite3.connect(Home().path("next"))) as other:
            other.execute("BEGIN EXCLUSIVE")
            assert not watched.is_gone()
        table("delete next")
        assert watched.is_gone()
        table("new next")
        assert watched.is_gone()
