"""A plea, from the player's words to the debt."""

import pytest

from tests.bot.club import labels, whispered


@pytest.fixture
async def plea(club):
    await club.run("add", who="Davion", god="Ilvir", piety=2)
    await club.run("campaign seat", member=club.ann, character="Davion")
    await club.by(club.ann, "plead", to="ilv", plea="Let us both live", pledge="A mural")
    return club.last


async def judged(club, plea, worth, **form):
    counsel = await club.press(club.gm, plea, "Judge")
    return await club.gm.submit_modal(await club.press(club.gm, counsel.response, worth), form)


async def test_the_gm_alone_gets_counsel(club, plea):
    assert labels(plea) == ["Judge plea 1", "Dismiss plea 1"]
    for member in (club.ann, club.stranger):
        for start in ("Judge", "Dismiss"):
            assert "Only the GM" in whispered(await club.press(member, plea, start))
    counsel = await club.press(club.gm, plea, "Judge")
    text = whispered(counsel)
    assert "Ivashu" in text and "A god acts only when asked." in text
    assert "30% if worthy, 20% if neutral, 10% if unworthy" in text
    assert labels(counsel.response)[:4] == ["Worthy +2", "Neutral", "Unworthy −2", "Forbidden"]


async def test_davions_plea_ends_in_a_debt_that_is_revealed_later(club, host, plea):
    await club.restart()
    result = await judged(club, plea, "Neutral", dice="16, 8", ceremony=["1"])
    assert "16 + 3 = 19, needing 19: heard" in club.last.content
    assert "Davion owes Ilvir a service" in club.last.content
    assert "Ideas of ours" in whispered(result)
    assert labels(club.again(plea)) == []

    heard = len(club.heard)
    form = await club.press(club.gm, result.response, "Write the debt")
    written = await club.gm.submit_modal(form, {"text": "Mend the murals", "kind": ["minor"]})
    assert "a minor service: Mend the murals" in whispered(written)
    assert len(club.heard) == heard
    assert "murals" not in whispered(await club.by(club.ann, "debts"))

    revealed = await club.press(club.gm, written.response, "Reveal")
    assert "Mend the murals" in club.last.content
    await club.press(club.gm, revealed.response, "Fulfilled")
    assert host("status")["debts"][0]["status"] == "fulfilled"


async def test_a_forbidden_plea_can_be_spared_and_given_an_idea(club, host, plea):
    result = await judged(club, plea, "Forbidden", dice="3", flags=["spare"])
    assert "Retribution: the call has angered Ilvir." in club.last.content
    await club.press(club.gm, result.response, "Take idea 1")
    (debt,) = host("status")["debts"]
    assert debt["spared"] and debt["text"] and not debt["revealed"]


async def test_two_ideas_are_shown_and_the_rest_on_request(club, plea):
    result = await judged(club, plea, "Neutral", dice="17, 8")
    assert whispered(result).count("\n-# ") == 2
    assert labels(result.response) == ["Take idea 1", "Write the debt…", "More ideas"]
    more = await club.press(club.gm, result.response, "More ideas")
    assert "Take idea 3" in labels(more.response)


async def test_a_mistake_in_the_form_keeps_the_plea_and_the_counsel(club, host, plea):
    counsel = (await club.press(club.gm, plea, "Judge")).response
    form = await club.press(club.gm, counsel, "Worthy")
    assert "21" in whispered(await club.gm.submit_modal(form, {"dice": "21"}))
    await club.gm.submit_modal(await club.press(club.gm, counsel, "Worthy"), {"dice": "17,17"})
    assert "Granted" in club.last.content


async def test_a_plea_is_judged_only_once(club, host, plea):
    counsel = (await club.press(club.gm, plea, "Judge")).response
    form = await club.press(club.gm, counsel, "Worthy")
    host("pray --request 1 --dice 1,20")
    assert "already have been judged" in whispered(await club.gm.submit_modal(form, {}))
    assert [each["command"] for each in host("log")["log"]].count("pray") == 1


