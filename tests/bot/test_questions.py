"""Nothing is decided by a guess, and nobody is told that an undecided character lives or dies."""

import re

import pytest

from tests.bot.club import labels, whispered


async def told_of(club, name, news):
    """Every line about them in the news, and in anyone's /status."""
    texts = [whispered(await club.by(member, "status")) for member in (club.gm, club.ann, club.bob)]
    lines = "\n".join([news.content, *texts]).splitlines()
    return "\n".join(line for line in lines if name in line)


def says_a_fate(text):
    return re.search(r"\bhp\b|dead|dying|died|killed|lives", text)


async def test_a_save_that_now_succeeds_waits_for_its_amount(club, host):
    host("grant Rannos")
    await club.run("roll", who="Rannos", expression="d20", kind="save", vs=15, dice="3")
    await club.run("damage", who="Rannos", expression="64")
    club.faces.append(18)
    news = await club.spend(club.ann, club.last, "Reroll")
    told = await told_of(club, "Rannos", news)
    assert told.count("undecided") == 4 and not says_a_fate(told)

    refused = await club.run("end-encounter")
    (question,) = refused.followups
    assert "First say" in whispered(refused)
    assert labels(question) == labels(news)
    await club.press(club.gm, question, "GM: Rannos takes 32")
    assert "dead at −12/20 hp" in club.last.content and labels(club.again(news)) == []
    await club.run("end-encounter")
    assert "is over" in club.last.content


async def test_a_verdict_outlives_later_rolls_and_a_restart(club, host):
    await club.run("roll", who="Ogre", expression="d20", kind="attack", target="Rannos", dice="15")
    await club.run("damage", who="Rannos", expression="40")
    club.faces.append(2)
    news = await club.spend(club.bob, club.last, "Reroll")
    await club.by(club.bob, "roll", expression="d20")
    await club.restart()
    assert not says_a_fate(await told_of(club, "Rannos", news))
    await club.judge(club.again(news), "a miss")
    assert "Rannos: **20/20 hp**" in club.last.content


@pytest.mark.parametrize(("answer", "dead"), [("Give Mira first", False), ("Mira has died", True)])
async def test_someone_dying_on_paper_is_asked_about_at_the_end(club, host, answer, dead):
    host("add Mira", "edit Mira --favor 0", "stabilize Mira --at -9")
    (question,) = (await club.run("end-encounter")).followups
    await club.press(club.gm, question, answer)
    await club.run("end-encounter")
    assert "is over" in club.last.content
    assert (host.sheet("Mira", "state") == "dead") is dead


async def test_going_on_does_not_pay_for_an_encounter_that_has_been_ended(club, host):
    await club.ogre_hits()
    await club.run("damage", who="Rannos", expression="32")
    warned = await club.run("end-encounter", xp=600)
    host("end-encounter --xp 600")
    paid = host.sheet("Lars", "xp")
    assert "/status" in whispered(await club.press(club.gm, warned.response, "Go on"))
    assert host.sheet("Lars", "xp") == paid


@pytest.mark.parametrize(("answer", "state"), [("Rannos", "well"), ("nobody", "dead")])
async def test_a_paper_reroll_asks_whom_it_harmed(club, host, answer, state):
    await club.run("damage", who="Rannos", expression="32")
    asked = await club.run("reroll", who="Lars", was="15+8", vs=18, dice="2")
    assert labels(asked.response) == ["It harmed Rannos", "It harmed nobody"]
    assert host.sheet("Lars", "points") == 1
    await club.press(club.gm, asked.response, f"It harmed {answer}")
    assert (host.sheet("Lars", "points"), host.sheet("Rannos", "state")) == (0, state)


async def test_a_player_is_asked_too_and_two_answers_spend_one_point(club, host):
    host("grant Lars", "damage Rannos 32")
    asked = (await club.by(club.bob, "reroll", was="15+8")).response
    club.env.inject_error("POST", "/interactions/*", status=500, times=None)
    club.env.inject_error("*", "/webhooks/*", status=500, times=None)
    for answer in labels(asked):
        await club.press(club.bob, asked, answer)
    assert host.sheet("Lars", "points") == 1


async def test_a_second_blow_is_not_given_to_the_first_ones_roll(club, host):
    roll = await club.ogre_hits()
    await club.run("damage", who="Rannos", expression="4")
    asked = await club.run("damage", who="Rannos", expression="10")
    assert host.sheet("Rannos", "hp") == 16 and len(labels(asked.response)) == 2
    await club.press(club.gm, asked.response, "Something else")
    club.faces.append(2)
    await club.spend(club.bob, roll, "Reroll")
    assert host.sheet("Rannos", "hp") == 10


async def test_a_pasted_attack_misses_on_a_natural_1(club):
    await club.run("reroll", who="Lars", was="**To Hit**: 1d20 (9) + 20 = `29`", vs=12, dice="1")
    assert "total 21, a miss" in club.last.content


async def test_the_die_that_could_help_comes_first(club):
    await club.by(club.bob, "roll", expression="2d20kl1", dice="18,2")
    assert labels(club.last)[0].startswith("Reroll the 2 in")
    asked = await club.by(club.bob, "reroll", roll=1)
    assert labels(asked.response) == ["Reroll the 2", "Reroll the 18"]


async def test_an_ally_stabilises_a_friend_whose_hp_are_on_paper(club, host):
    host("set allies on", "add Mira", "add Cy")
    terms = await club.by(club.bob, "stabilize")
    assert labels(terms.response) == ["Mira… · 1 point + XP", "Cy… · 1 point + XP"]
    await club.bob.submit_modal(await club.press(club.bob, terms.response, "Cy"), {"at": "-7"})
    assert (host.sheet("Cy", "hp", "state"), host.sheet("Lars", "points")) == ((-7, "stable"), 0)
