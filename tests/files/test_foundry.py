import io
import json

import pytest

from divine_intervention.files.party import read_party
from divine_intervention.files.upload import Upload
from divine_intervention.rules.refusals import Refusal
from divine_intervention.rules.sheets import Sheet


def actor(system, *items, hp=None, con=14, version="4.0.0", details=None, **more):
    return {
        "name": "Lars",
        "type": "character",
        "_stats": {"systemId": system, "systemVersion": version},
        "system": {
            "abilities": {"con": con if isinstance(con, dict) else {"value": con}},
            "attributes": {"hp": hp or {}},
            "details": details or {},
        },
        "items": list(items),
    } | more


def item(kind, name="Thing", effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def fighter(*gains, name="Fighter", die="d10"):
    advancement = [{"type": "HitPoints", "value": {str(n): g for n, g in enumerate(gains, 1)}}]
    return item("class", name, levels=len(gains), hitDice=die, advancement=advancement)


def effect(key, value, mode=2, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}]
    return {"name": key, "transfer": True, "changes": changes} | more


def read(document, game="5e"):
    text = document if isinstance(document, str) else json.dumps(document)
    return read_party(Upload("lars.json", io.BytesIO(text.encode())), game)


def sheet(document, game="5e"):
    (only,) = read(document, game).sheets
    return only


def refusal(document, code="bad_file"):
    with pytest.raises(Refusal) as caught:
        read(document)
    assert caught.value.code == code
    return caught.value.message


def test_d35e_stores_its_totals():
    details = {"level": {"value": 3}, "deity": " Pelor "}
    lars = actor("D35E", "anItemId", hp={"value": -2, "max": 25}, details=details)
    lars["system"]["abilities"]["con"]["total"] = 16
    party = read(lars, "3.5")
    assert party.sheets == [Sheet("Lars", level=3, hp=-2, max_hp=25, con=16, god="Pelor")]
    assert party.notes == party.warnings == []
    assert read(lars, "5e").warnings == ["Lars is from 3.5, and this campaign plays 5e."]


@pytest.mark.parametrize(("system", "game"), [("D35E", "3.5"), ("pf1", "pf1"), ("dnd5e", "5e")])
@pytest.mark.parametrize("hp", [{"value": 0, "max": 0}, {"value": 0, "max": None}])
def test_an_unfinished_sheet_is_not_a_dying_character(system, game, hp):
    party = read(actor(system, hp=hp, details={"level": {"value": 0}}), game)
    assert party.sheets == [Sheet("Lars", con=14)]
    assert "unfinished" in party.warnings[0]


def test_pf1_counts_only_class_levels():
    classes = [
        item("class", level=3, levels=1, classType="base"),
        item("class", level=2, subType="prestige"),
        item("class", levels=4),
        item("class"),
        item("class", level=7, subType="mythic"),
        item("class", level=9, classType="racial"),
    ]
    assert sheet(actor("pf1", *classes)).level == 10


@pytest.mark.parametrize(
    ("stored", "hp", "max_hp"),
    [
        ({"offset": -4}, None, None),
        ({"value": 7, "offset": -4}, 7, 11),
        ({"value": 0, "offset": -4}, 0, 4),
        ({"value": 99, "max": 11, "offset": -4}, 7, 11),
        ({"value": 7, "max": 11}, 7, 11),
        ({"value": 7}, 7, None),
    ],
)
def test_pf1_hit_points(stored, hp, max_hp):
    lars = sheet(actor("pf1", item("class", level=2), hp=stored))
    assert (lars.level, lars.hp, lars.max_hp) == (2, hp, max_hp)


def test_pf1_says_what_it_could_not_count():
    elf = item("race", "Elf", changes=[{"target": "con", "formula": "-2"}])
    notes = " ".join(read(actor("pf1", elf, hp={"offset": -4})).notes)
    assert "4 hp below" in notes
    assert "Con 14 is the base score, before “Elf”" in notes


def test_dnd5e_before_foundry_10():
    data = actor("", hp={"value": 33, "max": "47"}, details={"level": {"value": 5}})["system"]
    old = {"name": "Lars", "type": "character", "flags": {"exportSource": {"system": "dnd5e"}}}
    old |= {"data": data, "items": [{"type": "class", "data": {"levels": "6"}}]}
    assert sheet(old) == Sheet("Lars", level=6, hp=33, max_hp=47, con=14)


def test_dnd5e_multiclass_in_both_layouts():
    advancement = {"abc": {"type": "HitPoints", "value": {"1": "avg", "2": 1}}}
    wizard = item("class", "Wizard", levels=2, hd={"denomination": "d6"}, advancement=advancement)
    hp = {"value": 0, "max": None, "bonuses": {"level": "+1", "overall": "@classes.wizard.levels"}}
    lars = actor("dnd5e", fighter("max", "avg", 3), wizard, hp=hp, details={"faith": "Tyr"})
    max_hp = (10 + 6 + 3) + (4 + 1) + 5 * 2 + 5 + 2
    assert sheet(lars) == Sheet("Lars", level=5, hp=0, max_hp=max_hp, con=14, god="Tyr")


