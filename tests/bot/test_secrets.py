"""What the channel and the players never learn."""

import json

from tests.bot.club import buttons, labels, whispered


def in_the_open(club):
    """Without member ids and campaign tags, whose digits mean nothing."""
    shown = [
        [
            message.content,
            [(b["label"], b["custom_id"].partition("|")[2]) for b in buttons(message)],
        ]
        for message in club.heard
        if "<@" not in message.content
    ]
    return json.dumps(shown, ensure_ascii=False)


async def test_secrets_reach_only_the_gm(club):
    club.faces += [17, 19, 4, 61]
    told = [
        whispered(await club.run("edit", who="Lars", favor=83)),
        whispered(await club.run("add", who="Priest", npc="devout", hp=777, level=8, dice="4")),
        whispered(await club.run("damage", who="Priest", expression="555")),
        whispered(await club.run("roll", who="Spy", expression="2d20kh1+400", vs=666, secret=True)),
    ]
    assert labels(club.last) == ["Reroll the GM’s secret roll · 1 point + XP"]
    rerolled = await club.spend(club.bob, club.last, "Reroll")
    assert "behind the screen" in rerolled.content
    await club.run("pray", who="Lars", to="Peoni", dice="20,1")
    told.append(whispered(await club.run("debt", id=1, text="Burn the barn")))
    await club.press(club.gm, (await club.run("status")).response, "Show the channel")

    players = in_the_open(club) + json.dumps(
        await club.bob.autocomplete(club.channel, "debt", "id", "")
    )
    for command in ("status", "log", "debts"):
        players += whispered(await club.by(club.bob, command))
    assert "Lars owes Peoni a service" in players
    for secret in ("83", "777", "555", "419", "666", "Spy", "Burn the barn"):
        assert secret in "".join(told)
        assert secret not in players
    assert "Favor" not in players


async def test_the_gms_options_are_never_attached_to_a_public_reply(club):
    """Discord shows anyone the options of a command that has a public reply."""
    roll = await club.ogre_hits()
    assert roll.interaction_metadata is None
    assert (await club.by(club.bob, "roll", expression="d6")).response.message.interaction_metadata


async def test_an_npcs_points_make_no_button(club, host):
    host("edit Lars --points 0", "add Priest --npc devout --no-hidden --level 8 --dice 4")
    assert labels(await club.ogre_hits()) == []
    asked = await club.press(club.gm, (await club.run("status")).response, "Reroll")
    assert labels(asked.response) == ["Priest: Reroll it · 1 point"]


async def test_a_players_chronicle_is_private_and_has_no_secret(club, host):
    host("pray Lars --to Peoni --dice 20,1", 'debt 1 --text "Burn the barn"')
    for member, knows in ((club.gm, True), (club.bob, False)):
        result = await club.by(member, "chronicle", secrets=knows)
        assert result.ephemeral
        assert (b"Burn the barn" in await result.response.attachments[0].read()) is knows
    assert "Only the GM" in whispered(await club.by(club.bob, "export"))


async def test_a_hidden_npc_reaches_no_player_yet_the_gm_can_name_them(club):
    await club.run("add", who="Vampire", npc="devout", hp=9, level=8, god="Zorg")
    await club.run("owe", who="Vam", text="Blood")
    await club.run("roll", who="Vampire", expression="d20", kind="attack", vs=2, target="Lars")
    await club.run("damage", who="Lars", expression="50")
    await club.run("pray", who="Vam", to="Morgath", plea="Poison", dice="20,1")
    await club.confirmed("undo")
    await club.run("redo")
    told = in_the_open(club)
    for command, options in (
        ("status", {}),
        ("log", {}),
        ("reroll", {}),
        ("reroll", {"harmed": "Vampyre", "paper": True}),
        ("stabilize", {"patient": "Vam"}),
        ("plead", {"who": "Vampyre", "plea": "Help"}),
        ("standing", {"who": "Vampyre"}),
        ("odds pray", {"to": "Ilvir", "against": "Vam"}),
    ):
        result = await club.by(club.bob, command, **options)
        told += whispered(result) + str(labels(result.response))
    for asked in (("roll", "target"), ("plead", "to"), ("debt", "id"), ("owe", "prayer")):
        told += json.dumps(await club.bob.autocomplete(club.channel, *asked, ""))
    assert not any(secret in told for secret in ("Vampire", "Zorg", "Blood", "Poison"))
    assert await club.gm.autocomplete(club.channel, "damage", "who", "vam")


async def test_no_secret_option_is_attached_to_a_public_reply(club, host):
    """Not even when news from elsewhere is waiting to go out with it."""
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    for command, options in (
        ("note", {"text": "The duke did it", "secret": True}),
        ("edit", {"who": "Lars", "favor": 50, "god": "Siem", "reason": "The duke"}),
        ("pray", {"who": "Lars", "plea": "The duke", "secret": True}),
        ("add", {"who": "The duke", "npc": "casual", "hidden": True}),
        ("undo", {}),
    ):
        host("grant Lars")
        result = await club.run(command, **options)
        assert result.response is None or result.response.ephemeral
        assert "bonus" in club.last.content or "point" in club.last.content
    assert "duke" not in in_the_open(club)
