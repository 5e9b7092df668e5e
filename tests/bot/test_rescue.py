"""Points, spent with buttons."""

from tests.bot.club import labels, whispered

REROLL = "Reroll Ogre’s attack on Rannos · 1 point + XP"


async def test_lars_rescues_rannos_after_a_restart(club, host):
    roll = await club.ogre_hits()
    assert labels(roll) == [REROLL]
    await club.run("damage", who="Rannos", expression="32")
    assert "dead at −12/20 hp" in club.last.content
    assert labels(club.last) == [REROLL]

    await club.restart()
    club.faces.append(3)
    terms = await club.press(club.bob, roll, "Reroll")
    assert whispered(terms) == (
        "**Reroll Ogre’s attack on Rannos?**\n"
        "It stands at 23. If it becomes a miss, Rannos lives: 20/20 hp.\n"
        "Cost: 1 point and this encounter’s XP, paid by Lars"
    )
    assert host.sheet("Lars", "points") == 1
    await club.press(club.bob, terms.response, "Reroll it · 1 point + XP")

    assert club.last.content == (
        "**Lars calls on Peoni, and she answers.**\n"
        "Ogre’s attack on Rannos: 15 → 3, total 11, a miss\n"
        "Rannos: **dead → 20/20 hp**\n"
        "Lars has 0 points left and earns no XP for this encounter."
    )
    assert host.sheet("Rannos", "hp", "state") == (20, "well")
    assert not any(map(labels, club.heard))


async def test_a_double_click_pays_one_of_two_points(club, host):
    host("grant Lars")
    roll = await club.ogre_hits()
    terms = [(await club.press(club.bob, roll, "Reroll")).response for _ in range(2)]
    _, second = [await club.press(club.bob, each, "Reroll") for each in terms]

    assert "Nothing has changed" in whispered(second)
    assert host.sheet("Lars", "points") == 1
    await club.spend(club.bob, club.last, "Reroll")
    assert host.sheet("Lars", "points") == 0


async def test_those_who_may_not_are_told_why_and_spend_nothing(club, host):
    roll = await club.ogre_hits()
    log, heard = host("log"), len(club.heard)
    assert "no character at this table" in whispered(await club.press(club.stranger, roll, "Re"))
    assert whispered(await club.press(club.ann, roll, "Re")) == "Rannos has no points left."
    for_another = await club.by(club.ann, "reroll", who="Lars", roll=1)
    assert "only for your own character" in whispered(for_another)
    assert "Only the GM" in whispered(await club.by(club.bob, "grant", who="Lars"))
    assert "Only the GM" in whispered(await club.by(club.bob, "roll", expression="d20", vs=2))
    assert (host("log"), len(club.heard)) == (log, heard)
    assert labels(club.again(roll)) == [REROLL]


async def test_a_button_is_for_its_own_roll_and_goes_once_that_is_closed(club, host):
    roll = await club.ogre_hits()
    host("roll Goblin d20")
    assert "/status" in whispered(await club.press(club.bob, roll, "Reroll"))
    assert host.sheet("Lars", "points") == 1
    assert labels(club.again(roll)) == []


async def test_rolls_made_together_each_keep_their_button(club):
    first = (await club.by(club.ann, "roll", expression="d20")).response
    second = (await club.by(club.bob, "roll", expression="d20", together=True)).response
    assert labels(club.again(first)) == ["Reroll Rannos’s roll · 1 point + XP"]
    assert labels(second) == ["Reroll Lars’s roll · 1 point + XP"]


async def test_the_player_chooses_among_two_d20s(club):
    await club.by(club.bob, "roll", expression="2d20kl1", dice="18,2")
    club.faces.append(12)
    result = await club.spend(club.bob, club.last, "Reroll the 2 in")
    assert "2 → 12, total 12" in result.content


async def test_the_gm_is_asked_who_pays(club, host):
    host("add Priest --npc devout --no-hidden --level 8 --dice 4")
    asked = await club.press(club.gm, await club.ogre_hits(), "Reroll")
    assert whispered(asked).endswith("could become a miss.\n**Who calls on the gods?**")
    assert [label.split(":")[0] for label in labels(asked.response)] == ["Lars", "Priest"]
    await club.press(club.gm, asked.response, "Priest")
    assert host.sheet("Priest", "points") == 1
    assert "Priest calls on the gods" in club.last.content
    assert "point" not in club.last.content