def test_dnd5e_gives_at_least_one_hp_a_level():
    assert sheet(actor("dnd5e", fighter("max", 1), con=5)).max_hp == 7 + 1


TOUGH = effect("attributes.hp.bonuses.level", "2")
HEALTH = effect("abilities.con.value", "19", mode=4)
NAMED = {"changes": [{"key": "system.attributes.hp.bonuses.level", "type": "add", "value": 2}]}


@pytest.mark.parametrize(
    ("effects", "state", "max_hp"),
    [
        ([], {}, 20),
        ([TOUGH], {}, 24),
        ([{"system": NAMED}], {}, 24),
        ([TOUGH | {"disabled": True}], {}, 20),
        ([TOUGH | {"transfer": False}], {}, 20),
        ([TOUGH, HEALTH], {"equipped": True, "attunement": "required", "attuned": True}, 28),
        ([HEALTH], {"equipped": True, "attunement": 2}, 24),
        ([HEALTH], {"equipped": True, "attunement": "required"}, 20),
        ([HEALTH], {"equipped": False}, 20),
        ([effect("abilities.con.value", "16", mode=3), effect("abilities.con.value", "4")], {}, 22),
        ([effect("attributes.hp.bonuses.overall", "floor(@details.level * 1.75)")], {}, 23),
        ([effect("attributes.hp.bonuses.overall", "@abilities.con.mod")], {}, 22),
        ([effect("attributes.hp.tempmax", "5")], {}, 20),
        ([effect("attributes.hp.bonuses.overall", "1d4")], {}, None),
        ([effect("attributes.hp.bonuses.overall", "9**9**9")], {}, None),
        ([effect("attributes.hp.bonuses.overall", "1", mode=0)], {}, None),
        ([effect("abilities.con.value", "@abilities.con.mod")], {}, None),
    ],
)
def test_dnd5e_effects(effects, state, max_hp):
    party = read(actor("dnd5e", fighter("max", "avg"), item("feat", effects=effects, **state)))
    assert party.sheets[0].max_hp == max_hp
    assert any("cannot be worked out" in note for note in party.notes) == (max_hp is None)


@pytest.mark.parametrize("version", ["2.4.1", "3.0.0"])
def test_dnd5e_counts_a_copied_effect_once(version):
    items = fighter("max", "avg"), item("feat", "Tough", [TOUGH])
    copy = TOUGH | {"origin": "Actor.a.Item.Tough"}
    assert sheet(actor("dnd5e", *items, version=version, effects=[copy])).max_hp == 24


def test_dnd5e_override_wins_and_a_temporary_maximum_is_left_out():
    party = read(actor("dnd5e", fighter("max"), hp={"value": 35, "max": 30, "tempmax": 5}))
    assert (party.sheets[0].hp, party.sheets[0].max_hp) == (30, 30)
    assert any("35 hp is above the maximum" in note for note in party.notes)


def test_dnd5e_does_not_guess_an_unrolled_level():
    lars = sheet(actor("dnd5e", fighter("max", None), hp={"value": 12}))
    assert (lars.level, lars.hp, lars.max_hp) == (2, 12, None)


def test_a_monster_has_no_level_and_is_not_unfinished():
    party = read(actor("dnd5e", hp={"value": 59, "max": 59}, type="npc"))
    assert (party.sheets, party.warnings) == (
        [Sheet("Lars", hp=59, max_hp=59, con=14, npc=True)],
        [],
    )


@pytest.mark.parametrize("name", ["Peoni", "Ritual (Peoni)", "Ritual: Peoni", "Peoni Ritual"])
def test_hm3_has_a_god_and_leaves_piety_to_the_gm(name):
    skills = item("skill", name, type="Ritual", ritual={"piety": 55}), item("skill", type="Craft")
    party = read(actor("hm3", *skills))
    assert party.sheets == [Sheet("Lars", god="Peoni")]
    assert any("55 piety points with Peoni" in note for note in party.notes)


def test_hm3_does_not_choose_between_gods():
    party = read(actor("hm3", *(item("skill", god, type="Ritual") for god in ("Peoni", "Siem"))))
    assert party.sheets == [Sheet("Lars")]
    assert "Peoni and Siem" in party.notes[-1]


def test_an_unlabelled_file_goes_by_its_own_fields_and_then_by_the_campaign():
    lars = actor(None, item("class", levels=6, level=4), details={"level": {"value": 5}})
    assert [sheet(lars, game).level for game in ("3.5", "pf1", "5e")] == [5, 4, 6]
    lars["system"]["attributes"]["death"] = {"success": 0}
    assert sheet(lars, "3.5").level == 6