async def test_a_plea_can_be_dismissed(club, plea):
    await club.press(club.gm, plea, "Dismiss")
    assert "sets aside Davion’s plea" in club.last.content
    assert labels(club.again(plea)) == []


async def test_a_plea_made_elsewhere_is_in_the_gms_status(club, host):
    host('plead Lars --to Peoni --plea "Rain"')
    assert "Judge plea 1" in labels((await club.run("status")).response)
    assert "Judge plea 1" not in labels((await club.by(club.bob, "status")).response)


async def test_a_player_withdraws_their_plea_from_their_status(club, plea):
    await club.press(club.ann, (await club.by(club.ann, "status")).response, "Withdraw")
    assert labels(club.again(plea)) == []


async def test_the_gm_sees_their_past_and_can_leave_out_a_relic(club, host, plea):
    host("owe Davion --text Murals", "artifact Tooth --relic --god Ilvir --bearer Davion")
    counsel = await club.press(club.gm, plea, "Judge")
    assert "Murals" in whispered(counsel) and "piety +2, relic +2" in whispered(counsel)
    form = await club.press(club.gm, counsel.response, "Neutral")
    flags = form.modal["components"][-1]["component"]["options"]
    assert [flag["value"] for flag in flags] == ["no_relic", "amulet", "spare"]
    await club.gm.submit_modal(form, {"dice": "16,20", "flags": ["no_relic"]})
    assert "16 + 2 = 18" in club.last.content


async def test_the_second_step_moves_the_odds_and_warns_before_the_dice(club, host, plea):
    form = await club.press(club.gm, (await club.press(club.gm, plea, "Judge")).response, "More")
    more = {"for": "Tam", "against": "Lars", "other": ["-1"], "why": "Eclipse", "flags": ["secret"]}
    counsel = await club.gm.submit_modal(form, more)
    assert "25% if worthy" in whispered(counsel) and "Lars worships Peoni" in whispered(counsel)
    heard = len(club.heard)
    form = await club.press(club.gm, counsel.response, "Worthy")
    told = whispered(await club.gm.submit_modal(form, {"dice": "16,20"}))
    assert "in secret to Ilvir for Tam against Lars" in told and "Eclipse −1" in told
    assert len(club.heard) == heard


async def test_a_typed_prayer_gets_the_concords_warning_before_the_dice(club, host):
    warned = await club.run("pray", who="Rannos", against="Lars")
    assert "must be indirect" in whispered(warned) and "pray" not in club.last.content
    await club.press(club.gm, warned.response, "Go on")
    assert "Rannos prays to Larani against Lars" in club.last.content


async def test_nobodys_prayer_is_told_though_no_log_holds_it(club):
    await club.run("pray", to="Ilvir", dice="19,20")
    assert "Granted" in club.last.content


async def test_a_player_reads_their_own_standing(club, host):
    host('pray Lars --plea "Rain" --dice 1,20', 'pray Lars --plea "Poison" --secret --dice 1,20')
    text = whispered(await club.by(club.bob, "standing"))
    assert "Rain" in text and "Poison" not in text


async def test_prayers_debts_and_domains_are_suggested_by_description(club, host):
    async def values(member, *typed):
        return [each["value"] for each in await member.autocomplete(club.channel, *typed)]

    host("pray Lars --plea Rain --dice 20,1", "pray Lars --plea Sun --dice 20,1")
    host("debt 1 --text Oats")
    assert await values(club.gm, "counter", "prayer", "rai") == [1]
    assert await values(club.gm, "debt", "id", "oat") == [1]
    assert await values(club.gm, "god", "like", "luc") == ["luck"]
    assert await values(club.gm, "award", "share-3", "la=700") == ["Lars=700"]
    assert await values(club.bob, "counter", "prayer", "") == []
    assert await values(club.bob, "debt", "id", "oat") == []
