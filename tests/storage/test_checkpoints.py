import sqlite3
import zlib
from contextlib import closing

import msgspec
import pytest

from divine_intervention import Campaign
from divine_intervention.rules.state import State
from divine_intervention.storage import history


@pytest.fixture(autouse=True)
def often(monkeypatch):
    monkeypatch.setattr(history, "EVERY", 3)


@pytest.fixture
def db(table, divine_home):
    table("add Rannos", *["grant Rannos"] * 20)
    with closing(sqlite3.connect(divine_home / "test.sqlite", isolation_level=None)) as db:
        yield db


def stored(db):
    return db.execute("SELECT * FROM checkpoints ORDER BY seq").fetchall()


def test_ever_fewer_are_kept_into_the_past(table, db):
    assert [row[0] for row in stored(db)] == [3, 15, 18, 21]
    checked = table("check")
    assert (checked["actions"], checked["checkpoints"], checked["rebuilt"]) == (22, 4, 0)


def test_the_present_comes_from_the_latest_checkpoint_and_what_follows_it(table, db):
    db.execute("UPDATE actions SET events = 'unreadable' WHERE seq = 5")
    assert table.sheet("Rannos", "points") == 21
    assert table.refused("check") == "damaged"


def test_undo_goes_back_across_every_checkpoint(table, db):
    for points in range(20, 0, -1):
        table("undo")
        assert table.sheet("Rannos", "points") == points
    table("undo")
    assert table.refused("undo") == "nothing_to_undo"
    table("add Lars", *["grant Lars"] * 7)
    assert [(each["name"], each["points"]) for each in table("status")["characters"]] == [
        ("Lars", 8)
    ]
    assert table("check")["rebuilt"] == 0


def test_an_undone_id_is_not_given_again_after_a_checkpoint(table, db):
    table("roll Ogre d20", "roll Ogre d20", "undo", "undo", *["grant Rannos"] * 7)
    assert table("roll Ogre d20")["roll"]["id"] == 3


@pytest.mark.parametrize(
    "spoil",
    [
        "DELETE FROM checkpoints",
        "UPDATE checkpoints SET version = 'older'",
        "UPDATE checkpoints SET state = x'c1c1'",
        "UPDATE checkpoints SET state = 'text', checksum = 'too'",
        "UPDATE checkpoints SET state = (SELECT state FROM checkpoints WHERE seq = 3)",
    ],
)
def test_a_damaged_or_outdated_checkpoint_is_rebuilt_without_fuss(table, db, spoil):
    sound = stored(db)
    db.execute(spoil)
    assert table.sheet("Rannos", "points") == 21
    assert stored(db)[-2:] == sound[-2:]


def test_check_finds_a_well_formed_checkpoint_that_disagrees_with_the_log(table, db):
    data = msgspec.msgpack.encode(State())
    forged = (data, zlib.crc32(data, 21))
    db.execute("UPDATE checkpoints SET state = ?, checksum = ? WHERE seq = 21", forged)
    assert table("check")["rebuilt"] == 1
    assert table.sheet("Rannos", "points") == 21


def test_an_open_campaign_follows_what_another_program_writes_and_undoes(table, db):
    with Campaign("test") as campaign:
        for line, points in (("grant Rannos", 22), ("undo", 21), ("undo", 20)):
            table(line)
            assert campaign.run("status").data["characters"][0]["points"] == points


def test_the_version_names_the_shape_of_the_state():
    shape = msgspec.json.encode(sorted(_fields(msgspec.inspect.type_info(State), set())))
    assert history.VERSION.endswith(f"{zlib.crc32(shape):08x}")


def _fields(kind, found):
    if isinstance(kind, msgspec.inspect.StructType):
        found.update(f"{kind.cls.__name__}.{field.name}" for field in kind.fields)
    parts = [field.type for field in getattr(kind, "fields", ())]
    parts += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    parts += [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    for part in parts:
        _fields(part, found)
    return found
