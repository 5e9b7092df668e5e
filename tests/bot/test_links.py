"""The file of links, beside the campaigns that it names."""

import pytest

from divine_intervention.storage import discord_links
from divine_intervention.storage.discord_links import ChannelLink
from divine_intervention.storage.home import Home

HOSTS = ChannelLink("a", "Thursday", "Thursday", 1, 10, 7)
STARTED = ChannelLink("b", "Friday (Discord 1f)", "Friday", 1, 11, 7, starter=7)


@pytest.fixture
def folder(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def code(folder):
    with discord_links.opened(folder, writing=True) as book:
        for link in (HOSTS, STARTED):
            book.save(link)
            book.seat(link.mark, 8, 1)
        return book.issue("Thursday", "a")


def test_a_link_and_its_code_follow_a_rename(folder, code):
    discord_links.renamed(folder, "a", "Monday")
    discord_links.renamed(folder, "b", "Sunday")
    with discord_links.opened(folder, writing=True) as book:
        assert [(each.campaign, each.title) for each in book.every()] == [
            ("Monday", "Monday"),
            ("Sunday", "Friday"),
        ]
        assert book.redeem(code) == ("Monday", "a")


def test_a_link_its_seats_and_its_code_end_with_the_campaign(folder, code):
    discord_links.ended(folder, "a")
    with discord_links.opened(folder, writing=True) as book:
        assert book.every() == [STARTED]
        assert (book.seats("a"), book.seats("b")) == ({}, {8: 1})
        assert book.redeem(code) is None


def test_a_home_without_a_bot_gets_no_file_of_links(folder):
    discord_links.renamed(folder, "a", "Monday")
    discord_links.ended(folder, "a")
    assert not list(folder.folder.iterdir())
