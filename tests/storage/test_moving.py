"""Renaming and deleting, here and as Windows and macOS would have it."""

import sqlite3
import sys
import types
from contextlib import closing

import pytest

from divine_intervention import Campaign, Refusal
from divine_intervention.cli.play import play_line
from divine_intervention.cli.session import Session
from divine_intervention.storage import discord_links, disk, moving
from divine_intervention.storage.discord_links import ChannelLink
from divine_intervention.storage.home import Home


@pytest.fixture(params=["here", "windows"])
def system(request):
    if request.param == "windows":
        request.getfixturevalue("windows")


def link(name):
    mark = discord_links.marked(Home(), name)
    with discord_links.opened(Home(), writing=True) as book:
        book.save(ChannelLink(mark, name, name, 1, 2, 3))


def linked():
    with discord_links.opened(Home()) as book:
        return [each.campaign for each in book.every()]


def test_everything_follows_a_rename(system, table, campaign):
    link("test")
    table("invite Rannos")
    backups = table("backups")["backups"]
    table("rename Thrusday", "rename Thursday", "new test", "add Rannos", "use Thursday")
    campaign.run("grant", who="Rannos")
    assert table.sheet("Rannos", "points") == 2
    assert (table("backups")["backups"], linked()) == (backups, ["Thursday"])
    assert len(table("seats")["seats"]) == 1
    assert table("campaigns")["gone"] == []
    assert "now Thursday" in table.refusal("use Thrusday")["message"]
    Home().path("Thursday").unlink()
    assert table("recover")["actions"] == 4


def test_a_program_that_was_the_last_to_write_follows_too(table, campaign):
    campaign.run("grant", who="Rannos")
    table("rename other")
    campaign.run("grant", who="Rannos")
    assert table.sheet("Rannos", "points") == 3


def test_a_rename_takes_the_campaign_given_and_may_change_only_its_case(table):
    table("new other", "rename Test --campaign test", "rename TEST --from test")
    assert (Home().names(), Home().chosen()) == (["other", "TEST"], "other")
    assert table.refused("rename test") == table.refused("rename other") == "name_taken"
    assert table.refused("rename ../out") == "invalid"


def test_a_rename_sets_aside_what_a_deleted_campaign_left_under_that_name(table, path):
    table("new other", "delete test", "rename test")
    assert table("recover --name a")["actions"] == 1
    assert table('recover "test (deleted 1)" --name b')["actions"] == 3


def test_an_old_rename_does_not_lead_a_later_campaign_astray(table, path):
    table("rename first", "recover first --name test")
    with Campaign("test") as later:
        path.unlink()
        with pytest.raises(Refusal, match="moved or deleted"):
            later.run("grant", who="Rannos")


def test_the_prompt_follows_a_rename_from_anywhere(table, path, capsys):
    session = Session("test")
    play_line("rename mine", session)
    table("rename theirs", "new mine")
    play_line("grant Rannos", session)
    assert table("check theirs")["actions"] == 4


@pytest.mark.parametrize("back", ["recover TEST", "recover test --replace"])
def test_a_deleted_campaign_comes_back_whole_but_for_its_seats(system, table, campaign, back):
    link("test")
    table("invite --gm", "grant Rannos", "delete test")
    assert (Home().names(), linked()) == ([], [])
    with pytest.raises(Refusal, match="moved or deleted"):
        campaign.run("grant", who="Rannos")
    assert "divine recover" in table.refusal("status")["message"]
    assert table.refused("delete test") == "unknown_campaign"
    assert (table(back)["actions"], Home().names()) == (4, ["test"])
    assert table("seats")["seats"] == []
    assert table("grant Rannos", "delete test", "recover test")["actions"] == 5


def test_a_campaign_of_format_1_or_a_damaged_one_can_be_renamed_and_deleted(
    system, table, path, old
):
    link("test")
    path.write_bytes(b"ruined")
    for name, actions in (("old", 51), ("test", 3)):
        table(f"rename moved{actions} --from {name}", f"delete moved{actions}")
        assert table(f"recover moved{actions}")["actions"] == actions
    assert linked() == []


def test_deleting_a_file_that_took_anothers_name_keeps_both(table, path, old):
    old.replace(path)
    assert table("delete test", "recover test")["actions"] == 51
    assert table('recover "test (deleted 1)"')["actions"] == 3


@pytest.mark.parametrize("line", ["rename other", "delete test", "recover --replace"])
def test_none_is_done_under_another_programs_write(system, table, path, line, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.05)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert table.refused(line) == "locked"
    assert Home().renamed_to("test") is None
    assert table("grant Rannos", "check test")["actions"] == 4


def test_on_windows_a_rename_that_cannot_take_the_backups_is_taken_back(windows, table, path):
    with next(path.parent.glob("backups/test/*.backup")).open("rb"):
        assert table.refused("rename other") == "locked"
    assert (Home().names(), table("check")["actions"]) == (["test"], 3)


def test_on_windows_a_folder_marked_read_only_is_written_to(windows, table, path):
    path.parent.chmod(0o555)
    try:
        status, reply = table.attempt("grant Rannos")
    finally:
        path.parent.chmod(0o755)
    # Only root can write here in spite of the mark. Others must be stopped by SQLite, not by us.
    assert status == (0 if path.stat().st_uid == 0 else 1), reply


def test_on_macos_the_drives_cache_is_flushed_where_it_can_be(monkeypatch):
    calls = []

    def full(descriptor, _):
        if descriptor == 8:
            raise OSError(45, "Operation not supported")
        calls.append(("full", descriptor))

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", types.SimpleNamespace(fcntl=full, F_FULLFSYNC=51))
        patch.setattr(disk.os, "fsync", lambda descriptor: calls.append(("plain", descriptor)))
        disk.sync(7)
        disk.sync(8)
    assert calls == [("full", 7), ("plain", 8)]


def test_a_running_program_sees_no_phantom_after_a_killed_rename(table, path, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    running = Home()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(moving, "_follow", killed)
        moving.rename(Home(), "test", "next")
    assert (running.gone(), running.names(), running.chosen()) == ([], ["next"], "next")
    assert [folder.name for folder in (path.parent / "backups").iterdir()] == ["next"]
