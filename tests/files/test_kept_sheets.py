"""Sheets as GMs keep them: each kind of trap, and the honest sheet that looks like it."""

import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from divine_intervention.files.party import read_party
from divine_intervention.files.upload import Upload
from divine_intervention.rules.refusals import Refusal
from divine_intervention.rules.sheets import Sheet

SHEETS = Path(__file__).parent / "sheets"
ORLA, TOBIN = Sheet("Orla", level=4, max_hp=31), Sheet("Tobin", level=3, max_hp=27)
PARTY = "Name,Class,Level,HP\nOrla,Cleric,4,31\nTobin,Rogue,3,27\n"
MARKDOWN = "| Name | Level | HP |\n|---|---|---|\n| Orla | 4 | 31 |\n| Tobin | 3 | 27 |\n"


def read(data, game="pf1", name="party.csv"):
    data = data.encode() if isinstance(data, str) else data
    return read_party(Upload(name, io.BytesIO(data)), game)


def said(party):
    return "\n".join(party.notes + party.warnings)


def who(data):
    return [sheet.name for sheet in read(data).sheets]


def refusal(data, **more):
    with pytest.raises(Refusal) as caught:
        read(data, **more)
    assert caught.value.code == "bad_file"
    return caught.value.message


def workbook(**sheets):
    book, data = Workbook(write_only=True), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(c) if c.isdecimal() else c or None for c in line.split(",")])
    book.save(data)
    return data.getvalue()


FOURTH = Sheet("Tobin", level=4, max_hp=27)
SAMPLES = {
    "apl-row.csv": ([ORLA, FOURTH], "“Average Party Level”"),
    "carrying-max.csv": ([ORLA], "“Max” does not seem to be hit points"),
    "characters-across.csv": ([ORLA, FOURTH], "ignored Class"),
    "class-and-level.csv": ([ORLA, FOURTH], "is read as level 4"),
    "deity-and-religion.csv": ([Sheet("Orla", level=4, max_hp=31, god="Peoni")], "Religion"),
    "gm-row.md": ([Sheet("Orla", level=4)], "“Dungeon Master”"),
    "hit-point-maximum.csv": ([Sheet("Orla", level=4, hp=20, max_hp=31)], ""),
    "hp-with-dice.csv": ([ORLA], ""),
    "loot-below.csv": ([ORLA], "“Loot”, with “Potion of healing”"),
    "member-name.csv": ([Sheet("Orla"), Sheet("Tobin")], "ignored Dex Score"),
    "multiclass.csv": ([FOURTH], "“3/1” is read as level 4"),
    "name-and-character.csv": ([ORLA], "“Name” is taken for the player’s"),
    "names-only.txt": ([Sheet("Orla"), Sheet("Tobin"), Sheet("Wren")], "gives no level"),
    "obsidian-alias.md": ([Sheet("Orla", level=4), Sheet("Tobin", level=4)], ""),
    "religion-skill.csv": ([ORLA, FOURTH], "names no god"),
    "second-table.md": ([ORLA], "“Spells known”, with “Bless”"),
    "three-failures.json": ([Sheet("Orla", 3, 0, 28, 14, successes=0, failures=3)], ""),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    sheets, note = SAMPLES[name]
    party = read((SHEETS / name).read_bytes(), "5e", name)
    assert list(party.sheets) == sheets
    assert note in said(party)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("con-modifiers.csv", "row 2, column Con: “2” looks like a modifier"),
        ("beyond.json", "is from D&D Beyond"),
        ("pathbuilder.json", "is from Pathbuilder"),
    ],
)
def test_refused_samples(name, cause):
    message = refusal((SHEETS / name).read_bytes(), name=name)
    assert cause in message and "Foundry" not in message


