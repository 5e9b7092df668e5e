"""What a channel has yet to hear of its campaign, whichever front end did it.

The bot's own actions are told this way too, so that each is told once and in the log's order.
"""

from collections.abc import Sequence
from hashlib import sha256

from ..rules.names import listed
from ..rules.structs import replace
from ..storage import discord_links
from ..table.text.line import Line, Tone, count
from ..table.views.news import RULINGS, Item, NewsView
from ..table.views.situations import Situation
from . import buttons, posts, reminders
from .markdown import MESSAGE, size
from .messages import Answer, Message
from .presses import Press, id_of
from .session import Session

MOST_MESSAGES = 3
# The rest of a message is for what is said beside its buttons.
_ROOM = MESSAGE - 500
# These are said beside their buttons. The news itself says the rest.
_SAID: dict[str, Tone] = {"last_chance": "bad", "killed": "bad", "amount": "plain"}
_CALLS = {
    "verdict": "a reroll waits for your verdict",
    "amount": "the damage waits for your word",
    "plea": "a plea waits for your judgement",
}
# The situations whose buttons a message is to carry.
_Due = list[tuple[Situation, list[Press]]]


def told(session: Session) -> int:
    """The last action that the channel has heard of, or the latest if that was never noted."""
    home, mark, head = session.table.home, session.link.mark, session.table.head()
    with discord_links.opened(home) as linked:
        noted = linked.told(mark)
    if noted is not None:
        # An older copy of the file may be standing in for it.
        return min(noted, head)
    with discord_links.opened(home, writing=True) as linked:
        linked.tell(mark, head)
    return head


def since(session: Session, after: int, *, ping: bool = True) -> Answer:
    """The messages to send, and the spent buttons to take off earlier ones."""
    news, mark = session.news(after), session.link.mark
    posted = posts.posted(session.table.home, session.link.channel or 0)
    messages = _messages(news, mark)
    if messages:
        showing = {button.id for post in posted.values() for button in post.buttons}
        due = _due(news, showing, mark)
        messages[-1] = _with_buttons(messages[-1], due, session)
        if ping:
            messages[-1] = _with_call(messages[-1], due, session.link.gm)
    live = {id_of(mark, press) for situation in news.shared for press in buttons.of(situation)}
    raised = (situation for situation in news.for_gm if _is_raised(situation, news))
    return Answer(
        messages,
        mended=posts.outdated(posted, live, [item.undoes for item in news.items if item.undoes]),
        mark=mark,
        head=news.head,
        direct=reminders.messages(raised, session, direct=True),
        gm=session.link.gm,
    )


def _is_raised(situation: Situation, news: NewsView) -> bool:
    """By a player, that is. The GM is told of their own doings wherever they did them."""
    played = [item for item in news.items if item.by_player]
    if situation.kind == "death":
        return any(situation.subject in item.changed for item in played)
    return situation.kind in RULINGS and any(item.reroll for item in played)


def _messages(news: NewsView, mark: str) -> list[Message]:
    """Whole actions, as many to a message as fit. Only the latest few messages are sent."""
    groups: list[list[Item]] = []
    room = 0
    for item in news.items:
        needed = size(item.lines)
        if needed > room:
            groups.append([])
            room = _ROOM
        groups[-1].append(item)
        room -= needed
    messages = [_message(group, mark) for group in groups[-MOST_MESSAGES:]]
    left_out = sum(map(len, groups[:-MOST_MESSAGES]))
    if left_out or news.more:
        many = count(left_out + news.more, "earlier action")
        if news.more:
            many += " or more"
        summary = Line(f"Not shown here: {many}. See /log and /status.", "quiet")
        messages[0] = replace(messages[0], lines=[summary, *messages[0].lines])
    return messages


def _message(items: Sequence[Item], mark: str) -> Message:
    nonce = sha256(f"{mark} {items[0].action} {items[-1].action}".encode()).hexdigest()[:20]
    lines = [line for item in items for line in item.lines]
    return Message(lines, actions={item.action: item.lines for item in items}, nonce=nonce)


def _due(news: NewsView, showing: set[str], mark: str) -> _Due:
    """A button is shown once, and again beside news of someone whom it could save."""
    changed = {name for item in news.items for name in item.changed}
    due = []
    for situation in news.shared:
        found = buttons.of(situation)
        if situation.subject in changed and situation.kind != "plea":
            due.append((situation, found))
        elif situation.waits or situation.kind == "roll":
            unseen = [press for press in found if id_of(mark, press) not in showing]
            if unseen:
                due.append((situation, unseen))
    return due


def _with_buttons(message: Message, due: _Due, session: Session) -> Message:
    lines = list(message.lines)
    for situation, _ in due:
        if situation.kind in _SAID:
            lines.append(Line(situation.text, _SAID[situation.kind]))
    lines += buttons.reasons(barred for situation, _ in due for barred in situation.withheld)
    shown = session.buttons(press for _, found in due for press in found)
    return replace(message, lines=lines, buttons=shown)


def _with_call(message: Message, due: _Due, gm: int) -> Message:
    """Ping the GM if the table now waits for them."""
    calls = [_CALLS[asked.kind] for asked, found in due if found and asked.kind in _CALLS]
    if not calls:
        return message
    call = Line(f"{listed(dict.fromkeys(calls))}.", label=f"<@{gm}>")
    return replace(message, lines=[*message.lines, call], members=[gm], ping=gm)
