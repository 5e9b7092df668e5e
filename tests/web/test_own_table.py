"""The pages of a table with its own game, XP, gods and spreadsheet."""

import html
import json
import re
from pathlib import Path

import pytest

BASE = "/table/test"


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.raise_for_status().text)).split())


def regions(caller, *names):
    """Each region's HTML is followed by the next one's, or by the end of its panel."""
    page = caller.get(BASE).text
    found = (
        re.search(f'id="live-{name}".*?(?=id="live-|</section>)', page, re.S) for name in names
    )
    return " ".join(each[0] for each in found)


@pytest.mark.parametrize(
    ("setting", "unused"),
    [
        ("xp off", r"\bXP\b|forfeit"),
        ("points off", r"(?<!Hit )\bpoints?\b|Favor"),
        ("prayers off", r"Piety|piety|Ilvir \+2|Load gods"),
        ("game none", r"\bhp\b|[Ll]evel|Constitution|Hurt"),
    ],
)
def test_a_table_is_shown_nothing_that_it_does_not_use(site, gm, party, setting, unused):
    party("edit Davion --xp 300 --favor 50 --points 2", "end-encounter")
    davion = site.seat("Davion")
    dialogs = ("add", "character?who=Davion", "encounter", "xp-preview", "import", "files")

    def shown():
        drawn = [words(gm.get(f"{BASE}/dialog/{name}")) for name in dialogs]
        panels = regions(gm, "party") + regions(davion, "hero", "party")
        return [*drawn, re.sub("<[^>]+>", " ", panels)]

    if setting != "game none":
        party("reroll Davion --paper --favor-roll 1")
    assert re.search(unused, " ".join(shown()))
    party(f"set {setting}")
    assert [found for each in shown() for found in re.findall(unused, each)] == []


def test_paying_later_lists_every_encounter_with_who_was_there(gm, party):
    party("reroll Lars --paper", "end-encounter Ogre --absent Davion", *["end-encounter"] * 21)
    listed = words(gm.get(f"{BASE}/dialog/award"))
    assert (
        "22 encounters" in listed and "Ogre Rannos and Lars were there. Lars forfeits it." in listed
    )
    preview = gm.get(f"{BASE}/dialog/award-preview?encounter=1&each=300&share=Rannos=450")
    assert words(preview) == "Who gets what Rannos +450 XP Lars forfeits 300 XP"
    assert party.sheet("Rannos", "xp") == 0


def test_the_long_dead_are_offered_no_share(gm, party):
    party("slay Lars")
    assert "Own XP for Lars" in gm.get(f"{BASE}/dialog/encounter").text
    party("end-encounter")
    form = gm.get(f"{BASE}/dialog/encounter").text
    assert "Own XP for Lars" not in form and "and so absent: Lars." in form


@pytest.mark.parametrize("xp", ["on", "off"])
def test_ending_an_encounter_names_the_life_that_it_would_close(gm, party, xp):
    party(f"set xp {xp}", "damage Rannos 29", "bleed Rannos --dice 90")
    assert re.search('class="warning">[^<]*Rannos', gm.get(f"{BASE}/dialog/xp-preview").text)


def test_the_points_box_is_the_characters_own(gm, party):
    party("artifact Shield --god Peoni --bearer Lars")
    form = gm.get(f"{BASE}/dialog/character?who=Lars").text
    assert re.search('name="points"[^>]* placeholder="1"><small>Not counting 1 from', form)


def test_a_servant_is_listed_under_their_own_master(gm, party):
    party("god Imp --like trickery --serves Agrik", "god Mite --like war --serves Imp")
    rows = re.findall(r'class="rank-(\d)"><button[^>]*>([^<]+)', gm.get(f"{BASE}/dialog/gods").text)
    sons = ("1", "Eight Demonic Sons")
    assert rows[:5] == [("0", "Agrik"), sons, ("1", "Imp"), ("2", "Mite"), ("0", "Halea")]


def test_adding_a_god_who_is_there_already_warns_first(gm):
    preview = f"{BASE}/dialog/god-preview?name=ilvir&like=war"
    assert "already a god called Ilvir" in words(gm.get(f"{preview}&new=1"))
    assert "already" not in words(gm.get(preview))


def test_a_campaigns_chart_is_of_its_own_gods_and_for_its_seats(site, gm, lars, party):
    party("god Tymora --like luck", "add Vampire --npc devout --hidden --god Morgath --piety 3")
    chart = f"{BASE}/dialog/gods-chart"
    assert "Tymora 25%" in words(lars.get(chart))
    assert "Ilvir 20%" in words(gm.get(f"{chart}?for=Davion"))
    assert "Vampire" not in lars.get(f"{BASE}/dialog/odds-gods").text
    hidden, nobody = (lars.get(f"{chart}?for={who}") for who in ("Vampire", "Zombie"))
    assert hidden.status_code == nobody.status_code != 200
    assert site.caller().get(chart).status_code == 401
    assert "Tymora" not in words(site.caller().get("/gods"))


def test_the_manual_lists_the_domains_that_the_form_offers(gm):
    manual = (Path(__file__).parents[2] / "docs" / "pantheon.md").read_text("utf-8")
    form = html.unescape(gm.get(f"{BASE}/dialog/god").text)
    offered = re.findall(r'value="([a-z]+)" data-gives="(\{.*?\})"', form)
    row = "| `{}` | {target} | 1–{conditions} | 1–{retribution} | {concerns} |"
    rows = [row.format(name, **json.loads(gives)) for name, gives in offered]
    assert len(rows) >= 14 and rows == re.findall(r"^\| `[a-z]+` \| \d.*", manual, re.M)
