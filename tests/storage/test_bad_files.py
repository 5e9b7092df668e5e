"""A campaign file that cannot be used is refused by name, and left exactly as it was."""

import sqlite3
from contextlib import closing

import pytest


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def foreign_database(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def with_events(events):
    return lambda path: sql(path, f"UPDATE actions SET events = '{events}' WHERE seq = 3")


SPOILERS = {
    "text": (lambda path: path.write_text("Dear diary\n" * 500), "bad_file", "not a campaign"),
    "empty": (cut(0), "bad_file", "not a campaign"),
    "another program's": (foreign_database, "bad_file", "not a campaign"),
    "cut at a page": (cut(8192), "damaged", "damaged"),
    "cut in the last page": (cut(-100), "damaged", "cut short"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer_format", "format 99"),
    "bad tag": (with_events('[{"event": "ascended"}]'), "damaged", "action 3"),
    "garbled event": (with_events('[{"event": "joi'), "damaged", "action 3"),
    "senseless event": (
        with_events('[{"event": "point_granted", "who": {"name": "Zed", "id": 9}}]'),
        "damaged",
        "action 3",
    ),
    "missing row": (lambda path: sql(path, "DELETE FROM actions WHERE seq = 2"), "damaged", "2"),
}


@pytest.mark.parametrize("line", ["status", "grant Rannos", "check", "use test"])
@pytest.mark.parametrize("how", SPOILERS)
def test_an_unusable_file_is_refused_and_untouched(table, path, how, line):
    spoil, code, words = SPOILERS[how]
    spoil(path)
    before = path.read_bytes()
    refusal = table.refusal(line)
    assert refusal["code"] == code
    assert words in refusal["message"]
    assert path.read_bytes() == before


def test_a_missing_campaign_is_not_made_by_asking_for_it(table, path):
    path.unlink()
    assert table.refused("status") == "unknown_campaign"
    assert not path.exists()
    assert table("pray --to Ilvir --dice 20,20")["prayer"]["outcome"] == "granted"


def test_with_no_campaign_the_message_says_how_to_make_one(divine):
    assert "divine new" in divine.refusal("status")["message"]


def test_a_read_only_campaign_can_be_read_and_works_again_once_writable(table, path, tmp_path):
    path.chmod(0o444)
    assert table.refused("grant Rannos") == "read_only"
    assert table.sheet("Rannos", "hp", "points") == (15, 1)
    assert table(f"export {tmp_path / 'out.jsonl'}")["actions"] == 3
    assert [each.name for each in path.parent.glob("test.*")] == ["test.sqlite"]
    path.chmod(0o644)
    assert table("grant Rannos")["granted"] == ["Rannos"]


@pytest.mark.parametrize(
    "name", ["../out", "a/b", "a\\b", "/etc/x", "..", ".hidden", "C:x", "NUL", "con.txt", "~"]
)
def test_a_name_that_is_a_path_is_refused(divine, divine_home, name):
    for line in (f'new "{name}"', f'use "{name}"', f'status --campaign "{name}"'):
        assert divine.refused(line) == "invalid"
    assert not list(divine_home.iterdir())


def test_a_name_is_taken_whatever_its_case(divine):
    divine('new "Hârn Nights" --game 5e')
    assert divine.refused('new "hârn nights"') == "name_taken"
    assert divine('use "HÂRN NIGHTS"')["campaign"] == {"name": "Hârn Nights", "game": "5e"}


def test_a_lock_held_too_long_is_explained_and_loses_nothing(table, path, monkeypatch):
    monkeypatch.setattr("divine_intervention.storage.disk.PATIENCE", 0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert table.refused("grant Rannos") == "locked"
        assert table.sheet("Rannos", "points") == 1
    table("grant Rannos")
    assert table.sheet("Rannos", "points") == 2


def test_a_full_disk_is_explained_and_loses_nothing(table, path):
    from divine_intervention import Campaign, Refusal

    with Campaign("test") as campaign:
        # SQLite reports a page limit just as it does a full disk.
        campaign.run("status")
        database = campaign._table.store.db
        database.execute("PRAGMA max_page_count = 1")
        granted = 0
        with pytest.raises(Refusal) as refused:
            for granted in range(20):  # noqa: B007
                campaign.run("grant", who="Rannos", reason="long " * 700)
        assert refused.value.code == "disk_full"
        assert campaign.run("status").data["characters"][0]["points"] == 1 + granted
        database.execute("PRAGMA max_page_count = 100000")
        campaign.run("grant", who="Rannos")
    assert table.sheet("Rannos", "points") == 2 + granted
    assert table("check")["rebuilt"] == 0
