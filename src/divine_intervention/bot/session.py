"""One user at their channel's table."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from ..rules.dice import Roller
from ..rules.refusals import Refusal
from ..storage import discord_links
from ..storage.discord_links import ChannelLink
from ..storage.home import Home
from ..table.commands.status import Status
from ..table.execution import system_roller
from ..table.seats import GM, Seat
from ..table.transaction import Table
from ..table.views.offer import Arguments
from ..table.views.status import StatusView
from . import custom_ids
from .buttons import MOST, Press
from .messages import Button, Request


class Session(Struct, frozen=True):
    link: ChannelLink
    table: Table
    seat: Seat

    @property
    def tag(self) -> str:
        return custom_ids.tag_of(self.link.mark)

    def status(self, seat: Seat) -> StatusView:
        return self.table.perform(Status(), seat).data

    def buttons(self, presses: Iterable[Press]) -> list[Button]:
        """As many as a message holds, and no two alike, which Discord would refuse."""
        shown = list({press.id(self.tag): press for press in presses}.items())[:MOST]
        encoded = (custom_ids.encode(self.tag, p.command, p.arguments, p.apart) for _, p in shown)
        if kept := {id: arguments for id, arguments in encoded if arguments}:
            with discord_links.opened(self.table.home, writing=True) as linked:
                for id, arguments in kept.items():
                    key = custom_ids.key_in(custom_ids.decode(id)[2]) or ""
                    linked.keep_arguments(self.link.mark, key, msgspec.json.encode(arguments))
        return [press.button(self.tag) for _, press in shown]

    def pressed(self, decoded: Mapping[str, object], status: StatusView) -> dict[str, object]:
        """The arguments that a button was made with."""
        if key := custom_ids.key_in(decoded):
            kept = kept_arguments(self.table.home, self.link.mark, key)
            decoded = {**custom_ids.digested(kept), **custom_ids.without_key(decoded)}
        return custom_ids.with_names(decoded, status)


def kept_arguments(home: Home, mark: str, key: str) -> Arguments:
    with discord_links.opened(home) as linked:
        kept = linked.arguments(mark, key)
    if kept is None:
        raise custom_ids.stale()
    return msgspec.json.decode(kept, type=Arguments)


def no_campaign() -> Refusal:
    return Refusal(
        "no_campaign",
        "No campaign plays in this channel. "
        "A GM can begin one with /campaign start, or bring one with /campaign link.",
    )


@contextmanager
def open_session(
    home: Home, request: Request, roller: Roller = system_roller
) -> Iterator[Session | None]:
    with discord_links.opened(home) as linked:
        link = linked.in_channel(request.channel)
        character = linked.seats(link.mark).get(request.user) if link else None
    if link is None or link.server != request.server:
        yield None
        return
    seat = GM if request.user == link.gm else Seat(character=character)
    with open_linked(home, link, seat, roller) as session:
        yield session


@contextmanager
def open_linked(
    home: Home, link: ChannelLink, seat: Seat, roller: Roller = system_roller
) -> Iterator[Session | None]:
    """None if the campaign's file has gone, or been replaced by another."""
    # Asked first, since the refusal for an unknown name would suggest other campaigns' names.
    if not home.spelling(link.campaign):
        yield None
        return
    with Table(home, link.campaign, roller) as table:
        yield (
            Session(link, table, seat) if discord_links.mark_of(table.store) == link.mark else None
        )
