"""Nothing is spent, closed, undone or imported by surprise."""

import pytest

from tests.bot.club import labels, whispered

KILLED = "This closes Ogre’s attack, which killed Rannos and can still be rerolled."


@pytest.fixture
async def killed(club):
    await club.ogre_hits()
    await club.run("damage", who="Rannos", expression="32")


def count(host, command):
    return [each["command"] for each in host("log")["log"]].count(command)


@pytest.mark.parametrize(
    ("member", "command", "options"),
    [
        ("bob", "roll", {"expression": "d20+1"}),
        ("bob", "reroll", {"was": "7+4"}),
        ("gm", "pray", {"who": "Lars"}),
        ("gm", "area", {"damage": "3", "vs": 12, "save": "Lars=+4"}),
        ("gm", "end-encounter", {"xp": 600}),
    ],
)
async def test_closing_a_killing_blow_warns_first(club, host, killed, member, command, options):
    member, before, heard = getattr(club, member), count(host, command), len(club.heard)
    warned = await club.by(member, command, **options)
    assert KILLED in whispered(warned) and labels(warned.response) == ["Go on"]
    assert (count(host, command), len(club.heard)) == (before, heard)
    await club.restart()
    await club.press(member, warned.response, "Go on")
    assert count(host, command) == before + 1


async def test_going_on_twice_acts_once(club, host, killed):
    warned = (await club.by(club.bob, "roll", expression="d20")).response
    club.env.inject_error("POST", "/interactions/*", status=500, times=None)
    club.env.inject_error("*", "/webhooks/*", status=500, times=None)
    for _ in range(2):
        await club.press(club.bob, warned, "Go on")
    assert count(host, "roll") == 2


async def test_a_warning_that_has_changed_is_given_again(club, host, killed):
    warned = await club.by(club.bob, "roll", expression="d20")
    host("add Tam --hp 5", "roll Troll d20 --kind attack --vs 1 --target Tam --dice 9")
    host("damage Tam 40")
    again = await club.press(club.bob, warned.response, "Go on")
    assert "killed Tam" in whispered(again) and count(host, "roll") == 2


async def test_a_second_paper_reroll_is_told_of_the_first(club, host):
    host("grant Rannos")
    await club.by(club.bob, "reroll", was="7+4")
    assert "Lars has just rerolled on paper" in whispered(
        await club.by(club.ann, "reroll", was="7")
    )
    asked = await club.press(club.ann, (await club.by(club.ann, "reroll")).response, "Reroll")
    assert "Lars has just rerolled on paper" in whispered(asked)
    assert host.sheet("Rannos", "points") == 1
    await club.press(club.ann, asked.response, "Go on")
    assert host.sheet("Rannos", "points") == 0


async def test_a_second_point_is_not_spent_before_the_verdict_unawares(club, host):
    host("grant Lars", "damage Lars 20", "reroll Lars --paper --harmed Lars")
    await club.relay()
    terms = await club.press(club.bob, club.last, "Reroll")
    pressed = await club.press(club.bob, terms.response, "Reroll")
    typed = await club.by(club.bob, "reroll", roll=1)
    assert all("may be enough" in whispered(each) for each in (pressed, typed))
    assert host.sheet("Lars", "points") == 1


async def test_an_area_is_not_dealt_twice_unawares(club, host):
    await club.run("area", damage="8", vs=30, save="Lars=+1")
    assert "already entered for Lars" in whispered(await club.run("area", damage="8"))
    assert host.sheet("Lars", "hp") == 22


async def test_stabilising_with_hp_on_paper_asks_for_them(club, host):
    host("add Tam", "grant Tam")
    await club.run("campaign seat", member=club.ann, character="Tam")
    terms = await club.by(club.ann, "stabilize")
    assert "Tam stops dying" in whispered(terms) and "paid by Tam" in whispered(terms)
    await club.ann.submit_modal(await club.press(club.ann, terms.response, "Stab"), {"at": "-7"})
    assert host.sheet("Tam", "hp", "state", "points") == (-7, "stable", 1)
    assert "already stable" in whispered(await club.by(club.ann, "stabilize", at=-7))
    assert host.sheet("Tam", "points") == 1


async def test_ten_saves_make_ten_buttons_and_the_roller_pays_first(club, host):
    party = [f"Hand{letter}" for letter in "ABCDEFGHIJ"]
    host(*(f"add {name}" for name in party))
    host("area 8 --vs 15 " + " ".join(f"--save {name}=+1" for name in party))
    status = await club.run("status")
    status = [status.response, *status.followups][-1]
    assert sum(label.startswith("Reroll") for label in labels(status)) == 10
    payers = await club.press(club.gm, status, "Reroll HandG")
    assert labels(payers.response)[0].startswith("HandG: ")


async def test_undo_says_what_it_takes_and_takes_nothing_else(club, host):
    await club.run("grant", who="Lars", reason="The temple")
    asked = await club.run("undo")
    assert "The temple" in whispered(asked) and host.sheet("Lars", "points") == 2
    host("grant Rannos")
    assert "Nothing was undone" in whispered(await club.press(club.gm, asked.response, "Undo"))
    await club.confirmed("undo")
    assert host.sheet("Rannos", "points") == 0 and host.sheet("Lars", "points") == 2


async def test_an_import_shows_old_beside_new_before_it_is_stored(club, host):
    party = ("party.csv", b"name,level\nLars,6\nTam,3\nLoot,1\n")
    preview = await club.run("import", files=party, skip="Loot")
    assert "Lars: Level 5 → 6" in whispered(preview) and host.sheet("Lars", "level") == 5
    await club.restart()
    await club.press(club.gm, preview.response, "Import")
    assert [each["level"] for each in host("status")["characters"]] == [1, 6, 3]
    await club.run("import", files=("party.csv", b"name\nWat\n"), **{"dry-run": False})
    assert "Wat joins" in club.last.content


async def test_signs_and_halves_arrive_as_typed(club, host):
    await club.run("edit", who="Lars", xp="300")
    await club.run("edit", who="Lars", xp="+300")
    assert "use heal" in whispered(await club.run("edit", who="Lars", hp="+5"))
    await club.run("damage", who="Lars", expression="10")
    await club.run("amend", who="Lars", amount="half")
    assert host.sheet("Lars", "xp", "hp") == (600, 25)


async def test_stabilising_on_paper_asks_for_no_hp_where_the_dying_all_have_none(club, host):
    host("set game 5e", "add Tam", "grant Tam")
    await club.run("campaign seat", member=club.ann, character="Tam")
    terms = await club.by(club.ann, "stabilize")
    await club.press(club.ann, terms.response, "Stab")
    assert host.sheet("Tam", "hp", "state", "points") == (0, "stable", 1)
