"""`recover` gives back every acknowledged action."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from divine_intervention import Campaign
from divine_intervention.storage import discord_links
from divine_intervention.storage.home import Home
from divine_intervention.table.open_table import Table

MISHAPS = {
    "garbage": lambda path, older: path.write_bytes(b"ruined" * 999),
    "deleted": lambda path, older: path.unlink(),
    "emptied": lambda path, older: path.write_bytes(b""),
    "cut": lambda path, older: path.write_bytes(path.read_bytes()[:9000]),
    "older copy": lambda path, older: path.write_bytes(older),
}


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def record_of(path):
    return path.parent / "backups" / path.stem / "actions.record"


def spoil_line(path, number):
    lines = record_of(path).read_bytes().splitlines(keepends=True)
    lines[number] = lines[number].replace(b"20", b"21", 1)
    record_of(path).write_bytes(b"".join(lines))


def opens(name, token):
    with Table(Home(), name) as table:
        return token in table.links([token])


@pytest.fixture(params=["new", "restored", "recovered", "demo", "format 1"])
def made(request, divine, tmp_path):
    """The file of a campaign that has come about in each way, and has had a write if it is old."""
    if request.param == "format 1":
        request.getfixturevalue("old")
        divine("grant Lars")
    elif request.param == "demo":
        divine("demo")
    else:
        divine("new first", "add Lars", f"export {tmp_path / 'first.jsonl'}")
        again = {"restored": f"restore {tmp_path / 'first.jsonl'}", "recovered": "recover"}
        if request.param in again:
            divine(f"{again[request.param]} --name second")
    return Home().path(Home().chosen())


@pytest.mark.parametrize("mishap", MISHAPS)
def test_every_action_comes_back(divine, made, mishap):
    older = made.read_bytes()
    divine("grant Lars", "roll Lars d20", "undo")
    with Campaign(made.stem) as campaign:
        campaign.run("redo")
    status, log, actions = divine("status"), divine("log")["log"], divine("check")["actions"]
    MISHAPS[mishap](made, older)
    divine.refusal("check")
    got = divine("recover")
    assert (got["actions"], got["last"], got["lost"]) == (actions, log[-1]["time"], 0)
    assert f"{actions} actions, the last on" in got["lines"][0]["text"]
    assert (divine("status"), divine("log")["log"]) == (status, log)
    assert divine("grant Lars", "check")["actions"] == actions + 1


def test_it_comes_back_though_nothing_was_written_since_it_was_made(divine, made):
    log = divine("log")
    made.unlink()
    assert divine("recover", "log") == log


@pytest.mark.parametrize("mishap", MISHAPS)
def test_it_can_take_the_broken_ones_place_with_the_seats_that_stood(table, path, mishap):
    revoked = table("invite --gm")["token"]
    older = path.read_bytes()
    kept, mark = table("invite Rannos --label phone")["token"], discord_links.marked(Home(), "test")
    table("revoke --gm", "grant Rannos")
    MISHAPS[mishap](path, older)
    broken = [path.read_bytes()] if path.exists() else []
    assert table("recover --replace")["campaign"]["name"] == "test"
    assert [each.read_bytes() for each in record_of(path).parent.glob("*.aside")] == broken
    assert (opens("test", kept), opens("test", revoked)) == (True, False)
    assert [seat["label"] for seat in table("seats")["seats"]] == ["phone"]
    assert discord_links.is_there(Home(), "test", mark)
    assert (Home().names(), table("check")["actions"]) == (["test"], 4)


def test_seats_are_not_given_back_if_a_later_change_to_them_is_lost(table, path):
    token = table("invite --gm")["token"]
    table("revoke --gm", "grant Rannos")
    lines = record_of(path).read_bytes().splitlines(keepends=True)
    record_of(path).write_bytes(b"".join(lines[:-2] + lines[-1:]))
    path.unlink()
    assert table("recover --replace")["actions"] == 4
    assert not opens("test", token)


def test_going_back_in_place_keeps_what_came_after_and_drops_later_characters_seats(table, path):
    table("add Lars")
    tokens = [table(f"invite {who}")["token"] for who in ("Rannos", "Lars")]
    mark = discord_links.marked(Home(), "test")
    with discord_links.opened(Home(), writing=True) as book:
        book.seat(mark, 71, 1)
        book.seat(mark, 72, 2)
    assert table("recover --backup 1 --replace")["actions"] == 2
    assert [opens("test", token) for token in tokens] == [True, False]
    with discord_links.opened(Home()) as book:
        assert book.seats(mark) == {71: 1}
    assert table("add Mira", "check")["actions"] == 3
    assert table('recover "test (replaced 1)"')["actions"] == 4


def test_a_request_is_not_obeyed_again_after_a_recovery(table, path, campaign):
    campaign.run("grant", who="Rannos", key="once")
    sql(path, "UPDATE actions SET time = 'noon' WHERE seq = 2")
    table("recover --replace")
    campaign.run("grant", who="Rannos", key="once")
    assert table.sheet("Rannos", "points") == 2


def test_each_action_is_taken_from_whichever_copy_has_it_whole(table, path):
    table("grant Rannos", "grant Rannos")
    spoil_line(path, 0)
    spoil_line(path, 3)
    sql(path, "UPDATE actions SET command = 'x' WHERE seq IN (1, 4)")
    assert table("recover")["actions"] == 5


def test_what_no_copy_has_is_counted_as_lost(table, path):
    table("grant Rannos", "grant Rannos")
    spoil_line(path, 4)
    path.write_bytes(b"")
    got = table("recover")
    assert (got["actions"], got["lost"]) == (3, 2)
    assert got["warnings"] == ["2 later actions could not be had."]


def test_a_torn_last_line_is_made_up_for_by_the_next_write(table, path):
    record_of(path).write_bytes(record_of(path).read_bytes()[:-20])
    table("grant Rannos")
    path.unlink()
    assert table("recover")["actions"] == 4


def test_check_writes_a_damaged_second_record_again(table, path):
    spoil_line(path, 3)
    table("grant Rannos")
    spoil_line(path, 4)
    assert "written again" in table.text("check")
    assert "written again" not in table.text("check")
    path.unlink()
    assert table("recover")["actions"] == 4


def test_a_format_1_file_gives_what_it_can_and_says_what_it_cannot(divine, old):
    assert divine("recover --name whole")["lost"] == 0
    sql(old, "UPDATE actions SET events = '[{' WHERE seq = 40")
    got = divine("recover old --name some")
    assert (got["actions"], got["lost"]) == (39, 12)
    (old.parent / "backups" / "old").mkdir()
    shutil.copy(old, old.parent / "backups" / "old" / "2026-01-01T000000.000000Z_39.backup")
    old.write_bytes(b"")
    got = divine("recover old --name backed")
    assert (got["actions"], got["lost"]) == (39, None)
    assert "any later actions" in got["warnings"][0]


@pytest.mark.parametrize("name", ["n" * 100, "神" * 80])
def test_the_default_name_fits_and_is_free(divine, name):
    divine(f"new {name}")
    assert divine(f"recover {name}")["campaign"]["name"].endswith(" recovered")
    assert divine(f"recover {name}")["campaign"]["name"].endswith(" recovered 2")


def test_the_list_says_how_each_is_and_backups_need_no_sound_file(divine, divine_home):
    for name in ("cut", "deleted", "later", "missing", "older", "well"):
        divine(f"new {name}")
        older = (divine_home / f"{name}.sqlite").read_bytes()
        divine("add Lars")
        if name in ("cut", "older"):
            MISHAPS[name.replace("older", "older copy")](divine_home / f"{name}.sqlite", older)
    sql(divine_home / "later.sqlite", "PRAGMA user_version = 99")
    (divine_home / "missing.sqlite").unlink()
    found = divine("delete deleted", "campaigns")
    assert [[each["health"] for each in found[part]] for part in ("campaigns", "gone")] == [
        ["damaged", "newer_format", "older_copy", "sound"],
        ["deleted", "missing"],
    ]
    for name in ("CUT", "Missing"):
        assert [each["actions"] for each in divine(f"backups {name}")["backups"]] == [2]


def test_a_name_too_long_for_a_file_is_told_how_much_fits(divine):
    assert "only 80 of these 90" in divine.refusal(f"new {'神' * 90}")["message"]


def test_a_missing_file_comes_back_with_its_seats(table, path):
    token = table("invite Rannos")["token"]
    path.unlink()
    assert "The links for Rannos still work" in table.text("recover")
    assert opens("test", token)


def test_the_reply_claims_no_link_that_has_ended(table, path):
    table("add Lars", "invite --gm", "invite Lars")
    told = table.text("recover --backup 1 --replace")
    assert "No player has a link" in told
    assert "ends 1 link" in told


def test_going_back_keeps_the_later_actions_of_a_file_with_no_second_record(table, path):
    record_of(path).unlink()
    assert table("recover --backup 1 --replace")["rest"] == "test (replaced 1)"
    assert table('recover "test (replaced 1)"')["actions"] == 3


@pytest.mark.parametrize(
    "line",
    ["new other", "demo", "use test", "rename other", "delete test", "recover", "link", "undo"],
)
def test_a_read_only_home_is_read_only_for_every_command(table, path, line):
    before = sorted(path.parent.rglob("*"))
    path.parent.chmod(0o555)
    try:
        assert table.refused(line) == "read_only"
    finally:
        path.parent.chmod(0o755)
    assert sorted(path.parent.rglob("*")) == before
