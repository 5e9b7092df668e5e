"""`/campaign`: starting, linking and seating."""

import re
import secrets

from ..rules.names import listed, same
from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..storage import discord_links
from ..storage.discord_links import ChannelLink, Links
from ..storage.home import Home
from ..table.commands.setup import New, begin
from ..table.execution import local_time
from ..table.seats import ONLOOKER, Seat, forbidden
from ..table.text.line import Line, head
from ..table.text.narration.party import playing
from . import posts, slash
from .messages import Answer, Message, Request
from .session import Session, no_campaign

# How many campaigns may be started from Discord. The host's own do not count.
EACH_USER = 5
EACH_SERVER = 20
IN_ALL = 200

_NEXT = Line("Next: /add each character, and /campaign seat their player.", "quiet")
_OWN_GODS = Line("Send your table of gods with /pantheon, or make each with /god.", "quiet")


def run(home: Home, request: Request, session: Session | None) -> Answer:
    action = request.command.removeprefix("campaign ")
    given = {
        field.name: field.clean(request.arguments[field.name])
        for field in slash.commands()[request.command].fields
        if field.name in request.arguments
    }
    if action in ("start", "link"):
        if session:
            raise Refusal(
                "name_taken",
                f"{session.link.title} already plays in this channel. "
                "Use another channel, or free this one with /campaign unlink.",
            )
        with discord_links.opened(home, writing=True) as linked:
            if action == "link":
                return _link(home, linked, request, given["code"])
            return _start(home, linked, request, New(**given))
    if session is None:
        raise no_campaign()
    if action == "seats":
        return _seats(home, session)
    if not session.seat.gm:
        raise forbidden(f"Only the GM can use /{request.command}. Ask them.")
    if action == "seat":
        return _seat(home, session, int(given["member"]), given["character"])
    with discord_links.opened(home, writing=True) as linked:
        if action == "unseat":
            return _unseat(linked, session.link, int(given["member"]))
        return _hand_over(linked, session.link, int(given["member"]))


def _told(member: int, text: str, *more: Line, headline: str = "") -> Answer:
    lines = [Line(text, label=f"<@{member}>"), *more]
    if headline:
        lines.insert(0, head(headline))
    return Answer([Message(lines, members=[member])])


def _bring(home: Home, linked: Links, link: ChannelLink) -> None:
    """The channel hears what happens from now on, and none of the past."""
    linked.save(link)
    linked.forget_posts(link.channel or 0)
    linked.tell(link.mark, discord_links.head_of(home, link.campaign))


def _start(home: Home, linked: Links, request: Request, new: New) -> Answer:
    title, there = new.name, set(home.names())
    kept = [link for link in linked.every() if link.campaign in there]
    for old in kept:
        own = (old.server, old.gm) == (request.server, request.user) and same(old.title, title)
        if own and discord_links.is_there(home, old.campaign, old.mark):
            if old.channel:
                raise Refusal(
                    "name_taken",
                    f"Your campaign {old.title} plays in another channel. "
                    "To move it, use /campaign unlink there first. Or choose another name.",
                )
            _bring(home, linked, replace(old, channel=request.channel))
            return _told(old.gm, "the GM", headline=f"{old.title} goes on from where it stopped.")
    _require_room([link for link in kept if link.starter], request)
    # The random part keeps servers from colliding, or learning one another's names.
    plain = " ".join(re.findall(r"\w+", title))[:40].strip()
    name = f"{plain} (Discord {secrets.token_hex(4)})".strip()
    begin(home, name, new.game, local_time().isoformat(timespec="seconds"), new.choices)
    mark, user = discord_links.marked(home, name), request.user
    _bring(
        home, linked, ChannelLink(mark, name, title, request.server, request.channel, user, user)
    )
    hints = [_NEXT]
    if not new.choices.harn and new.rules != "points":
        hints.append(_OWN_GODS)
    return _told(user, "the GM", *hints, headline=f"{title} begins{playing(new.game)}.")


def _require_room(started: list[ChannelLink], request: Request) -> None:
    for whose, made, most in (
        ("You have", sum(link.starter == request.user for link in started), EACH_USER),
        ("This server has", sum(link.server == request.server for link in started), EACH_SERVER),
        ("This bot has", len(started), IN_ALL),
    ):
        if made >= most:
            raise Refusal(
                "too_large",
                f"{whose} started {most} campaigns from Discord, which is the limit. "
                "Ask the bot’s host to make one and give you its code, for /campaign link.",
            )


def _link(home: Home, linked: Links, request: Request, code: str) -> Answer:
    found = linked.redeem(code)
    if found is None or not discord_links.is_there(home, *found):
        raise forbidden(
            "That code is wrong, used or out of date. The host can make another with divine link."
        )
    name, mark = found
    old = next((link for link in linked.every() if link.mark == mark), None)
    if old and old.server != request.server:
        linked.forget(mark)
    title, starter = (old.title, old.starter) if old else (name, None)
    linked.unseat(mark, request.user)
    link = ChannelLink(mark, name, title, request.server, request.channel, request.user, starter)
    _bring(home, linked, link)
    hint = Line("Next: /campaign seat each player on their character.", "quiet")
    return _told(request.user, "the GM", hint, headline=f"{title} now plays in this channel.")


def _seat(home: Home, session: Session, member: int, character: str) -> Answer:
    if member == session.link.gm:
        raise Refusal("invalid", "The GM needs no seat, and can already act for any character.")
    seat = session.table.seat_of(character)
    with discord_links.opened(home, writing=True) as linked:
        linked.seat(session.link.mark, member, seat.number)
    return _told(member, f"now plays {session.status(seat).seat.who}")


def _unseat(linked: Links, link: ChannelLink, member: int) -> Answer:
    if not linked.unseat(link.mark, member):
        raise Refusal("invalid", "They have no seat here. To see who has: /campaign seats")
    return _told(member, "no longer has a seat")


def _hand_over(linked: Links, link: ChannelLink, member: int) -> Answer:
    linked.unseat(link.mark, member)
    linked.save(replace(link, gm=member))
    return _told(member, f"now the GM of {link.title}")


def _seats(home: Home, session: Session) -> Answer:
    link = session.link
    with discord_links.opened(home) as linked:
        seats = linked.seats(link.mark)
    plays = {user: session.status(Seat(character=id)).seat.who for user, id in seats.items()}
    lines = [head(link.title), Line("the GM", label=f"<@{link.gm}>")]
    for user, who in plays.items():
        lines.append(Line(who or "a character who has left the table", label=f"<@{user}>"))
    party = (known.name for known in session.status(ONLOOKER).characters if not known.npc)
    if free := [name for name in party if name not in plays.values()]:
        lines.append(Line(listed(free), "quiet", "No player yet"))
    return Answer(private=Message(lines, members=[link.gm, *seats]))


def unlink(home: Home, request: Request) -> Answer:
    """Opens no campaign, so that a damaged one cannot hold its channel."""
    with discord_links.opened(home, writing=True) as linked:
        link = linked.in_channel(request.channel)
        if link is None:
            raise no_campaign()
        if request.user != link.gm and not request.manager:
            raise forbidden("Only the GM, or someone who can manage this channel, can unlink it.")
        linked.save(replace(link, channel=None))
    hint = "It is kept, seats and all. Its GM can go on with /campaign start and the same name."
    told = head(f"{link.title} no longer plays in this channel.")
    buttonless = posts.outdated(posts.posted(home, request.channel), live=())
    return Answer([Message([told, Line(hint, "quiet")])], mended=buttonless)
