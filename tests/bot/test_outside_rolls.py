"""“Reroll with a point”, on messages in the shapes that Avrae's source gives them."""

import pytest

from divine_intervention.bot import quoting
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
        "**Lars would reroll Lars’s Dexterity Save: 11, a failure.**\n"
        "It is a failure, and could become a success.\n"
        "It costs 1 point and this encounter’s XP."
    )
    assert labels(asked.response) == ["Reroll it · 1 point + XP"]
    assert host("log") == log

    await club.restart()
    club.faces.append(15)
    await club.press(club.bob, asked.response, "Reroll it")
    assert (
        "Dexterity Save" in club.last.content and "7 → 15, total 19, a success" in club.last.content
    )
    (roll,) = host("status")["open_rolls"]
    assert (roll["kind"], roll["vs"], host.sheet("Lars", "points")) == ("save", 15, 0)


async def test_a_plain_roll_is_named_for_whoever_it_mentions(club, avrae):
    text = f"{club.ann.mention}  :game_die:\n**Result**: 1d20 (3) + 2\n**Total**: 5"
    asked = await ask(club, club.bob, await avrae(text))
    assert whispered(asked).startswith("**Lars would reroll ann’s roll: 5.**")


async def test_one_of_several_dice_is_picked(club, host, avrae):
    asked = await ask(club, club.bob, await avrae("", ATTACKS))
    assert labels(asked.response) == [
        "Total 20 · Ogre’s attack with a Greatclub, Rannos",
        "Total 9 · Ogre’s attack with a Greatclub, Lars",
    ]
    picked = await club.press(club.bob, asked.response, "Total 20")
    assert host.sheet("Lars", "points") == 1
    club.faces.append(2)
    await club.press(club.bob, picked.response, "Reroll the 13")
    assert "13 → 2, total 11" in club.last.content


async def test_a_save_takes_the_dc_that_stands_above_its_target(club, host, avrae):
    fields = [
        {"name": "Meta", "value": "**Damage**: 2d6 (3, 4) = `7`\n**DC**: 14"},
        {"name": "Lars", "value": "**DEX Save**: 1d20 (5) + 2 = `7`; Failure!"},
    ]
    message = await avrae("", {"title": "Mage casts Burning Hands!", "fields": fields})
    club.faces.append(12)
    await club.press(club.bob, (await ask(club, club.bob, message)).response, "Reroll it")
    assert "5 → 12, total 14, a success" in club.last.content


@pytest.mark.parametrize(
    "line",
    [
        "*I attack* (1d20 (7) + 4 = `11`) with my...",
        "I am rolling (1d20 (7) + 4 = `11`)",
        "'stealth', ` 11 ` ⟵ [7] 1d20 + 4",
        "🎲 **Ann** Request: `1d20+4` Roll: `[7]` = **11** Reason: `stealth`",
    ],
)
async def test_inline_rolls_and_other_bots_lines_are_read(club, avrae, line):
    await club.press(club.bob, (await ask(club, club.bob, await avrae(line))).response, "Reroll it")
    assert "7 → 10, total 14" in club.last.content


async def test_a_forwarded_roll_is_the_same_roll_as_its_original(club, host, avrae, monkeypatch):
    host("grant Rannos")
    original, forward = await avrae("", SAVE), await avrae("Forwarded")
    plain = quoting.quoted

    def as_discord_forwards_it(data):
        """The simulation cannot forward a message."""
        data["resolved"]["messages"][data["target_id"]] |= {
            "message_reference": {"type": 1, "message_id": str(original.id)},
            "message_snapshots": [{"message": {"content": "", "embeds": [SAVE], "mentions": []}}],
        }
        return plain(data)

    with monkeypatch.context() as forwarding:
        forwarding.setattr(quoting, "quoted", as_discord_forwards_it)
        asked = await ask(club, club.bob, forward)
    await club.press(club.bob, asked.response, "Reroll it")
    assert "Lars’s Dexterity Save: 7 → 10, total 14" in club.last.content
    assert "nobody else may counter" in whispered(await ask(club, club.ann, original))


async def test_the_gm_picks_who_pays(club, host, avrae):
    host("add Priest --npc devout --no-hidden --level 8 --dice 4")
    asked = await ask(club, club.gm, await avrae("", SAVE))
    assert labels(asked.response) == [
        "Lars · 1 point + XP",
        "Priest · 1 point",
    ]
    await club.spend(club.gm, asked.response, "Priest")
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
    for_rannos = await club.press(club.gm, (await ask(club, club.gm, message)).response, "Rannos")
    assert labels(for_rannos.response) == ["GM: Let allies help one another"]
    again = await ask(club, club.bob, message)
    assert "Dexterity Save: 14" in whispered(again)
    club.faces.append(18)
    await club.press(club.bob, again.response, "Reroll")
    assert "10 → 18, total 22" in club.last.content

    host("grant Lars", "roll Goblin d20")
    assert labels((await ask(club, club.bob, message)).response) == []


async def test_a_character_killed_by_it_can_still_pay(club, host, avrae):
    message = await avrae("**To Hit**: 1d20 (19) + 7 = `26`")
    host("damage Lars 50")
    asked = await ask(club, club.bob, message)
    assert labels(asked.response) == ["It harmed Lars"]
    await club.spend(club.bob, asked.response, "It harmed")
    await club.judge(club.last, "a miss")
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
    monkeypatch.setattr(discord_links, "KEPT_PRESSES", 1)
    old, new = [await ask(club, club.bob, await avrae("", SAVE)) for _ in range(2)]
    assert "too old" in whispered(await club.press(club.bob, old.response, "Reroll it"))
    await club.press(club.bob, new.response, "Reroll it")
    assert host.sheet("Lars", "points") == 0
