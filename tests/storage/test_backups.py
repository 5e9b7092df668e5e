from datetime import UTC, datetime, timedelta

from divine_intervention.storage import backups, layout
from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service
from divine_intervention.table.open_table import Table


def grant_at(moments):
    for moment in moments:
        with Table(Home(), "test", clock=lambda moment=moment: moment) as table:
            service.run(table, registry.find("grant"), {"who": "Rannos"})


def test_one_is_made_at_the_first_write_and_then_every_so_many_actions(table, monkeypatch):
    monkeypatch.setattr(backups, "EVERY_ACTIONS", 5)
    table("add Rannos", *["grant Rannos"] * 11)
    assert [each["actions"] for each in table("backups")["backups"]] == [12, 7, 2]


def test_a_table_that_stays_open_keeps_the_same_pace_beside_other_programs(table, monkeypatch):
    monkeypatch.setattr(backups, "EVERY_ACTIONS", 5)
    table("add Rannos")
    with Table(Home(), "test") as opened:
        for n in range(16):
            if n == 9:
                table("grant Rannos")
            else:
                service.run(opened, registry.find("grant"), {"who": "Rannos"})
    assert [each["actions"] for each in table("backups")["backups"]] == [17, 12, 7, 2]


def test_a_table_that_stays_open_replaces_backups_that_were_removed(table, divine_home):
    table("add Rannos")
    with Table(Home(), "test") as opened:
        service.run(opened, registry.find("grant"), {"who": "Rannos"})
        layout.backups_of(divine_home / "test.sqlite")[0].path.unlink()
        service.run(opened, registry.find("grant"), {"who": "Rannos"})
    assert [each["actions"] for each in table("backups")["backups"]] == [4]


def test_they_roll_but_keep_one_for_each_recent_month(table, divine_home):
    table("add Rannos")
    start = datetime(2040, 1, 15, tzinfo=UTC)
    grant_at(start + timedelta(days=31 * month) for month in range(14))
    grant_at(datetime(2041, 6, 1, hour, tzinfo=UTC) for hour in range(0, 24, 2))
    kept = [f"{each.made:%Y-%m}" for each in layout.backups_of(divine_home / "test.sqlite")]
    months = ["2041-02", "2041-01", *(f"2040-{month:02}" for month in range(12, 3, -1))]
    assert kept == ["2041-06"] * 10 + months


def test_the_last_of_each_recent_night_outlives_a_busy_one(table, divine_home):
    table("add Rannos")
    grant_at(datetime(2040, 1, day, hour, tzinfo=UTC) for day in (1, 8) for hour in range(12))
    kept = [
        (each.made.day, each.made.hour) for each in layout.backups_of(divine_home / "test.sqlite")
    ]
    assert kept[:11] == [*((8, hour) for hour in range(11, 1, -1)), (1, 11)]


def test_the_end_of_an_encounter_is_always_backed_up(table):
    table("add Rannos", "grant Rannos", "end-encounter --xp 100")
    assert table("backups")["backups"][0]["actions"] == 4


def test_a_new_campaign_neither_inherits_nor_pushes_out_a_deleted_ones_backups(table, divine_home):
    table("add Rannos")
    (divine_home / "test.sqlite").unlink()
    table("new test", "add Lars", "recover --name newer")
    assert [each["name"] for each in table("status")["characters"]] == ["Lars"]
    table('recover "test (deleted 1)" --name older')
    assert [each["name"] for each in table("status")["characters"]] == ["Rannos"]


def test_the_way_back_from_a_damaged_file(table, divine_home):
    table("add Rannos --hp 20", "damage Rannos 5")
    grant_at([datetime.now(UTC) + timedelta(hours=2)])
    good = table("status")
    (divine_home / "test.sqlite").write_bytes(b"ruined" * 1000)
    assert "divine recover" in table.refusal("status")["message"]
    assert table("recover")["campaign"]["name"] == "test recovered"
    assert table("status") == good
    assert (divine_home / "test.sqlite").read_bytes() == b"ruined" * 1000
    table("recover test --backup 2 --name earlier")
    assert table.sheet("Rannos", "hp") == 20
    assert table.refused("recover test --backup 3 --name other") == "unknown_backup"


def test_a_deleted_campaign_comes_back_under_its_own_name(table, divine_home):
    table("add Rannos")
    (divine_home / "test.sqlite").unlink()
    assert table("recover")["campaign"]["name"] == "test"
    assert len(table("backups")["backups"]) == 1
    assert table.sheet("Rannos", "points") == 1


def test_a_backup_that_fails_warns_and_keeps_the_action_and_is_made_up_for(divine, divine_home):
    (divine_home / "backups").write_text("in the way")
    (warning,) = divine("new test", "add Rannos")["warnings"]
    assert "do not repeat it" in warning
    assert "try again" not in warning
    assert "nothing was" not in warning
    (divine_home / "backups").unlink()
    assert "warnings" not in divine("grant Rannos")
    (divine_home / "test.sqlite").unlink()
    assert divine("recover")["actions"] == 3