def test_a_list_of_actors():
    both = [actor("dnd5e"), actor("dnd5e", name="Eve")]
    assert [each.name for each in read(both).sheets] == ["Lars", "Eve"]
    assert "twice" in refusal([*both, actor("dnd5e", name="LARS")])


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (actor("pf2e"), "“pf2e”"),
        (actor(None, _stats={"exportSource": {"systemId": "swade"}}), "“swade”"),
        (actor(None, flags={"sw5e": {}}), "“sw5e”"),
        (actor(None) | {"system": {}}, "does not name its game system"),
        (actor("dnd5e", type="vehicle"), "“vehicle”, not a character"),
        (item("weapon"), "“weapon”, not a character"),
        ({"name": "Cave", "walls": []}, "“scene”"),
        ({"name": "left-pad"}, "not a Foundry VTT actor"),
        (actor("dnd5e", name=" "), "name: there is no name"),
        (actor("dnd5e", con="high"), "system.abilities.con.value: “high”"),
        (actor("dnd5e", con=True), "not a whole number"),
        (actor("pf1", item("class", level=101)), "level: 101 is out of range"),
        ('{"name": "Lars",\n "type"', "line 2, column 8"),
        ('{"name": "Lars", "name": "Eve"}', "“name” is given twice"),
        ("[]", "no characters"),
    ],
)
def test_refusals_name_the_file_and_the_cause(document, cause):
    message = refusal(document)
    assert message.startswith("lars.json")
    assert cause in message


@pytest.mark.parametrize("depth", [70, 100_000])
def test_absurd_nesting(depth):
    assert "nested" in refusal("[" * depth + "]" * depth, "too_large")


@pytest.mark.parametrize(("system", "game"), [("D35E", "3.5"), ("pf1", "pf1"), ("dnd5e", "5e")])
@pytest.mark.parametrize("temp", [None, 0, 5])
def test_temporary_hp(system, game, temp):
    lars = sheet(actor(system, hp={"value": 7, "max": 11, "temp": temp}), game)
    assert (lars.hp, lars.temp_hp) == (7, temp)


@pytest.mark.parametrize(
    ("hp", "game", "tally"), [(0, "5e", (1, 2)), (5, "5e", (None, None)), (0, "3.5", (None, None))]
)
def test_death_saves_count_only_for_someone_who_is_down(hp, game, tally):
    lars = actor("dnd5e", fighter("max"), hp={"value": hp})
    lars["system"]["attributes"]["death"] = {"success": 1, "failure": 2}
    assert (sheet(lars, game).successes, sheet(lars, game).failures) == tally


@pytest.mark.parametrize(
    ("system", "stored", "con", "words"),
    [
        ("pf1", {"value": 14, "drain": 4}, 10, "Con is 10, after 4 drain"),
        ("pf1", {"value": 14, "drain": -4, "total": 14}, 10, "after 4 drain"),
        ("pf1", {"value": 14, "damage": 4}, 14, "4 Con damage is left out"),
        ("pf1", {"value": 14, "damage": 14}, 14, "which is death"),
        ("pf1", {"value": 14, "drain": 14}, None, "which is death"),
        ("pf1", {"value": None}, 0, "destroyed at 0 hp"),
        ("D35E", {"value": 14, "drain": 1, "damage": 2, "total": 11}, 11, "1 drain and 2 damage"),
        ("D35E", {"value": 14, "drain": 1, "damage": 2}, 11, "Con is 11"),
        ("D35E", {"value": 14, "damage": 14, "total": 0}, None, "which is death"),
        ("D35E", {"value": 10, "total": 0}, 0, "destroyed at 0 hp"),
    ],
)
def test_con_that_is_drained_damaged_or_missing(system, stored, con, words):
    party = read(actor(system, con=stored, hp={"value": 7, "max": 11}))
    assert party.sheets[0].con == con
    assert words in " ".join(party.notes + party.warnings)


@pytest.mark.parametrize(
    "kind",
    [
        item("race", creatureType="undead"),
        item("race", creatureTypes=["construct"]),
        item("class", "Undead", subType="racial"),
    ],
)
def test_pf1_undead_do_not_keep_the_con_of_a_new_sheet(kind):
    party = read(actor("pf1", kind, con=10, hp={"value": 7, "max": 11}, type="npc"), "pf1")
    assert party.sheets[0].con == 0
    assert "no Constitution" in party.warnings[0]


def test_undead_in_fifth_edition_have_a_con():
    assert sheet(actor("dnd5e", details={"type": {"value": "undead"}}, type="npc")).con == 14


@pytest.mark.parametrize(
    "document",
    [
        actor("hm3", item("skill", "Peoni", type="Ritual")),
        actor("dnd5e", fighter("max"), con="high", details={"faith": "Peoni"}),
        actor("pf2e", item("deity", "Peoni")),
        actor(None, details={"deity": "Peoni"}),
    ],
)
def test_with_no_game_any_system_gives_a_name_and_a_god(document):
    party = read(document, "none")
    assert (party.sheets, party.notes, party.warnings) == ([Sheet("Lars", god="Peoni")], [], [])
