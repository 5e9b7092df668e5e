"""What a GM reads."""

import re

import pytest

from divine_intervention.table.text.line import percent


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_a_reroll_shows_both_faces_and_what_changed(table):
    table("add Rannos --hp 20", "add Lars --god Peoni", "edit Rannos --points 0")
    table("roll Ogre d20+8 --kind attack --vs 18 --target Rannos --dice 15")
    assert "Lars could still spend a point: divine reroll Lars" in table.text("damage Rannos 32")
    said = "\n".join(squeezed(table.text("reroll Lars --dice 3")))
    assert said.startswith("Lars calls on Peoni, and she answers.")
    assert "Ogre’s attack on Rannos 15 → 3, total 11, a miss" in said
    assert re.search(r"Rannos dead.* → 20/20 hp", said)
    assert "0 points left and earns no XP" in said


def test_a_prayer_shows_each_modifier_both_dice_and_what_they_needed(divine):
    said = squeezed(divine.text("pray --to Ilvir --piety 2 --worth unworthy --relic --dice 17,8"))
    assert said[1:4] == [
        "Modifiers unworthy −2, piety +2, relic +2",
        "The call 17 + 2 = 19, needing 19: heard",
        "Conditions 8, where 1–10 brings a condition",
    ]


def test_status_is_one_glance(table):
    table("add Rannos --hp 20 --favor 100", "add Lars", "pray Lars --to Siem --dice 20,1")
    table(
        "damage Rannos 23",
        "reroll Rannos --paper --harmed nobody",
        "roll Ogre d20 --vs 9 --dice 12",
    )
    said = table.text("status")
    assert "Rannos   0 points · −3/20 hp · dying · forfeits XP · level 1 · Favor 100%" in said
    assert "Ogre’s roll: 12, a success (against 9). Lars could reroll it." in said
    assert "Lars owes Siem a service" in said
    assert not re.search("Favor|against", table.text("status --as Lars"))


def test_the_log_marks_typed_faces_and_what_was_undone(table):
    table("roll Ogre d20+d4 --dice 12", "undo")
    assert re.search(r"\(undone\) Ogre’s roll.*\n.*\n *Typed faces: 12\n", table.text("log"))


def test_bars_are_all_as_long_and_read_without_colour(divine):
    bars = re.findall("[█▓░▒]{9,}", divine.text("odds gods --piety 3"))
    bars += re.findall("[█▓░▒]{9,}", divine.text("odds pray --to Peoni --piety 3 --ceremony 3"))
    assert (len(bars), {len(bar) for bar in bars}) == (18, {20})
    assert "█" * 2 + "▓" * 2 + "░" * 12 + "▒" * 4 in divine.text("odds pray --to Ilvir --piety 2")
    assert "last moment   70.48%" in divine.text("odds dying --hp -5 --favor 50")
    assert "cannot succeed" in divine.text("odds pray --to Ilvir --worth unworthy")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1", "100%"), ("1/10", "10%"), ("1/3", "33.33%"), ("999999/1000000", ">99.99%")],
)
def test_only_a_certainty_reads_as_one(chance, shown):
    assert percent(chance) == shown


def test_the_demo_plays_the_worked_examples_and_keeps_a_sample_in_use(divine):
    said = divine.text("demo")
    assert all(
        f"{word}:" in said for word in ("Granted", "Conditional", "Unanswered", "Retribution")
    )
    assert "stable at −9" in said
    assert [debt["god"] for debt in divine("debts")["debts"]] == ["Ilvir", "Morgath", "Morgath"]
    divine("add Mira", "demo")
    assert divine.sheet("Mira", "points") == 1


def test_the_sample_plays_the_painters_five_fates_and_stops_at_a_killing_blow(divine):
    divine("demo")
    prayed = [each for each in divine("log --limit 200")["log"] if each["prayer"]]
    assert [(each["prayer"]["outcome"], each["undone"]) for each in prayed] == [
        ("granted", True),
        ("conditional", True),
        ("unanswered", True),
        ("retribution", False),
        ("conditional", False),
    ]
    status = divine("status")
    assert [(each["god"], each["due_in"]) for each in status["debts"]] == [
        ("Ilvir", 67),
        ("Morgath", 5),
        ("Morgath", None),
    ]
    assert divine.sheet("Davion", "god", "piety") == (None, {"Ilvir": 0})
    assert ([each["kind"] for each in status["prompts"]], len(status["requests"])) == (
        ["killed"],
        1,
    )
    divine("reroll Lars --dice 2")
    assert divine.sheet("Rannos", "hp") == 23
