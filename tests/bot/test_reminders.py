"""What waits for the GM reaches them at once, and one press settles it."""

from tests.bot.club import button, labels, whispered


async def saved_after_all(club, **options):
    await club.run("roll", who="Lars", expression="d20", kind="save", vs=15, dice="3", **options)
    roll = club.last
    await club.run("damage", who="Lars", expression="28")
    club.faces.append(18)
    return await club.spend(club.bob, roll, "Reroll")


async def test_an_amount_is_asked_in_the_channel_and_outlasts_its_roll(club, host):
    asked = await saved_after_all(club)
    assert club.pinged(asked) == [club.gm.id] and club.direct == []
    assert "Only the GM" in whispered(await club.press(club.bob, asked, "GM: Lars takes no"))
    await club.by(club.ann, "roll", expression="d20")
    await club.press(club.gm, club.again(asked), "GM: Lars takes 14")
    assert host.sheet("Lars", "hp") == 16 and labels(club.again(asked)) == []


async def test_another_amount_has_a_form(club, host):
    form = await club.press(club.gm, await saved_after_all(club), "GM: Give")
    await club.gm.submit_modal(form, {"amount": "9"})
    assert host.sheet("Lars", "hp") == 21


async def test_an_amount_on_a_secret_roll_goes_to_the_gm_alone(club, host):
    news = await saved_after_all(club, secret=True)
    assert "made the save" not in news.content and club.pinged(news) == []
    assert not any(label.startswith("GM") for label in labels(news))
    (asked,) = club.direct
    assert asked.content.startswith("**Thursday: How much damage?**")
    await club.restart()
    await club.gm.user.click(asked, custom_id=button(asked, "GM: Lars takes 14"))
    assert host.sheet("Lars", "hp") == 16 and "Lars takes 14 damage" in club.last.content


async def test_a_former_gms_direct_message_does_nothing(club, host):
    await saved_after_all(club, secret=True)
    await club.run("campaign gm", member=club.ann)
    (asked,) = club.direct
    pressed = await club.gm.user.click(asked, custom_id=button(asked, "GM: Lars takes 14"))
    assert "no longer run" in pressed.response.content and host.sheet("Lars", "hp") == 30


async def test_a_gm_who_takes_no_direct_messages_finds_it_in_status(club):
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    assert "Lars calls on Peoni" in (await saved_after_all(club, secret=True)).content
    assert "GM: Lars takes 14 damage" in labels((await club.run("status")).response)


async def test_each_debt_that_falls_due_has_its_own_buttons(club, host):
    host(
        "date 15 Nuzyael 720", *(f'owe Lars --text {t} --due "in 3 days"' for t in ("Oats", "Rye"))
    )
    moved = await club.run("date", when="+3 days")
    assert "Oats" not in club.last.content and "due" not in club.last.content
    assert "Due today" in whispered(await club.run("status")).partition("The party")[0]
    rye, oats = moved.followups[-2:]
    await club.gm.submit_modal(await club.press(club.gm, oats, "Debt 1: More"), {"due": "+2 days"})
    await club.press(club.gm, rye, "Debt 2: Refused")
    assert [each["status"] for each in host("status")["debts"]] == ["open", "refused", "open"]
    assert host("status")["debts"][0]["due_in"] == 2
    ideas = await club.run("debt", id=3)
    await club.press(club.gm, ideas.response, "Take idea 1")
    assert host("status")["debts"][2]["text"]


async def test_a_death_in_debt_by_a_players_press_reaches_the_gm(club, host):
    host("edit Lars --points 0", "owe Rannos --text Soul", "damage Rannos 29")
    club.faces.append(77)
    await club.by(club.ann, "bleed")
    (told,) = club.direct
    assert "Rannos died owing" in told.content and "Soul" not in club.last.content
    await club.gm.user.click(told, custom_id=button(told, "Debt 1: Forgiven"))
    assert host("status")["debts"][0]["status"] == "forgiven"


async def test_a_heard_pledge_becomes_a_debt_that_can_be_hidden(club, host):
    prayed = await club.run("pray", who="Lars", pledge="A tithe", ceremony=3, dice="20,20")
    (pledge,) = prayed.followups
    owed = await club.press(club.gm, pledge, "Hold Lars")
    assert "A tithe" in club.last.content
    await club.press(club.gm, owed.response, "Hide it")
    assert "tithe" not in whispered(await club.by(club.bob, "debts"))


async def test_a_pledge_waits_through_later_rolls_until_it_is_set_aside(club, host):
    await club.run("pray", who="Lars", pledge="A tithe", ceremony=3, dice="20,20")
    await club.ogre_hits()
    await club.restart()
    await club.press(club.gm, (await club.run("status")).response, "Set Lars’s pledge aside")
    assert "tithe" not in whispered(await club.run("status"))
    assert host("status")["debts"] == []


async def test_a_curse_that_ends_is_lifted(club, host):
    host("date 1 Nuzyael 720", 'owe Lars --kind curse --text "A broken arm" --due "for 3 days"')
    ended = (await club.run("date", when="+3 days")).followups[-1]
    assert labels(ended)[0] == "Debt 1: Lift it" and "owe" not in ended.content
    await club.press(club.gm, ended, "Debt 1: Lift it")
    assert "Nothing is owed" in whispered(await club.run("debts"))


async def test_xp_that_was_left_unpaid_has_a_button(club, host):
    ended = await club.run("end-encounter", name="Ogre")
    form = await club.press(club.gm, ended.followups[-1], "Pay the XP for Ogre")
    await club.gm.submit_modal(form, {"xp": "600"})
    assert host.sheet("Lars", "xp") == 300


async def test_praying_to_an_unmade_god_offers_to_make_them(club, host):
    host("edit Lars --god Tymora")
    assert "no numbers" in whispered(await club.by(club.bob, "plead", plea="Luck"))
    assert labels(club.direct[-1]) == ["Make Tymora a god to pray to…"]
    form = await club.press(club.gm, (await club.run("pray", who="Lars")).response, "Make Tymora")
    await club.gm.submit_modal(form, {"like": ["luck"]})
    await club.by(club.bob, "plead", plea="Luck")
    assert "Lars pleads with Tymora" in club.last.content
