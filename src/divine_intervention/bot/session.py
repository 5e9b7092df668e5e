"""One user at their channel's table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from ..rules.dice import Roller
from ..rules.refusals import Refusal
from ..storage import discord_links
from ..storage.discord_links import ChannelLink
from ..storage.home import Home
from ..table import service
from ..table.commands.status import Status
from ..table.execution import system_roller
from ..table.open_table import Table
from ..table.seats import GM, Seat
from ..table.text.line import Line
from ..table.views.news import NewsView, news
from ..table.views.status import StatusView
from . import presses
from .messages import Answer, Button, Message, Request
from .presses import Press


class Session(Struct, frozen=True):
    link: ChannelLink
    table: Table
    seat: Seat

    def status(self, seat: Seat) -> StatusView:
        return service.run(self.table, Status, seat=seat).data

    def news(self, after: int) -> NewsView:
        with self.table.reading() as (store, state):
            return news(store, state, after)

    def buttons(self, shown: Iterable[Press]) -> Sequence[Button]:
        return presses.keep(self.table.home, self.link.mark, shown)

    def whisper(self, lines: Sequence[Line], shown: Iterable[Press] = ()) -> Answer:
        """An answer for this user alone."""
        return Answer(private=Message(lines, self.buttons(shown)))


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
