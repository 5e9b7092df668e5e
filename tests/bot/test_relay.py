"""What is done at the command line, on the web or from Python, as the channel hears it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from divine_intervention.bot import news
from divine_intervention.storage import discord_links
from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service
from divine_intervention.table.open_table import Table
from tests.bot.club import Club, labels, whispered


def since(club, heard):
    return "\n".join(each.content for each in club.heard[heard:])


def posts(club):
    return sum(r.method == "POST" and "/channels/" in r.path for r in club.env.http_requests)


def deeds(numbers, padding=""):
    with Table(Home(), Home().chosen()) as table:
        for number in numbers:
            service.run(
                table, registry.find("grant"), {"who": "Lars", "reason": f"deed {number}.{padding}"}
            )


async def test_a_roll_made_elsewhere_comes_once_with_a_button_that_goes_when_spent(club, host):
    heard = len(club.heard)
    host("roll Ogre d20+8 --kind attack --vs 18 --target Rannos --dice 15")
    await club.relay(5)
    (roll,) = club.heard[heard:]
    assert roll.content.startswith("**Ogre’s attack on Rannos: 23, a hit")
    assert labels(roll) == ["Reroll Ogre’s attack on Rannos · 1 point + XP"]

    host("damage Rannos 32")
    await club.relay()
    assert "Rannos has been killed by Ogre’s attack" in club.last.content
    assert labels(club.last) == labels(roll)
    host("reroll Lars --dice 3")
    await club.relay()
    assert "dead → 20/20 hp" in club.last.content
    assert not any(map(labels, club.heard))


async def test_each_action_is_told_once_and_in_order_across_restarts(club, host):
    heard = len(club.heard)
    deeds([1])
    await club.run("grant", who="Lars", reason="deed 2.")
    deeds([3])
    await club.restart()
    deeds([4])
    await club.relay()
    await club.restart()
    await club.relay(5)
    await club.run("grant", who="Lars", reason="deed 5.")
    await club.relay(5)
    told = [part[0] for part in since(club, heard).split("deed ")[1:]]
    assert told == list("12345")


async def test_an_action_that_slips_in_before_the_bots_own_is_told_first(club, host, monkeypatch):
    heard, run = len(club.heard), service.run

    def late(table, command, *arguments, **named):
        if command.about.name == "grant":
            monkeypatch.setattr(service, "run", run)
            deeds([1])
        return run(table, command, *arguments, **named)

    monkeypatch.setattr(service, "run", late)
    await club.run("grant", who="Lars", reason="deed 2.")
    await club.relay(5)
    assert [part[0] for part in since(club, heard).split("deed ")[1:]] == ["1", "2"]


async def test_an_undo_is_told_and_brings_the_button_back(club, host):
    await club.spend(club.bob, await club.ogre_hits(), "Reroll")
    host("undo")
    await club.relay()
    assert club.last.content.startswith("**The GM takes this back:**\n~~Lars calls on Peoni")
    await club.spend(club.bob, club.last, "Reroll")
    assert host.sheet("Lars", "points") == 0


async def test_an_undone_note_is_taken_off_the_message_that_told_it(club, host):
    host("grant Lars", 'note "The duke did it"')
    await club.relay()
    told = club.last
    assert "duke" in told.content
    await club.restart()
    await club.confirmed("undo")
    assert not any("duke" in message.content for message in club.heard)
    assert "Lars is granted a point" in club.again(told).content


async def test_a_redo_is_told_as_one_from_either_side(club, host):
    host("add Tam", "undo", "redo")
    await club.relay()
    assert "**The GM puts this back:**\n**Tam joins" in club.last.content
    await club.confirmed("undo")
    await club.run("redo")
    assert club.last.content.startswith("**The GM puts this back:**\n**Tam joins")


async def test_secrets_and_their_undoing_are_not_told(club, host):
    host("pray Lars --to Peoni --dice 20,1", "add Priest --npc casual --no-hidden --hp 777")
    await club.relay()
    assert "Conditional: help comes from Peoni" in club.last.content
    heard = len(club.heard)
    host("edit Lars --favor 83", "undo", 'debt 1 --text "Burn the barn"')
    await club.relay()
    assert len(club.heard) == heard
    host("debt 1 --reveal", "undo", "roll Spy d20+400 --secret --vs 666", "damage Priest 555")
    await club.relay()
    assert "secret" in since(club, heard)
    for secret in ("barn", "Spy", "666", "555", "777"):
        assert secret not in since(club, heard - 1)


async def test_a_hidden_npc_and_a_secret_prayer_are_not_told(club, host):
    heard = len(club.heard)
    host("add Spy --npc devout --hidden --level 8 --dice 4", "pray Spy --to Ilvir --dice 20,1")
    host("pray Lars --to Peoni --secret --dice 20,1", "undo", "redo")
    await club.relay()
    assert len(club.heard) == heard
    await club.ogre_hits()
    host("reroll Spy")
    await club.relay()
    assert "Someone" in club.last.content and "Spy" not in since(club, heard)


async def test_a_waiting_plea_pings_only_the_gm(club, host):
    def pinged():
        return list(club.env.backend.get_message(club.channel.id, club.last.id).ping_user_ids)

    host(f'plead Lars --to Peoni --plea "Rain for {club.ann.mention}"')
    await club.relay()
    assert pinged() == [club.gm.id]
    assert labels(club.last) == ["Judge plea 1", "Dismiss plea 1"]
    host('plead Lars --to Peoni --plea "Sun"', "dismiss 2")
    await club.relay()
    assert "sets aside" in club.last.content and pinged() == []


@pytest.mark.parametrize(("many", "padding"), [(60, " " + "x" * 200), (230, "")])
async def test_a_long_backlog_is_summed_up(club, host, many, padding):
    heard = len(club.heard)
    deeds(range(many), padding)
    await club.relay(5)
    text = since(club, heard)
    assert len(club.heard) - heard == news.MOST_MESSAGES
    left_out = min(many, 201) - text.count("deed ")
    assert text.startswith(f"-# Not shown here: {left_out} earlier actions")
    assert ("or more" in text) is (many > 200)
    assert f"deed {many - 1}." in club.last.content


async def test_linking_replays_nothing(empty, divine):
    await empty.run("campaign link", code=divine("new Old", "add Tam", "link")["code"])
    await empty.run("campaign unlink")
    divine("add Wat")
    await empty.run("campaign start", name="Old")
    divine("add Hob")
    await empty.relay()
    assert [name in since(empty, 0) for name in ("Tam", "Wat", "Hob")] == [False, False, True]


async def test_a_channel_that_is_barred_is_tried_less_and_less_and_loses_nothing(
    club, host, caplog
):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=4)
    heard, before = len(club.heard), posts(club)
    deeds([1])
    await club.relay(70)
    assert (posts(club) - before, len(club.heard)) == (4, heard)
    assert caplog.text.count("cannot be told its news") == 1
    await club.relay(10)
    assert since(club, heard).count("deed 1.") == 1


async def test_where_the_bot_may_not_post_news_comes_with_the_next_reply(club, host):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    deeds([1])
    text = (await club.by(club.bob, "roll", expression="d6")).response.content
    assert text.index("deed 1.") < text.index("Lars’s roll")


async def test_a_quiet_campaign_is_seldom_opened(club, host):
    await club.relay(5)
    assert await club.relay(20) <= 1
    deeds([1])
    await club.relay()
    assert "deed 1." in club.last.content


@pytest.mark.parametrize("mishap", ["damaged", "moved", "replaced"])
async def test_one_campaigns_mishap_stops_no_other(club, divine, divine_home, mishap):
    other = Club(club.env, [], "Other")
    await other.run("campaign link", code=divine("new Old", "link")["code"])
    path, heard = divine_home / "Old.sqlite", len(other.heard)
    if mishap == "damaged":
        path.write_bytes(b"scribble" * 999)
    else:
        path.rename(divine_home / "Elsewhere.sqlite")
    if mishap == "replaced":
        divine("new Old", "add Secret", "add Hidden")
    divine(f'use "{Home().names()[-1]}"', "add Tam")
    await club.relay()
    assert "Tam joins" in club.last.content
    assert len(other.heard) == heard


async def test_an_older_copy_that_stands_in_for_a_while_repeats_nothing(club, host, tmp_path):
    path, heard = Home().path(Home().chosen()), len(club.heard)
    shutil.copy(path, tmp_path / "older")
    deeds([1, 2])
    await club.relay()
    shutil.copy(path, tmp_path / "latest")
    for copy in ("older", "latest"):
        shutil.copy(tmp_path / copy, path)
        await club.relay()
    deeds([3])
    await club.relay(10)
    assert [part[0] for part in since(club, heard).split("deed ")[1:]] == list("123")


async def test_the_channel_follows_a_rename_and_is_freed_by_a_delete(club, host):
    host("rename Monday", "add Tam")
    await club.relay()
    assert "Tam joins" in club.last.content
    heard = len(club.heard)
    host("delete Monday", "recover Monday", "use Monday", "add Wat")
    await club.relay()
    assert len(club.heard) == heard
    await club.run("campaign start", name="Friday")
    assert "Friday begins" in club.last.content


@pytest.mark.parametrize("format", [1, 2])
async def test_an_older_file_of_links_keeps_its_seats(club, host, divine_home, format):
    roll = await club.ogre_hits()
    with closing(sqlite3.connect(divine_home / discord_links.FILE)) as db:
        db.executescript(
            "ALTER TABLE messages RENAME TO posts; ALTER TABLE presses RENAME TO arguments;"
            f"PRAGMA user_version = {format}"
        )
        if format == 1:
            db.executescript("DROP TABLE told; DROP TABLE arguments")
    heard = len(club.heard)
    await club.restart()
    await club.relay()
    assert len(club.heard) == heard
    assert "too old. /status" in whispered(await club.press(club.bob, roll, "Reroll"))
    await club.spend(club.bob, (await club.by(club.bob, "status")).response, "Reroll Ogre")
    assert "Lars calls on Peoni" in club.last.content
