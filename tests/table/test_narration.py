"""What the table is told where the wording carries a rule."""

import pytest

from divine_intervention.table.seats import GM
from divine_intervention.table.text.narration import narrate
from tests.rules.deciding import Play


def told(play):
    return [str(line) for line in narrate(play.events, GM, state=play.state)]


@pytest.fixture
def play():
    """Cy keeps hp on paper."""
    play = Play()
    play.add("Cy")
    return play


def test_those_with_hp_on_paper_hear_each_new_amount(play):
    play.save(5, "Cy")
    play.area(27, 13)
    assert told(play) == ["27 damage, or 13 with a save.", "Cy: takes 27, on paper"]
    play.reroll(15)
    assert "Cy: that damage now comes to 13, on paper" in told(play)
    play.amend(6, "Cy")
    assert told(play) == ["Cy takes 6 damage, not 13."]


def test_a_death_on_paper_that_is_taken_back_says_what_damage_it_leaves(play):
    play.slay("Cy", otherwise=15)
    play.on_paper(19, "Cy", harmed="Cy", kind="save", was="2+4", vs=17)
    assert told(play)[:4] == [
        "Cy calls on the gods, and they answer.",
        "Cy’s save: 2 → 19, total 23, a success",
        "Cy: dead → well",
        "Cy: that damage now comes to 15, on paper",
    ]


@pytest.mark.parametrize(("rules", "lines"), [("both", 2), ("prayers", 1)])
def test_the_cost_is_mentioned_where_points_are_used_or_it_was_asked_for(rules, lines):
    play = Play(rules=rules)
    play.set("xp", False)
    assert len(told(play)) == lines
    play.set("cost", "none")
    assert told(play) == ["A point now costs nothing besides itself."]


@pytest.mark.parametrize(("cost", "forfeit"), [("xp", True), ("debt", False), ("none", False)])
def test_only_a_forfeit_is_announced_as_one(play, cost, forfeit):
    play.set("cost", cost)
    play.on_paper(9)
    assert ("earns no XP" in "".join(told(play))) == forfeit
    play.end()
    assert len(told(play)) == 1 + forfeit


def test_a_table_hears_nothing_of_what_it_does_not_use():
    play = Play("none")
    play.add("Cy", level=3, max_hp=9, god="Siem")
    assert told(play) == ["Cy joins: worships Siem."]
