"""A later version's words are told from damage, and format 1 is upgraded safely."""

import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from msgspec.structs import astuple

from divine_intervention import Campaign, Refusal
from divine_intervention.storage import codec, schema
from fuzz.targets import EXPORT, sealed

# What is changed, to what, and the word that the refusal must name.
LATER = {
    "a field": ('"event":"joined",', '"event":"joined","height":6,', "height"),
    "a field within": ('"vitals":{', '"vitals":{"luck":1,', "luck"),
    "an event": ('"event":"joined"', '"event":"ascended"', "ascended"),
    "a step": ('"step":{"step":"', '"step":{"step":"petrified_', "petrified_"),
    "a literal": ('"kind":"attack"', '"kind":"initiative"', "initiative"),
    "a game": ('"game":"pf1"', '"game":"pf2"', "pf2"),
}


def rewrite(path, old, new, summed=False):
    with closing(sqlite3.connect(path)) as db, db:
        query = "SELECT * FROM actions WHERE instr(events, ?) ORDER BY seq DESC"
        seq, time, seat, command, events, *rest = db.execute(query, (old,)).fetchone()
        events = events.replace(old, new)
        db.execute("UPDATE actions SET events = ? WHERE seq = ?", (events, seq))
        if summed:
            row = codec._summed(codec.StoredAction(seq, time, seat, command, events, *rest))
            db.execute("REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(row))


def pragma(path, name):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"PRAGMA {name}").fetchone()[0]


@pytest.mark.parametrize("what", LATER)
def test_a_later_versions_file_is_newer_and_the_same_change_by_accident_is_damage(
    divine, old, what
):
    before, after, word = LATER[what]
    divine("grant Lars")
    sound = old.read_bytes()
    rewrite(old, before, after)
    assert divine.refused("check") == "damaged"
    old.write_bytes(sound)
    rewrite(old, before, after, summed=True)
    refusal = divine.refusal("check")
    assert (refusal["code"], word in refusal["message"]) == ("newer_format", True)


@pytest.mark.parametrize("what", LATER)
def test_a_later_versions_export_is_newer_only_if_its_seal_is_right(divine, tmp_path, what):
    before, after, word = LATER[what]
    text, path = EXPORT.read_text("utf-8").replace(before, after), tmp_path / "later.jsonl"
    path.write_text(text, "utf-8")
    assert divine.refused(f"restore {path}") == "bad_file"
    path.write_bytes(sealed(text.rstrip().rpartition("\n")[0].encode()))
    refusal = divine.refusal(f"restore {path}")
    assert (refusal["code"], word in refusal["message"]) == ("newer_format", True)


@pytest.mark.parametrize("what", LATER)
def test_a_new_word_in_a_row_of_format_1_is_damage_since_no_later_version_writes_one(
    divine, old, what
):
    rewrite(old, *LATER[what][:2])
    before = old.read_bytes()
    assert divine.refused("check") == divine.refused("grant Lars") == "damaged"
    assert old.read_bytes() == before


def test_a_bad_time_in_a_row_with_no_checksum_is_damage(divine, old):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE actions SET time = '2026-13-01T00:00:00' WHERE seq = 9")
    assert divine.refused("check") == "damaged"


def test_format_1_is_upgraded_by_its_first_write_and_by_nothing_less(divine, old):
    before = old.read_bytes()
    divine("status", "log", "seats", "undo --dry-run", "campaigns")
    assert old.read_bytes() == before
    divine.refusal("grant Nobody")
    assert pragma(old, "user_version") == 1
    with Campaign("old") as open_meanwhile:
        open_meanwhile.run("status")
        divine("grant Lars")
        assert open_meanwhile.run("log").data["log"][-1]["action"] == 52
    assert (pragma(old, "user_version"), pragma(old, "journal_mode")) == (3, "delete")
    assert [each.name for each in old.parent.glob("old.*")] == ["old.sqlite"]


def test_format_2_is_upgraded_by_its_first_write_and_by_nothing_less(divine, divine_home):
    path = Path(shutil.copy(EXPORT.with_name("format-2.sqlite"), divine_home))
    before = path.read_bytes()
    divine("use format-2", "status", "log", "seats", "campaigns")
    assert path.read_bytes() == before
    assert divine("note Onward", "check")["actions"] == 46
    assert pragma(path, "user_version") == 3


def test_an_upgrade_that_fails_leaves_format_1(divine, old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "_FORMAT_2", (*schema._FORMAT_2, "INSERT INTO seating VALUES (NULL)"))
        divine.refusal("grant Lars")
    assert pragma(old, "user_version") == 1
    assert divine("grant Lars", "check")["actions"] == 52


def test_format_1_is_not_upgraded_under_an_earlier_version(divine, old, monkeypatch):
    monkeypatch.setattr("divine_intervention.storage.disk.PATIENCE", 0.05)
    with closing(sqlite3.connect(old)) as earlier:
        earlier.execute("SELECT count(*) FROM actions").fetchall()
        assert divine.refused("grant Lars") == "locked"
    divine("grant Lars")


def test_a_read_only_file_of_format_1_is_read_and_not_stale(divine, old):
    old.chmod(0o444)
    with Campaign("old") as campaign:
        assert len(campaign.run("seats").data["seats"]) == 1
        assert [each.name for each in old.parent.glob("old.*")] == ["old.sqlite"]
        old.chmod(0o644)
        divine("revoke Lars")
        assert campaign.run("seats").data["seats"] == []


@pytest.mark.parametrize(
    "change",
    ["time = replace(time, '20', '21')", "seat = 1", "command = 'x'", "retracts = 2", "redoes = 2"],
)
def test_check_finds_a_change_to_any_part_of_an_action_even_an_undone_one(table, path, change):
    table("grant Rannos", "undo")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"UPDATE actions SET {change} WHERE seq = 4")
    assert table.refused("check") == "damaged"


def test_check_finds_a_players_seat_turned_into_the_gms(table, path):
    table("invite Rannos")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE seats SET character = 0")
    assert table.refused("check") == "damaged"


@pytest.mark.parametrize("format", [1, 2])
def test_no_changed_byte_raises_anything_but_a_refusal_or_passes_unseen(divine, old, format):
    if format == 2:
        with Campaign("old") as campaign:
            campaign.run("grant", who="Lars", key="once")
    sound, log = old.read_bytes(), json.dumps(divine("log --limit 99"))
    chance = random.Random(format)
    used = [place for place, byte in enumerate(sound) if byte]
    for place in chance.sample(used, 60):
        spoilt = bytearray(sound)
        spoilt[place] ^= 1 << chance.randrange(8)
        old.write_bytes(spoilt)
        for command, arguments in (("status", {}), ("seats", {}), ("export", {"file": "x"})):
            with suppress(Refusal), Campaign("old") as campaign:
                campaign.run(command, **arguments)
        if divine.attempt("check")[0] == 0 and format == 2:
            assert json.dumps(divine("log --limit 99")) == log, place
