"""Discord's limits, whatever users type. The simulation rejects a message that breaks one."""

import json
import re
import sqlite3
import threading

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from divine_intervention.bot import client, markdown, slash
from divine_intervention.bot.messages import Message
from divine_intervention.rules import limits
from divine_intervention.storage.home import Home
from divine_intervention.table import registry
from divine_intervention.table.text.line import Line
from tests.bot.club import buttons, whispered


def test_commands_fit_discords_limits():
    def size(node):
        assert re.fullmatch(r"[a-z0-9-]{1,32}", node["name"])
        assert 1 <= len(node["description"]) <= 100
        options, choices = node.get("options", []), node.get("choices", [])
        assert len(options) <= 25 and len(choices) <= 25
        assert not (choices and node.get("autocomplete"))
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True)
        own = node["name"] + node["description"] + "".join(c["name"] + c["value"] for c in choices)
        return len(own) + sum(map(size, options))

    on_message, *typed = slash.definitions()
    assert len(typed) <= 100 and max(map(size, typed)) <= 8000
    assert len(on_message["name"]) <= 32 and not {"description", "options"} & set(on_message)


async def test_the_catalog_is_offered_but_for_the_hosts_commands(empty):
    offered = set(empty.gm.available_commands(empty.channel))
    for name, command in registry.COMMANDS.items():
        hosts = command.about.access == "host" or command.about.group == "Seats"
        assert (name in offered) is not hosts
    assert "rr" not in offered
    assert not any((empty.env.bot.intents.members, empty.env.bot.intents.message_content))
    assert not empty.env.bot.intents.presences


async def test_500d100_is_one_short_message(club):
    result = await club.by(club.ann, "roll", expression="500d100")
    assert "5000" in result.response.content and "480 more" in result.response.content
    assert result.followups == []
    assert "1,000" in whispered(await club.by(club.ann, "roll", expression="5000d100"))


@pytest.mark.parametrize("letter", ["W", "*", "😀"])
async def test_the_longest_names_and_texts_still_play(club, letter):
    name, text = letter * limits.NAME, letter * limits.TEXT
    await club.run("edit", who="Lars", name=name, god=name)
    await club.run("roll", who=name[1:], expression="d20", kind="attack", vs=1, target=name)
    await club.run("damage", who=name, expression="33")
    await club.spend(club.bob, club.last, "Stabilise")
    assert "stable" in club.last.content
    await club.by(club.bob, "plead", to="Peoni", plea=text, pledge=text)
    plea = club.last
    assert text.encode() in await plea.attachments[0].read()
    for command in ("status", "log", "campaign seats"):
        assert whispered(await club.run(command))
    counsel = await club.press(club.gm, plea, "Judge")
    form = await club.press(club.gm, [counsel.response, *counsel.followups][-1], "Worthy")
    await club.gm.submit_modal(form, {"dice": "20,20"})
    assert "Granted" in club.last.content
    for message in club.channel.history():
        assert markdown.length(message.content) <= 2000
        assert all(markdown.length(each["label"]) <= 80 for each in buttons(message))


async def test_a_crowd_fits_messages_buttons_and_suggestions(club):
    rows = "".join(f"Traveller {number} of the long road,3,20\n" for number in range(300))
    await club.confirmed("import", files=("party.csv", f"name,level,hp\n{rows}".encode()))
    assert b"Traveller 299" in await club.last.attachments[0].read()
    asked = await club.press(club.gm, await club.ogre_hits(), "Reroll")
    assert len(buttons(asked.response)) == 25
    assert len((await club.run("status")).followups) == 3
    assert len(await club.gm.autocomplete(club.channel, "heal", "who", "trav")) == 25


async def test_no_mention_pings_and_markdown_stays_text(club):
    plea = f"@everyone {club.bob.mention} **b** ||s|| [x](https://example.com)\n# Big"
    await club.by(club.ann, "plead", to="Larani", plea=plea)
    assert club.last.content.partition("\n")[0] == (
        f"**Rannos pleads with Larani: “@\u200beveryone \\<@\u200b{club.bob.id}> \\*\\*b\\*\\* "
        "\\|\\|s\\|\\| \\[x\\](https\\://example.com) # Big”**"
    )
    assert "@\u200bhere" in whispered(await club.run("heal", who="@here", expression="1"))
    sent = [club.env.backend.get_message(club.channel.id, each.id) for each in club.heard]
    assert any(each.mention_user_ids for each in sent), "seating names the player"
    assert not any(each.mention_everyone for each in sent)
    assert [list(each.ping_user_ids) for each in sent if each.ping_user_ids] == [[club.gm.id]]


@pytest.mark.parametrize("text", ["# a", "> a", "- a", "-# a", "+ a", "12. a"])
def test_a_name_cannot_start_a_heading_or_list(text):
    assert re.match(r"\d*\\[#>+.-]", markdown.escape(text))


@given(st.lists(st.tuples(st.text("*\\@😀\n a", max_size=4), st.integers(1, 1500)), max_size=12))
def test_every_page_fits(pieces):
    lines = [Line(text * times, "bad", text * times) for text, times in pieces]
    texts, _ = markdown.pages(Message(lines), 2)
    assert len(texts) <= 2 and all(markdown.length(text) <= 2000 for text in texts)


async def test_suggestions_follow_what_is_typed(club):
    async def values(command, option, typed):
        return [
            c["value"] for c in await club.ann.autocomplete(club.channel, command, option, typed)
        ]

    await club.ogre_hits()
    assert await values("roll", "target", "") == ["Rannos", "Lars"]
    assert await values("end-encounter", "absent-2", "LÁ") == ["Lars"]
    assert await values("odds pray", "to", "savek") == ["Save-K'nor"]
    assert await values("reroll", "roll", "") == [1]


