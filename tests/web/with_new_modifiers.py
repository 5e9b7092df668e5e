"""Run by test_new_modifier.py, which imports it before any command."""

from divine_intervention.rules.prayers.modifiers import MODIFIERS, Modifier

MODIFIERS.append(Modifier("fasting", "A fast", "For days without food.", (0, 4)))
MODIFIERS.append(Modifier("shrine", "At a shrine", "They pray on holy ground.", bonus=1))


def test_the_new_rows_count(party, gm):
    prayer = party("pray Lars --fasting 3 --shrine --dice 13,20")["prayer"]
    assert (prayer["modifiers"], prayer["outcome"]) == ({"fasting": 3, "shrine": 1}, "granted")
    assert party("odds pray --to Peoni --fasting 3 --shrine")["aid"] == "2/5"
    assert party.refused("pray Lars --fasting 5") == "invalid"

    form = gm.get("/table/test/dialog/prayer").text
    assert all(part in form for part in ("A fast", 'name="fasting"', 'name="shrine"'))
    odds = gm.get("/table/test/dialog/prayer-odds?who=Lars&to=Peoni&fasting=3&shrine=true")
    assert "40%" in odds.text
    answer = gm.post("/table/test/do/pray?who=Lars&fasting=3&shrine=true&dice=13,20")
    assert "fasting +3, shrine +1" in answer.text
    assert "At a shrine" in gm.do("reference").text
