"""Starting, linking and seating, with servers kept apart."""

import sqlite3
from contextlib import closing

import discord
import pytest

from divine_intervention.bot import campaign
from divine_intervention.storage import discord_links
from divine_intervention.storage.home import Home
from tests.bot.club import Club, labels, whispered


async def test_a_channel_with_no_campaign_says_how_to_get_one(empty):
    for command in ("status", "campaign seats", "campaign unlink", "undo"):
        assert "/campaign start" in whispered(await empty.run(command))
    assert "Ilvir: needs 19+" in whispered(await empty.run("gods"))
    assert "/campaign start" in whispered(await empty.run("help"))
    assert Home().names() == []


async def test_starting_leaves_the_hosts_campaigns_alone(empty, divine):
    divine("new Thursday", "add Secret")
    await empty.run("campaign start", name="Thursday", game="5e")
    assert "Thursday begins" in empty.last.content
    assert "Secret" not in whispered(await empty.run("status"))
    assert Home().chosen() == "Thursday"
    assert len(Home().names()) == 2


async def test_servers_may_use_the_same_name(club):
    other = Club(club.env, club.faces, "Other")
    await other.run("campaign start", name="Thursday")
    assert "Nobody has joined" in whispered(await other.run("status"))
    assert await other.gm.autocomplete(other.channel, "heal", "who", "") == []


@pytest.mark.parametrize("name", ["../../out", "CON", "😀" * 100, "𝔘" * 100, ".hid"], ids=range(5))
async def test_any_name_makes_one_file_in_the_home_folder(empty, name):
    await empty.run("campaign start", name=name)
    assert len(Home().names()) == 1
    assert "Nobody has joined" in whispered(await empty.run("status"))


@pytest.mark.parametrize("limit", ["EACH_USER", "EACH_SERVER", "IN_ALL"])
async def test_starting_is_limited_even_after_unlinking(empty, monkeypatch, limit):
    monkeypatch.setattr(campaign, limit, 2)
    for name in ("One", "Two"):
        await empty.run("campaign start", name=name)
        await empty.run("campaign unlink")
    assert "which is the limit" in whispered(await empty.run("campaign start", name="Three"))
    assert len(Home().names()) == 2


async def test_a_code_links_once_and_is_stored_only_as_a_hash(empty, divine, divine_home):
    code = divine("new Old", "add Tam", "link")["code"]
    stored = (divine_home / discord_links.FILE).read_bytes()
    assert code.encode() not in stored and code.replace("-", "").encode() not in stored
    assert "wrong, used" in whispered(await empty.by(empty.stranger, "campaign link", code="Old"))

    await empty.run("campaign link", code=f" {code.lower().replace('-', ' ')}")
    assert "Tam" in whispered(await empty.run("status"))
    other = Club(empty.env, [], "Other")
    assert "wrong, used" in whispered(await other.run("campaign link", code=code))


async def test_an_expired_or_replaced_code_links_nothing(empty, divine, monkeypatch):
    replaced = divine("new Old", "link")["code"]
    monkeypatch.setattr(discord_links, "CODE_MINUTES", 0)
    for code in (replaced, divine("link Old")["code"]):
        assert "out of date" in whispered(await empty.run("campaign link", code=code))


async def test_a_code_outlives_an_attempt_in_a_taken_channel(club, divine):
    code = divine("new Old", "link")["code"]
    assert "already plays" in whispered(await club.run("campaign link", code=code))
    await club.run("campaign unlink")
    await club.run("campaign link", code=code)
    assert "Old now plays" in club.last.content


async def test_a_new_code_moves_the_campaign_away_from_its_old_table(club, host):
    other = Club(club.env, club.faces, "Other")
    await other.run("campaign link", code=host("link")["code"])
    assert "No campaign" in whispered(await club.run("status"))
    assert "No player yet: Rannos and Lars" in whispered(await other.run("campaign seats"))


