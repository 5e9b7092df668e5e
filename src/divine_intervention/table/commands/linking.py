"""Linking a campaign to a Discord channel."""

from typing import Annotated

from ..catalog.command import About, Command, Context, no_campaign
from ..catalog.reply import Reply
from ..text.line import Line, head
from ..views.base import View
from .campaigns import CAMPAIGN


class CodeView(View, frozen=True):
    code: str
    minutes: int


class LinkCode(Command, frozen=True):
    """Make a one-time code that brings a campaign to a Discord channel.

    Whoever uses the code becomes the campaign's GM in Discord, and sees its secrets.
    """

    about = About("link", "Seats", "link Thursday", "host", writes=False, needs_campaign=False)
    campaign: Annotated[str | None, CAMPAIGN] = None

    def run(self, context: Context) -> Reply[CodeView]:
        from ...storage import discord_links

        if self.campaign is None:
            raise no_campaign()
        name = context.home.path(self.campaign).stem
        mark = discord_links.marked(context.home, name)
        with discord_links.opened(context.home, writing=True) as book:
            code = book.issue(name, mark)
        minutes = discord_links.CODE_MINUTES
        return Reply(
            CodeView(code, minutes),
            [
                head(f"To play {name} in a Discord channel, its GM types there:"),
                Line(f"/campaign link code:{code}"),
                Line(f"It works once, within {minutes} minutes. Give it only to the GM."),
            ],
            tips=["The bot must be running: divine bot"],
        )
