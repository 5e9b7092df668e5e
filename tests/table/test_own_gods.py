"""Gods as settings list them, and changing one."""

import pytest

from divine_intervention.rules.prayers import domains

TABLE = """**The gods of the Vale**

| Deity | Alignment | Suggested Domains | Needs |
|---|---|---|---|
| Veyra, goddess of luck and roads | CG | Chaos, Good, Luck, Travel | |
| Orm (God of War) | Lawful evil | Law, Tyranny, War | 19 |
| Ulf, god of war | N | Law | |
"""


@pytest.fixture
def load(table, tmp_path):
    def load(text, options=""):
        (tmp_path / "gods.md").write_text(text, encoding="utf-8")
        return table.attempt(f'pantheon "{tmp_path / "gods.md"}" {options}')[1]

    return load


def test_a_settings_table_needs_only_domains(table, load):
    before = table("gods")
    preview = load(TABLE, "--replace --dry-run")
    assert table("gods") == before
    loaded = load(TABLE, "--replace")["loaded"]
    assert loaded == preview["loaded"]
    assert [made["domain"] for made in loaded] == ["luck", "war", "law"]
    veyra, orm, _ = (made["god"] for made in loaded)
    assert (veyra["name"], veyra["title"]) == ("Veyra", "goddess of luck and roads")
    assert (veyra["concerns"], veyra["target"]) == ("luck and roads", 16)
    assert veyra["morals"] and veyra["worthy"]
    assert (orm["target"], orm["conditions"], orm["morals"], orm["worthy"]) == (19, 12, "", [])
    assert table.refused('pray --to "god of war"') == "unknown_god"


def test_loading_again_keeps_the_morals_that_the_gm_wrote(table, load):
    load(TABLE)
    table('god Orm --morals "Obey."', 'god Veyra --morals "Dare."')
    morals = [(made["god"]["morals"], made["god"]["worthy"]) for made in load(TABLE)["loaded"]]
    assert morals[:2] == [("Dare.", []), ("Obey.", [])]


def test_a_god_with_numbers_keeps_their_lore_whatever_their_domain(table, load):
    before = table("gods Peoni")["god"]
    load("God,Needs,Conditions,Retribution,Domain\nPeoni,12,3,1,War")
    assert table("gods Peoni")["god"] == before | {"target": 12, "conditions": 3, "retribution": 1}


def test_a_god_with_no_known_domain_is_refused_by_name(load):
    message = load("Deity,Domains\nVeyra,Luck\nGorm,Cheese")["error"]["message"]
    assert "“Gorm”" in message and "protection" in message


def test_every_cleric_domain_of_the_host_games_is_known():
    every = (
        "Air Animal Arcana Artifice Chaos Charm Community Creation Darkness Death Destruction "
        "Earth Evil Fire Forge Glory Good Grave Healing Knowledge Law Liberation Life Light Luck "
        "Madness Magic Mind Nature Nobility Order Peace Plant Protection Repose Rune Scalykind "
        "Strength Sun Tempest Travel Trickery Twilight Void War Water Weather"
    )
    assert [name for name in every.split() if not domains.find(name)] == []


def test_own_morals_drop_a_domains_pleas_but_not_its_ideas(table):
    god = table('god Tharn --like war --morals "The weak serve."')["god"]
    assert (god["morals"], god["worthy"], god["forbidden"]) == ("The weak serve.", [], [])
    assert god["ideas"]["aid"]
    table("god Ulf --like war", 'god Imp --like Tharn --serves Ulf --morals "Bite."')
    assert table("gods Imp")["god"]["worthy"] == []


def test_opposition_is_set_from_either_side(table):
    assert table('god Peoni --opposes "Siem, Agrik"')["god"]["opponents"] == ["Agrik", "Siem"]
    assert "Peoni" not in table("gods Morgath")["god"]["opponents"]
    table("god Siem --opposes none")
    assert "Siem" not in table("gods Peoni")["god"]["opponents"]
    assert table.refused("god Siem --opposes Siem") == "invalid"


def test_all_that_is_a_gods_follows_a_new_name(table):
    table("add Ann --god Larani", "piety Ann Larani 2", "artifact Shard --god Larani --bearer Ann")
    table("pray Ann --dice 19,1", "pray Ann --to Siem --dice 2,20")
    before = table("status"), table("gods"), table("standing Ann")
    table("god Larani --name Laranis")
    after = table("status"), table("gods"), table("standing Ann")
    assert after[0]["characters"][0]["god"] == after[0]["debts"][0]["god"] == "Laranis"
    assert str(after[2]) == str(before[2]).replace("Larani", "Laranis")
    assert table("gods Mendiz")["god"]["master"] == "Laranis"
    assert table("owe Ann --prayer 1 --text Alms")["debt"]["god"] == "Laranis"
    assert table.refused("god Laranis --name peoni") == "name_taken"
    assert table.refused("god Nemo --name Nobbs") == "unknown_god"
    table("undo", "undo")
    assert (table("gods"), table("standing Ann")) == before[1:]
