"""“Reroll with a point”, on messages in the shapes that Avrae's source gives them."""

import pytest

from divine_intervention.storage import discord_links
from tests.bot.club import labels, whispered

SAVE = {"title": "Lars makes a Dexterity Save!", "description": "**DC 15**\n1d20 (7) + 4 = `11`"}
ATTACKS = {
    "title": "Ogre attacks with a Greatclub!",
    "fields": [
        {
            "name": "Rannos",
            "value": "**To Hit**: 2d20kh1 (~~4~~, 13) + 7 = `20`\n**Damage**: 1d8 (3) + 4 = `7`",
        },
        {"name": "Lars", "value": "**To Hit**: 1d20 (2) + 7 = `9`\n**Miss!**"},
        {"name": "AC", "value": "17"},
    ],
}


@pytest.fixture
def avrae(club):
    """Posts as another bot."""
    user = club.env.create_user("Avrae", bot=True)
    club.guild.add_member(user)

    async def post(content="", *embeds):
        club.env.backend.create_message(club.channel.id, user.id, content, embeds=list(embeds))
        await club.env.settle()
        return club.last

    return post


async def ask(club, member, message):
    return await member.context_menu(club.channel, "Reroll with a point", message)


async def test_the_roll_and_its_cost_are_shown_before_anything_is_spent(club, host, avrae):
    log = host("log")
    asked = await ask(club, club.bob, await avrae("", SAVE))
    assert whispered(asked).startswith(
        "**Lars makes a Dexterity Save**\n"
        "To reroll: the 7 in d20+4, total 11\n"
        "No harm entered here hangs on it.\n"
        "Cost: 1 point and this encounter’s XP, paid by Lars"
    )
    assert labels(asked.response) == ["Reroll it · 1 point + XP"]
    assert host("log") == log

    await club.restart()
    club.faces.append(15)
    await club.press(club.bob, asked.response, "Reroll it")
    assert "Dexterity Save" in club.last.content and "7 → 15, total 19" in club.last.content
    (roll,) = host("status")["open_rolls"]
    assert (roll["kind"], host.sheet("Lars", "points")) == ("save", 0)


async def test_a_plain_roll_is_named_for_whoever_it_mentions(club, avrae):
    text = f"{club.ann.mention}  :game_die:\n**Result**: 1d20 (3) + 2\n**Total**: 5"
    asked = await ask(club, club.bob, await avrae(text))
    assert whispered(asked).startswith("**ann**\nTo reroll: the 3 in d20+2, total 5")


async def test_one_of_several_dice_is_picked(club, host, avrae):
    asked = await ask(club, club.bob, await avrae("", ATTACKS))
    assert labels(asked.response) == [
        "The 4, total 20 · Ogre attacks with a Greatclub, Rannos, To Hit",
        "The 13, total 20 · Ogre attacks with a Greatclub, Rannos, To Hit",
        "The 2, total 9 · Ogre attacks with a Greatclub, Lars, To Hit",
    ]
    picked = await club.press(club.bob, asked.response, "The 13")
    assert "the 13 in 2d20kh1+7" in whispered(picked) and host.sheet("Lars", "points") == 1
    club.faces.append(2)
    await club.press(club.bob, picked.response, "Reroll it")
    assert "13 → 2, total 11" in club.last.content


async def test_the_gm_picks_who_pays(club, host, avrae):
    host("add Priest --npc devout --no-hidden --level 8 --dice 4")
    asked = await ask(club, club.gm, await avrae("", SAVE))
    assert labels(asked.response) == [
        "Lars: Reroll it · 1 point + XP",
        "Priest: Reroll it · 1 point",
    ]
    await club.press(club.gm, asked.response, "Priest")
    assert host.sheet("Priest", "points") == 1


async def test_one_roll_is_one_roll_however_many_press(club, host, avrae):
    host("grant Rannos", "grant Lars")
    message = await avrae("", SAVE)
    first, twin, rival = [await ask(club, each, message) for each in (club.bob, club.bob, club.ann)]
    await club.press(club.bob, first.response, "Reroll it")
    await club.press(club.bob, twin.response, "Reroll it")
    await club.press(club.ann, rival.response, "Reroll it")
    assert (host.sheet("Lars", "points"), host.sheet("Rannos", "points")) == (1, 1)

    barred = await ask(club, club.ann, message)
    assert "nobody else may counter" in whispered(barred) and labels(barred.response) == []
    assert "GM: Let allies help one another" in labels((await ask(club, club.gm, message)).response)
    again = await ask(club, club.bob, message)
    assert "It now stands at: 14" in whispered(again)
    club.faces.append(18)
    await club.press(club.bob, again.response, "Reroll")
    assert "10 → 18, total 22" in club.last.content

    host("grant Lars", "roll Goblin d20")
    assert labels((await ask(club, club.bob, message)).response) == []


async def test_a_character_killed_by_it_can_still_pay(club, host, avrae):
    message = await avrae("**To Hit**: 1d20 (19) + 7 = `26`")
    host("damage Lars 50")
    asked = await ask(club, club.bob, message)
    assert labels(asked.response) == ["Reroll it: it harmed Lars · 1 point + XP"]
    await club.press(club.bob, asked.response, "Reroll it")
    await club.press(club.gm, club.last, "GM: A miss")
    assert host.sheet("Lars", "state") == "well"


async def test_those_who_cannot_are_told_why(club, avrae):
    message = await avrae("", SAVE)
    broke = await ask(club, club.ann, message)
    assert "Rannos has no points left." in whispered(broke) and labels(broke.response) == []
    assert "no character at this table" in whispered(await ask(club, club.stranger, message))
    assert "no d20" in whispered(await ask(club, club.bob, await avrae("2d6 (3, 4) = `7`")))
    wrong = await avrae("1d20 (7) + 4 = `12`")
    assert "make 11, not 12" in whispered(await ask(club, club.bob, wrong))


async def test_the_bots_own_roll_is_not_entered_again(club):
    asked = await ask(club, club.bob, await club.ogre_hits())
    assert labels(asked.response)[0] == "Reroll Ogre’s attack on Rannos · 1 point + XP"


async def test_only_the_latest_buttons_are_kept(club, host, avrae, monkeypatch):
    monkeypatch.setattr(discord_links, "KEPT_ARGUMENTS", 1)
    old, new = [await ask(club, club.bob, await avrae("", SAVE)) for _ in range(2)]
    assert "out of date" in whispered(await club.press(club.bob, old.response, "Reroll it"))
    await club.press(club.bob, new.response, "Reroll it")
    assert host.sheet("Lars", "points") == 0