async def test_a_list_is_given_as_several_options(club, host):
    host("add Tam")
    await club.run("end-encounter", xp=600, absent="Tam", **{"absent-2": "Lars"})
    assert [each["xp"] for each in host("status")["characters"]] == [600, 0, 0]


async def test_ten_characters_can_each_have_their_own_share(club, host):
    party = ["Rannos", "Lars", *(f"Hand{letter}" for letter in "ABCDEFGH")]
    host(*(f"add {name}" for name in party[2:]))
    options = ["share", *(f"share-{number}" for number in range(2, 11))]
    shares = (f"{name}={xp}" for xp, name in enumerate(party, 1))
    await club.run("end-encounter", **dict(zip(options, shares, strict=True)))
    assert [each["xp"] for each in host("status")["characters"]] == list(range(1, 11))


async def test_every_reading_has_words(club):
    for command, options, expected in (
        ("odds pray", {"to": "Ilvir"}, "unanswered: 67.5%"),
        ("odds gods", {"for": "Lars"}, "Klyss: ▓▓▓▓▓▓▓░░░░░░░░▒▒▒▒▒ 35% aid"),
        ("odds reroll", {"expression": "d20", "vs": 11}, "Ends in success: 50%"),
        ("odds dying", {"hp": -9}, "Survives unaided: 10%"),
        ("gods", {"god": "Peoni"}, "A call: needs 17+"),
        ("debts", {}, "Nothing is owed"),
        ("log", {}, "Lars joins"),
    ):
        assert expected in whispered(await club.by(club.stranger, command, **options))


async def test_a_download_is_an_attachment_and_never_a_path(club, tmp_path):
    result = await club.run("export", file=str(tmp_path / "x.jsonl")[-90:])
    (attachment,) = result.response.attachments
    assert result.ephemeral and attachment.filename == "x.jsonl"
    assert all(json.loads(line) for line in (await attachment.read()).splitlines())
    assert list(tmp_path.iterdir()) == []
    assert (await club.run("reference")).response.attachments[0].filename == "rules.html"


async def test_a_reply_with_a_file_is_deferred_first(club):
    def deferred():
        *_, first = (each for each in club.env.http_requests if each.path.endswith("/callback"))
        return first.json["type"] == discord.InteractionResponseType.deferred_channel_message.value

    await club.run("status")
    assert not deferred()
    await club.run("export")
    assert deferred()
    await club.by(club.bob, "plead", plea="Rain " * 200)
    assert deferred()
    assert club.last.attachments


async def test_an_import_whose_link_has_expired_says_to_import_again(club, host, monkeypatch):
    preview = await club.run("import", files=("party.csv", b"name\nTam\n"))
    monkeypatch.setattr(club.env.backend.cdn, "get", lambda url: None)
    told = whispered(await club.press(club.gm, preview.response, "Import"))
    assert "has expired" in told and "Import it again, with /import" in told
    assert len(host("status")["characters"]) == 2


async def test_uploads_are_the_gms_and_limited(club, monkeypatch):
    party = ("party.csv", b"name,level\nTam,3\n")
    assert "Only the GM" in whispered(await club.by(club.ann, "import", files=party))
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    assert "over the limit" in whispered(await club.run("import", files=party))


async def test_no_file_is_opened_on_the_event_loop(club, monkeypatch):
    threads, connect = set(), sqlite3.connect

    def noting(*arguments, **options):
        threads.add(threading.current_thread())
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", noting)
    await club.spend(club.bob, await club.ogre_hits(), "Reroll")
    await club.gm.autocomplete(club.channel, "heal", "who", "")
    await club.confirmed("import", files=("party.csv", b"name\nTam\n"))
    await club.run("export")
    assert threads and threading.current_thread() not in threads


async def test_a_reply_that_fails_reaches_the_channel_another_way(club, host):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    await club.by(club.bob, "reroll", paper=True)
    assert "Lars calls on Peoni" in club.last.content
    await club.run("edit", who="Lars", favor=83)
    assert "83" not in club.last.content


async def test_a_bot_that_may_not_post_still_tells_the_channel(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    assert "Ogre’s attack" in (await club.ogre_hits()).content
    assert len(buttons(club.last)) == 1


async def test_an_action_that_nobody_hears_of_is_in_the_log_once(club, host):
    host("grant Lars")
    heard = len(club.heard)
    club.env.inject_error("POST", "*", status=500, times=None)
    await club.by(club.bob, "reroll", paper=True)
    assert len(club.heard) == heard
    assert [each["command"] for each in host("log")["log"]].count("reroll") == 1
    assert host.sheet("Lars", "points") == 1


async def test_one_user_cannot_flood_the_table(club, host, monkeypatch):
    monkeypatch.setattr(client, "REQUESTS", (3, 0.01))
    await club.restart()
    results = [await club.by(club.ann, "roll", expression="d6") for _ in range(4)]
    assert "too many requests" in whispered(results[-1])
    assert [each["command"] for each in host("log")["log"]].count("roll") == 3
    assert not (await club.by(club.bob, "roll", expression="d6")).ephemeral
    await club.env.advance_time(101)
    assert not (await club.by(club.ann, "roll", expression="d6")).ephemeral


async def test_a_damaged_campaign_is_refused_and_can_be_unlinked(club):
    Home().path(Home().names()[0]).write_bytes(b"scribble" * 999)
    assert "left as it is" in whispered(await club.run("status"))
    await club.run("campaign unlink")
    assert "no longer plays" in club.last.content