async def test_a_campaign_remade_under_its_name_inherits_nothing(empty, divine, divine_home):
    await empty.run("campaign link", code=divine("new Old", "link")["code"])
    unused = divine("link")["code"]
    (divine_home / "Old.sqlite").unlink()
    divine("new Olde")
    assert "Olde" not in whispered(await empty.run("status"))
    divine("new Old", "link")
    assert "No campaign" in whispered(await empty.run("status"))
    assert "wrong, used" in whispered(await empty.run("campaign link", code=unused))


async def test_links_and_seats_stay_out_of_exports(club, host, tmp_path):
    host(f'export "{tmp_path / "out.jsonl"}"')
    text = (tmp_path / "out.jsonl").read_text()
    with discord_links.opened(Home()) as book:
        (link,) = book.every()
    assert "Rannos" in text
    assert not any(str(each) in text for each in (link.mark, link.gm, link.channel, club.ann.id))


async def test_unlinking_keeps_the_campaign_for_its_gm_alone(club):
    roll = await club.ogre_hits()
    assert "Only the GM" in whispered(await club.by(club.ann, "campaign unlink"))
    await club.by(club.manager(), "campaign unlink")
    assert labels(club.again(roll)) == []

    await club.by(club.ann, "campaign start", name="Thursday")
    assert "Nobody has joined" in whispered(await club.by(club.ann, "status"))
    await club.by(club.ann, "campaign unlink")
    await club.run("campaign start", name="thursday")
    assert "goes on" in club.last.content
    assert "as Lars sees it" in whispered(await club.by(club.bob, "status"))


def linked_channels():
    with discord_links.opened(Home()) as book:
        return [link.channel for link in book.every()]


@pytest.mark.parametrize("deleted", ["the channel", "the thread", "the thread’s channel"])
async def test_a_deleted_channel_or_thread_frees_its_campaign(empty, deleted):
    parent = empty.channel
    if deleted != "the channel":
        thread = await empty.env.bot.get_channel(parent.id).create_thread(
            name="night", type=discord.ChannelType.public_thread
        )
        await empty.env.settle()
        (empty.channel,) = (each for each in parent.threads if each.id == thread.id)
    await empty.set_up()
    empty.env.backend.delete_channel(empty.channel.id if deleted == "the thread" else parent.id)
    await empty.env.settle()
    assert linked_channels() == [None]

    empty.channel = empty.guild.create_text_channel("again")
    await empty.run("campaign start", name="Thursday")
    assert "as Lars sees it" in whispered(await empty.by(empty.bob, "status"))


@pytest.mark.parametrize("then", ["news", "start"])
async def test_a_channel_that_was_deleted_unheard_frees_its_campaign_too(club, host, then):
    del club.env.backend.channels[club.channel.id]
    club.env.backend.get_guild(club.guild.id).channel_ids.remove(club.channel.id)
    if then == "news":
        host("grant Lars")
        await club.relay()
        assert linked_channels() == [None]
    club.channel = club.guild.create_text_channel("again")
    await club.run("campaign start", name="Thursday")
    assert "goes on" in club.last.content


async def test_a_channel_that_the_bot_cannot_see_keeps_its_campaign(club):
    club.env.inject_error("GET", "/channels/*", status=403, code=50001, times=None)
    club.channel = club.guild.create_text_channel("again")
    assert "another channel" in whispered(await club.run("campaign start", name="Thursday"))


async def test_a_button_never_acts_on_the_channels_next_campaign(club):
    roll = await club.ogre_hits()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)
    await club.run("campaign unlink")
    await club.run("campaign start", name="Friday")
    await club.run("add", who="Lars")
    await club.run("campaign seat", member=club.bob, character="Lars")
    await club.ogre_hits()
    assert "no longer plays here" in whispered(await club.press(club.bob, roll, "Reroll"))


async def test_only_the_gm_seats_and_only_on_a_pc(club, host):
    host("add Priest --npc casual --no-hidden")
    own = await club.by(club.stranger, "campaign seat", member=club.stranger, character="Lars")
    assert "Only the GM" in whispered(own)
    assert "Only the GM" in whispered(await club.by(club.ann, "campaign gm", member=club.ann))
    npc = await club.run("campaign seat", member=club.stranger, character="Priest")
    assert "is an NPC" in whispered(npc)
    await club.run("campaign unseat", member=club.bob)
    assert "no character" in whispered(await club.by(club.bob, "roll", expression="d20"))