async def test_a_dying_character_checks_and_then_stabilises(club, host):
    await club.run("damage", who="Lars", expression="39")
    fallen = club.last
    assert "only for your own" in whispered(await club.press(club.ann, fallen, "Make"))
    club.faces.append(77)
    await club.press(club.bob, fallen, "Make Lars’s dying check")
    assert "Only a point can help now" in club.last.content
    assert labels(club.last) == ["Stabilise Lars · 1 point + XP"]
    await club.spend(club.bob, club.last, "Stabilise")
    assert host.sheet("Lars", "state", "points") == ("stable", 0)
    assert not any(map(labels, club.heard))


async def test_a_die_from_another_bot_is_rerolled_on_paper(club, host):
    club.faces.append(19)
    result = await club.by(club.bob, "reroll", paper=True)
    assert "now 19 on the die" in result.response.content
    assert host.sheet("Lars", "points") == 0


async def test_reroll_alone_asks_which_roll(club, host):
    await club.ogre_hits()
    asked = await club.by(club.bob, "reroll")
    assert labels(asked.response) == [REROLL, "Reroll a d20 rolled on paper · 1 point + XP"]
    assert host.sheet("Lars", "points") == 1
    assert "Rannos has no points left." in whispered(await club.by(club.ann, "reroll"))


async def test_a_paper_killing_blow_is_rerolled_and_judged_once(club, host):
    await club.run("damage", who="Lars", expression="50")
    message = await club.spend(club.bob, club.last, "Reroll the paper roll that harmed Lars")
    assert "waits for the GM’s verdict" in message.content and club.pinged(message) == [club.gm.id]
    hit, miss = labels(message)
    assert miss == "GM: Judge the paper attack on Lars a miss"
    assert "Only the GM" in whispered(await club.press(club.bob, message, miss))
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)
    await club.press(club.gm, message, miss)
    assert "moved on" in whispered(await club.press(club.gm, message, hit))
    assert host.sheet("Lars", "hp", "state") == (30, "well")


async def test_status_has_buttons_for_what_another_front_end_did(club, host):
    host("roll Ogre d20")
    status = await club.by(club.bob, "status")
    await club.spend(club.bob, status.response, "Reroll Ogre")
    assert "Lars calls on Peoni" in club.last.content


async def test_a_renamed_character_keeps_their_player_and_gets_new_buttons(club, host):
    await club.run("damage", who="Lars", expression="33")
    await club.run("edit", who="Lars", name="Brother Lars")
    await club.spend(club.bob, club.last, "Stabilise Brother Lars")
    assert host.sheet("Brother Lars", "state") == "stable"


async def test_a_reroll_that_no_harm_hangs_on_asks_for_no_verdict(club, host):
    await club.run("roll", who="Ogre", expression="d20", kind="attack", target="Rannos")
    rerolled = await club.spend(club.bob, club.last, "Reroll")
    assert labels(rerolled) == []


async def test_an_npcs_harm_puts_no_verdict_in_the_channel(club, host):
    host(
        "add Priest --npc casual --no-hidden --hp 9", "roll Lars d20 --kind attack --target Priest"
    )
    host("damage Priest 5", "reroll Lars")
    await club.relay()
    assert labels(club.last) == []
    miss = "GM: Judge Lars’s attack on Priest a miss"
    assert miss in labels((await club.run("status")).response)
    host("grant Lars")
    await club.by(club.bob, "reroll", roll=1)
    assert miss not in labels(club.last) and miss in labels(club.direct[-1])


async def test_a_second_friend_is_told_why_not_and_the_gm_can_allow_it(club, host):
    host("add Tam")
    await club.run("campaign seat", member=club.stranger, character="Tam")
    await club.ogre_hits()
    await club.run("damage", who="Rannos", expression="32")
    club.faces.append(16)
    still = await club.spend(club.bob, club.last, "Reroll Ogre")
    assert "nobody else may counter it" in still.content
    for command in ("status", "reroll"):
        asked = await club.by(club.stranger, command)
        assert "nobody else may counter it" in whispered(asked)
        assert not any(label.startswith("GM") for label in labels(asked.response))

    assert "Only the GM" in whispered(await club.press(club.stranger, still, "GM: Let allies"))
    await club.press(club.gm, still, "GM: Let allies")
    club.faces.append(2)
    await club.spend(club.stranger, club.last, "Reroll Ogre")
    assert host.sheet("Rannos", "state") == "well"


async def test_a_button_does_not_follow_a_name_to_someone_else(club, host):
    await club.run("damage", who="Lars", expression="33")
    status = (await club.run("status")).response
    host("edit Lars --name Hob", "add Larsen --hp 5", "damage Larsen 8")
    assert "out of date" in whispered(await club.press(club.gm, status, "Give Lars first aid"))
    assert host.sheet("Larsen", "state") == "dying"
