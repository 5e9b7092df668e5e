"""Names as people type them."""

import pytest


@pytest.fixture
def party(table):
    table(*(f'add "{name}"' for name in ("Ann", "Annika", "Zoë d’Arc", "Jean-Luc Sørby")))
    return table


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ANN", "Ann"),
        ("anni", "Annika"),
        ("zoe", "Zoë d’Arc"),
        ("Zoe\u0308 d'arc", "Zoë d’Arc"),
        ("darc", "Zoë d’Arc"),
        ("jean luc", "Jean-Luc Sørby"),
        ("jeanluc", "Jean-Luc Sørby"),
        ("luc", "Jean-Luc Sørby"),
        ("sor", "Jean-Luc Sørby"),
    ],
)
def test_an_exact_match_wins_then_the_start_of_any_word(party, typed, name):
    assert party(f'grant "{typed}"')["granted"] == [name]


def test_anything_else_is_refused_with_suggestions(party):
    unsure, unknown = party.refusal("grant an"), party.refusal("grant Anika")
    assert unsure["code"] == "ambiguous_name" and "Ann or Annika" in unsure["message"]
    assert unknown["code"] == "unknown_character" and "Annika" in unknown["message"]
    assert party.refused("grant nika") == party.refused('grant "’"') == "unknown_character"


def test_a_name_is_held_once_even_in_retirement(party):
    assert party.refused('add "zoe darc"') == "name_taken"
    assert party.refused("edit Ann --name ANNIKA") == "name_taken"
    party("edit Ann --name ANN", "retire Ann")
    assert party.refused("add Ann") == "name_taken"
    assert party.refused("grant Ann") == "unknown_character"
    assert party("retire Ann --back", "grant Ann")["granted"] == ["ANN"]


@pytest.mark.parametrize(("target", "hp"), [("annika", 9), ("Annik", 4)])
def test_a_roll_knows_only_exact_names_and_takes_the_rest_for_monsters(party, target, hp):
    party("edit Annika --hp 9")
    rolled = party(f"roll Wolf d20 --kind attack --target {target} --vs 5 --dice 9")
    assert ("warnings" in rolled) is (hp == 4)
    party("damage Annika 5", "reroll Ann --dice 2")
    assert party.sheet("Annika", "hp") == hp


@pytest.mark.parametrize(
    ("typed", "god"),
    [
        ("saveknor", "Save-K'nor"),
        ("SAVE K’NOR", "Save-K'nor"),
        ("agrik", "Agrik"),
        ("sons", "Eight Demonic Sons"),
        ("tirith", "Knights of Tirith"),
        ("Lar", "Larani"),
        ("winged lion", "Mendiz"),
    ],
)
def test_gods_are_found_likewise(divine, typed, god):
    assert divine(f'pray --to "{typed}"')["prayer"]["god"] == god


def test_a_god_who_cannot_be_told_is_refused(divine):
    assert divine.refused("pray --to Sa") == "ambiguous_name"
    assert "Peoni" in divine.refusal("pray --to Peony")["message"]


@pytest.mark.parametrize(
    ("typed", "kept", "hinted"),
    [("save knor", "Save-K'nor", False), ("Peony", "Peony", True), ("Lar", "Lar", True),
     ("Odin", "Odin", False)],
)  # fmt: skip
def test_a_characters_god_is_matched_exactly_or_kept(table, typed, kept, hinted):
    added = table(f'add Ysa --god "{typed}"')
    assert (added["character"]["god"], "warnings" in added) == (kept, hinted)