@pytest.mark.parametrize(
    ("document", "tool"),
    [
        ({"schema_version": 2, "name": "Orla", "attribs": [{"name": "hp"}]}, "Roll20"),
        ({"schema_version": 3, "type": "character", "character": {"attribs": []}}, "Roll20"),
        ([{"name": "Orla", "attribs": []}], "Roll20"),
        ({"name": "Orla", "baseHitPoints": 23}, "D&D Beyond"),
        ({"character": {"name": "Orla", "baseHitPoints": 23}}, "D&D Beyond"),
    ],
)
def test_another_tools_export_is_named(document, tool):
    message = refusal(json.dumps(document))
    assert tool in message and "spreadsheet" in message


LAYOUTS = {
    "across": "Name,Orla,Tobin\nLevel,4,3\nHP,31,27",
    "across, blank corner": ",Orla,Tobin\nLevel,4,3\nHP,31,27",
    "across, any corner": "Our party,,\n\nStat,Orla,Tobin\nEyes,grey,blue\nLevel,4,3\nHP,31,27",
    "across, players first": "Player,Ann,Bo\nCharacter,Orla,Tobin\nLevel,4,3\nHP,31,27",
    "across, with a total": "Name,Orla,Tobin,Average\nLevel,4,3,3.5\nHP,31,27,29",
    "across, loot below": "Name,Orla,Tobin\nLevel,4,3\nHP,31,27\n\nPets\nName,Rex,Tib\nHP,4,2",
    "across, with notes": "Name,Orla,Tobin,Notes\nLevel,4,3,by milestone\nHP,31,27,",
    "a remark between": "Name,Level,HP\nOrla,4,31\n\nJoined in May:\nTobin,3,27",
    "a header on each page": "Name,Level,HP\nOrla,4,31\nName,Level,HP\nTobin,3,27",
    "facts above": "Campaign,Red Hand\nLevel,4\n\nName,Level,HP\nOrla,4,31\nTobin,3,27",
    "double spaced": "Name,Level,HP\r\r\nOrla,4,31\r\r\nTobin,3,27\r\r\n",
    "across, in Markdown": "| | Orla | Tobin |\n|-|-|-|\n| **Level** | 4 | 3 |\n| HP | 31 | 27 |",
    "across, in a workbook": workbook(A=",Name,Orla,Tobin\n,Level,4,3\n,HP,31,27"),
    "German": "Spieler;Charakter;Stufe;TP\nAnn;Orla;4;31\nBo;Tobin;3;27\n;Durchschnitt;3,5;29",
    "French": "Nom;Niveau;PV max\nOrla;4;31\nTobin;3;27\nMoyenne;3,5;29",
    "Spanish": "Nombre;Nivel;PG\nOrla;4;31\nTobin;3;27",
    "TP beside HP": "Name,Level,HP,TP\nOrla,4,31,2\nTobin,3,27,1",
    "only players": "Player,Level,HP\nOrla,4,31\nTobin,3,27",
    "PC ticks": "Name,PC,Level,HP\nOrla,x,4,31\nTobin,x,3,27",
    "Character describes": "Player,Name,Character,Lvl,HP\nA,Orla,stern,4,31\nB,Tobin,sly,3,27",
    "level in the class": "Name,Class,HP\nOrla,Marshal 4,31\nTobin,Rogue 2 / Bard 1,27",
    "level twice": "Name,Class & Level,Level,HP\nOrla,Cleric 4,4,31\nTobin,Rogue 3,3,27",
    "groups": "Name,Level,HP\nFront rank\nOrla,4,31\n\nBack rank\nName,Level,HP\nTobin,3,27",
    "a gap": "Name,Level,HP\nOrla,4,31\n\nTobin,3,27",
    "retired between": "Name,Level,HP\nOrla,4,31\nRetired\nWren,2,9\nActive\nTobin,3,27",
    "loot beside": "Name,HP,Lvl,,Item,Level\nOrla,31,4,,Wand,1\nTobin,27,3,,Rope,\n,,,,Gem,2",
    "spells first": f"## Spells\n\n| Name | Level |\n|-|-|\n| Bless | 1 |\n\n## Us\n\n{MARKDOWN}",
    "front matter": f"---\ntags: party\nlevel: 4\n---\n# Party\n\n{MARKDOWN}\nSee [[Loot|this]].",
    "a callout": "> [!info] Party\n" + "".join(f"> {row}\n" for row in MARKDOWN.splitlines()),
    "DokuWiki": "^ Name ^ Level ^ HP ^\n| [[pc:orla|Orla]] | 4 | 31 |\n| Tobin | 3 | 27 |",
    "MediaWiki": '{| class="wikitable"\n|+ Party\n|-\n! scope="col" | Name\n! Level\n! HP\n|-\n'
    "| [[Orla Venn|Orla]]\n| 4\n| style=\"color:red\" | 31\n|-\n| '''Tobin''' || 3 || 27\n|}\n"
    "== Other ==\n{|\n! Who\n! Where\n|-\n| Duke || Tashal\n|}",
    "lined up": "Name    Class    Level   HP\nOrla    Cleric       4   31\nTobin"
    + "                3   27",
    "monsters on a sheet": workbook(Monsters="Name,Level,HP,Con\nOgre,4,29,15", Us=PARTY),
    "a fuller sheet": workbook(Rota="Name,Day\nAnn,Monday", Us=PARTY),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_party_however_it_is_laid_out(layout):
    assert read(LAYOUTS[layout]).sheets == [ORLA, TOBIN]


def test_a_fault_across_the_top_is_named_by_its_column():
    assert "column 3, row Level: “x”" in refusal("Name,Orla,Tobin\nLevel,4,x")
    assert "“Class” is a heading" in refusal("Orla,Name\nCleric,Class\n4,Level")


@pytest.mark.parametrize(
    ("below", "passed_over"),
    [
        ("APL,,3.5,", "APL"),
        ("Total HP,,,58", "Total HP"),
        ("Party,,7,58", "Party"),
        ("Avg. level (rounded),,4,", "Avg. level"),
        ("Party gold,,250,", "Party gold"),
        ("XP to next level,,,1200", "XP to next"),
        ("Summe,,7,58", "Summe"),
        (",Total,7,58", "Total"),
        (",,7,58", "sums up"),
        ("Min,,3,27\nMax,,4,31", "sums up"),
        ("GM,,,", "GM"),
        ("Cy (DM),,,", "Cy"),
        ("Cy,Dungeon Master,-,-", "Cy"),
        ("~~Wren~~,Bard,2,9", "struck out"),
        ("Loot\nRope,,1,1", "Rope"),
        ("\nTreasure from the tomb\nGem,,1,50", "Gem"),
        ("\nItem,Holder,Qty,Value\nRope,Orla,1,1", "Rope"),
        ("\nBag of holding\nWhat,Whose,How many,\nRope,Orla,1,1", "Rope"),
        ("\nBag of holding\nRope,Orla,1,1", "Rope"),
        ("\nName,Class,Level,HP\nGoblin,Warrior,1,5", "Goblin"),
        ("Total,,7,58\nEasy,,25,\nDeadly,,500,", "Deadly"),
        ("(vacant),,,", "(vacant)"),
        ("\nNPCs\nName,Class,Level,HP\nDuke,Noble,9,50", "Duke"),
        ("\nThe Red Hand\nName,Class,Level,HP\nKoth,Sorcerer,6,30", "Koth"),
        ("\nName,CR,HP\nOgre,3,29", "Ogre"),
        ("Name,Level,School\nBless,1,Enchantment", "Bless"),
        ("\nDead characters\nWren,Bard,2,9", "Wren"),
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: workbook(A=text)], ids=["csv", "xlsx"])
def test_what_stands_under_the_party_is_reported_and_left_out(below, passed_over, saved):
    party = read(saved(PARTY + below))
    assert party.sheets == [ORLA, TOBIN]
    assert passed_over in said(party)


def test_any_later_markdown_table_is_left_out():
    party = read(f"{MARKDOWN}\n| Owed | To | For |\n|---|---|---|\n| Ale | 2 | 3 |")
    assert party.sheets == [ORLA, TOBIN]
    assert "another table, with “Ale”" in party.warnings[0]


@pytest.mark.parametrize(
    "row",
    [
        "Max,Fighter,4,31",
        "Max,,4,31",
        "Max,,2,12\nTotal,,9,70",
        "Max,Hero,,",
        "Min,Monk,3,27",
        "Total Eclipse,,4,30",
        "Mean Jean,,4,30",
        "Count,Wizard,4,30",
        "Count Orlok,,4,30",
        "Gold,Dragon disciple,4,30",
        "Loot,Rogue,4,30",
        "Faith,Cleric,4,30",
        "Dead Eye,,,",
        "\nWren,Bard,,",
        "\nWren,Bard,?,tbd",
        "Master Dungeon,,4,30",
        "Mr_Snake_Eyes,,4,30",
    ],
)
def test_a_character_may_be_called_anything(row):
    assert who(PARTY + row) == ["Orla", "Tobin", row.strip().split(",")[0]]


def test_characters_named_like_headings_do_not_turn_the_table():
    assert who("Name,Level\nMax,3\nCon,4\nFaith,2") == ["Max", "Con", "Faith"]
    assert who("Name,Max,Faith\nLevel,3,4\nHP,9,12") == ["Max", "Faith"]


def test_facts_above_the_party_do_not_turn_the_table():
    assert who("Campaign,Red Hand\nLevel,4\n\nName,Notes\nOrla,tall") == ["Orla"]


def test_rows_below_a_bare_gap_are_read_with_a_warning():
    party = read(PARTY + "\nRope,Orla,1,1")
    assert party.sheets[2].name == "Rope"
    assert "not in the party: “Rope”" in party.warnings[0]


def test_a_row_with_values_and_no_name_is_still_refused():
    assert "there is no name" in refusal(PARTY + ",,4,30")


@pytest.mark.parametrize(
    "text",
    ["Name,Level,Type\nOrla,4,PC\nDuke,9,NPC", "Name,Level,NPC\nOrla,4,no\nDuke,9,Yes"],
)
def test_a_row_marked_as_an_npc_is_one(text):
    assert [sheet.npc for sheet in read(text).sheets] == [False, True]


def test_a_row_marked_as_dead_is_read_with_a_warning():
    party = read("Name,Level,Status\nOrla,4,Active\nWren,2,Dead")
    assert len(party.sheets) == 2
    assert party.warnings[0].startswith("party.csv, row 3: Wren is marked “Dead”")


@pytest.mark.parametrize(
    "text",
    [
        "Orla\nMax\nFaith",
        "# The Thursday lot\n\n- Orla\n- [[Max Venn|Max]]\n- [x] **Faith**",
        "Party:\n1. Orla\n2. Max\n3) Faith",
        "Players\nOrla\nMax\nFaith\n\nNPCs\nThe Duke",
        "Name\nOrla\nMax\nFaith",
        "[[Orla]]\n[[Max]]\n[[Faith]]",
        "Orla,,\nMax,,\nFaith,,",
        workbook(A="Orla\nMax\nFaith"),
    ],
    ids=range(8),
)
def test_a_plain_list_of_names(text):
    assert who(text) == ["Orla", "Max", "Faith"]


@pytest.mark.parametrize(
    "text",
    [
        "Orla,4,31\nTobin,3,27",
        "Orla 4 31\nTobin 3 27",
        "name: Orla\nlevel: 4",
        "We met at the inn.\nThen we left.",
        "Orla - Cleric\nTobin - Rogue",
    ],
)
def test_other_text_is_no_list_of_names(text):
    assert "header" in refusal(text)


@pytest.mark.parametrize(
    "cell",
    [
        "[[People/Orla]]",
        "[[Orla#Stats]]",
        "[[Orla Venn|Orla]]",
        "**[[Orla]]**",
        "***Orla***",
        "**_Orla_**",
        "==Orla==",
        "''Orla''",
        "[Orla](https://example.org/Orla_(cleric))",
        "[https://example.org Orla]",
        "Orla (https://example.org/Orla-1f2e)",
        "![[orla.png|40]] Orla",
        "Orla[^1]",
        "Orla&nbsp;",
        "@UUID[Actor.a1]{Orla}",
    ],
)
@pytest.mark.parametrize("table", ["| Name | Level |\n| {} | **4** |", "Name,Level\n{},4"])
def test_markup_is_no_part_of_a_name(table, cell):
    assert read(table.format(cell)).sheets == [Sheet("Orla", level=4)]


def test_html_is_markup_only_in_a_wiki():
    assert who("| Name | Level |\n| <b>Orla</b><br>Venn<ref>p. 3</ref> | 4 |") == ["Orla Venn"]
    assert who("Name,Level\n<b>Orla</b>,4") == ["<b>Orla</b>"]


@pytest.mark.parametrize(
    ("headers", "values", "expected"),
    [
        ("Level", "Cleric 4", {"level": 4}),
        ("Level", "4th-level cleric", {"level": 4}),
        ("Level", "Level 4 Cleric", {"level": 4}),
        ("Level", "4 (Rogue 3/Fighter 1)", {"level": 4}),
        ("Level", "Rog3/Ftr1", {"level": 4}),
        ("Level", "Cleric (Life) 3, Fighter 1", {"level": 4}),
        ("Level", "3 / 2 / 1", {"level": 6}),
        ("Class;Level", "Rogue/Fighter/Bard;3/2/1", {"level": 6}),
        ("Class and Level;ECL", "Half-elf Arcane Trickster 4;6", {"level": 4}),
        ("Class & Level", "Cleric", {}),
        ("Class", "Cleric", {}),
        ("HP", "4d8+8 (31 hp)", {"max_hp": 31}),
        ("HP", "hp 31 (4 HD)", {"max_hp": 31}),
        ("HP", "20/31 (3d8+1d10+8)", {"hp": 20, "max_hp": 31}),
        ("HP", "20/31 (+5 temp)", {"hp": 20, "max_hp": 31, "temp_hp": 5}),
        ("Total HP;Wounds/Current HP;Nonlethal Damage", "31;20;3", {"hp": 20, "max_hp": 31}),
        (
            "Hit Point Maximum;Current Hit Points;Temporary Hit Points;Hit Dice",
            "31;20;5;4d8",
            {"hp": 20, "max_hp": 31, "temp_hp": 5},
        ),
        ("HP;Max;Temp", "20;31;0", {"hp": 20, "max_hp": 31, "temp_hp": 0}),
        ("AC;Current;Max", "15;20;31", {"hp": 20, "max_hp": 31}),
        ("HP;Max;Load;Max", "20;31;62;150", {"hp": 20, "max_hp": 31}),
        ("HP;Ki;Current;Max", "31;;2;4", {"max_hp": 31}),
        ("Load;Max;HP", "62;150;31", {"max_hp": 31}),
        ("Max HP;Max", "31;150", {"max_hp": 31}),
        ("Carried;Max", "62;150", {}),
        ("Favor;Max", "5;100", {"favor": 5}),
        ("Max. Hit Points (HP);Con (mod)", "31;2", {"max_hp": 31}),
        ("Constitution (CON);Deity (if any)", "14;Peoni", {"con": 14, "god": "Peoni"}),
        ("Class;Level", "Fighter-Rogue;3+1", {"level": 4}),
        ("Con", "+2 (14)", {"con": 14}),
        ("Con", "14/+2", {"con": 14}),
        ("Con", "3", {"con": 3}),
        ("Str;Dex;Con", "14;12;3", {"con": 3}),
        ("Con;Con", "14;+4", {"con": 14}),
        ("Religion", "Peoni", {"god": "Peoni"}),
        ("Arcana;Religion;Stealth", "1;Ao;2", {"god": "Ao"}),
        ("Deity;Religion", "Peoni;Church of the Meek", {"god": "Peoni"}),
        ("Deity;Religion", ";Peoni", {"god": "Peoni"}),
        ("Deity", "Nobanion", {"god": "Nobanion"}),
        ("Deity", "[[Gods/Peoni]]", {"god": "Peoni"}),
    ],
)
def test_cells_and_headings_of_stat_blocks_and_printed_sheets(headers, values, expected):
    assert read(f"Name;{headers}\nLars;{values}").sheets == [Sheet("Lars", **expected)]


@pytest.mark.parametrize(
    ("headers", "values", "cause"),
    [
        ("Class;Level", "Rogue;3/1", "one level for each class"),
        ("Level", "4/20", "one level for each class"),
        ("Level", "Fighter 5//Wizard 5", "not a whole number"),
        ("Level", "CR 4", "not a whole number"),
        ("Level", "3/1/2026", "a date"),
        ("Level", "1-Mar", "a date"),
        ("Level", "03. Jan", "a date"),
        ("Level", "1 mars", "a date"),
        ("HP", "4d8+8", "not a whole number"),
        ("HP", "20 (31)", "not a whole number"),
        ("HP", "#WERT!", "formula's error"),
        ("Con", "2", "a modifier"),
        ("Con", "0", "a modifier"),
        ("Con", "3\nEve;4", "a modifier"),
        ("Str;Dex;Con", "+1;-1;3", "a modifier"),
        ("Str;Dex;Con", "14;12;14\nEve;1;0;3", "row 3, column Con"),
    ],
)
def test_what_could_be_misread_is_refused(headers, values, cause):
    assert cause in refusal(f"Name;{headers}\nLars;{values}")


def test_a_low_con_is_kept_with_a_warning():
    party = read("Name,Con\nOrla,14\nTobin,3")
    assert [sheet.con for sheet in party.sheets] == [14, 3]
    assert "Tobin has a Con of 3" in party.warnings[0]


@pytest.mark.parametrize(
    "mark", ["+5", "−1", "0", "x", "✓", "●", "P", "Yes", "TRUE", "WAHR", "Expertise", "+5 (P)"]
)
@pytest.mark.parametrize("heading", ["Religion", "Faith"])
def test_a_bonus_or_a_mark_names_no_god(heading, mark):
    party = read(f"Name,{heading}\nOrla,{mark}\nTobin,")
    assert party.sheets == [Sheet("Orla"), Sheet("Tobin")]
    assert "names no god" in said(party)


@pytest.mark.parametrize(
    "header",
    [
        "Name,Hit points,,Load,,Con,\n,Current,Max,Current,Max,Score,Mod",
        ",Hit points,,Load,,Con,\nName,Current,Max,Current,Max,Score,Mod",
    ],
)
def test_a_header_of_two_rows(header):
    party = read(f"{header}\nOrla,20,31,62,150,14,2")
    assert party.sheets == [Sheet("Orla", hp=20, max_hp=31, con=14)]


def test_a_title_over_a_subheading_does_not_cost_the_header():
    assert who(",Ours\nPlayer,Current\nOrla,20") == ["Orla"]


def test_with_no_game_only_names_and_faith_are_read():
    party = read("Name,Level,HP,Con,God,Piety\nOrla,Knight,fit,2,Larani,2", "none")
    assert party.sheets == [Sheet("Orla", god="Larani", piety=2)]
    assert said(party) == "party.csv: ignored Level, HP and Con."


def test_with_no_game_piety_points_are_left_to_the_gm():
    party = read("Name,God,Piety\nOrla,Larani,55\nTobin,Halea,2", "none")
    assert [sheet.piety for sheet in party.sheets] == [None, None]
    assert "piety in points" in party.warnings[0]