async def test_a_seat_ends_with_its_character(club, host):
    host("retire Lars")
    assert "no longer at this table" in whispered(await club.by(club.bob, "roll", expression="d4"))
    assert "has left the table" in whispered(await club.run("campaign seats"))


async def test_the_gm_can_hand_over(club):
    await club.run("campaign gm", member=club.ann)
    assert "Only the GM" in whispered(await club.run("grant", who="Lars"))
    await club.by(club.ann, "grant", who="Lars")
    assert "Lars is granted a point" in club.last.content


def test_a_newer_or_damaged_links_file_is_refused_and_left_alone(table, divine_home):
    path = divine_home / discord_links.FILE
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {discord_links.FORMAT + 1}")
    assert table.refused("link") == "newer_format"
    path.write_bytes(b"not a database" * 100)
    assert table.refused("link") == "damaged"
    assert path.read_bytes() == b"not a database" * 100


def test_a_code_needs_a_campaign(divine):
    assert divine.refused("link") == "no_campaign"
    assert divine.refused("link Nowhere") == "unknown_campaign"


async def test_a_table_chooses_its_game_and_is_shown_nothing_else(empty):
    await empty.run("campaign start", name="Hârn", game="none")
    assert empty.last.content.startswith("**Hârn begins.**")
    await empty.run("add", who="Davion", god="Ilvir")
    await empty.run("roll", who="Davion", expression="d20")
    told = "".join([whispered(await empty.run(each)) for each in ("help", "status")])
    told += "".join(f"{each.content}{each.components}" for each in empty.heard)
    assert "/plead" in told
    assert not any(word in told for word in ("point", "XP", "Reroll", "/damage", "level"))


async def test_a_table_with_xp_on_its_sheets_is_only_told_who_earns_none(empty):
    await empty.run("campaign start", name="Friday", **{"xp-on-sheets": True})
    await empty.run("add", who="Tam")
    assert labels((await empty.run("status")).response) == ["Show the channel"]
    await empty.run("reroll", who="Tam", paper=True)
    form = await empty.press(empty.gm, (await empty.run("status")).response, "End the encounter")
    ended = await empty.gm.submit_modal(form, {})
    assert "Tam" in empty.last.content and "no XP" in empty.last.content
    assert not any(map(labels, ended.followups))


@pytest.mark.parametrize("sent", ["typed", "in a form"])
async def test_a_table_of_gods_is_shown_before_it_is_stored(empty, sent):
    await empty.run("campaign start", name="Friday", gods="none")
    table = ("gods.csv", b'Deity,Alignment,Suggested Domains\nVeyra,CG,"Luck, Travel"\n')
    if sent == "typed":
        preview = await empty.run("pantheon", file=table)
    else:
        status = (await empty.run("status")).response
        form = await empty.press(empty.gm, status, labels(status)[0])
        preview = await empty.gm.submit_modal(form, {"file": [table]})
    assert "Veyra" in whispered(preview) and "luck" in whispered(preview).lower()
    assert "no gods" in whispered(await empty.run("gods"))
    await empty.press(empty.gm, preview.response, "")
    await empty.run("add", who="Tam", god="Veyra")
    await empty.run("god", name="Veyra", **{"new-name": "Vayra"})
    assert "Vayra" in whispered(await empty.run("status"))


async def test_a_milestone_table_pays_in_debts_and_levels_up(empty, divine):
    choices = {"game": "5e", "rules": "points", "milestones": True, "allies": True, "gods": "none"}
    await empty.run("campaign start", name="Friday", **choices)
    await empty.run("add", who="Tam")
    await empty.run("level-up")
    assert "level 2" in empty.last.content
    help = whispered(await empty.run("help"))
    assert "a debt to their god" in help and "/plead" not in help and "XP" not in help
    assert "no gods" in whispered(await empty.run("gods"))
    options = divine(f'status --campaign "{Home().names()[0]}"')["options"]
    assert (options["allies"], options["prayers"], options["cost"]) == (True, False, "debt")
