"""What a channel has yet to hear of its campaign, whichever front end did it.

The bot's own actions are told this way too, so that each is told once and in the log's order.
"""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

from ..rules.structs import replace
from ..storage import discord_links
from ..storage.home import Home
from ..table.commands.news import News
from ..table.text.line import Line, count
from ..table.views.news import Item, NewsView
from . import buttons, reminders
from .buttons import Press
from .custom_ids import meaning
from .markdown import MESSAGE, size
from .messages import Answer, Button, Message, Receipt
from .session import Session

MOST_MESSAGES = 3
# The rest of a message is for what is said beside its buttons.
_ROOM = MESSAGE - 500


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
    news = session.table.perform(News(after)).data
    presses = buttons.for_channel(news)
    live = {meaning(press.id(session.tag)): press for press in presses}
    posts = posted(session.table.home, session.link.channel or 0)
    messages = _messages(news, session.link.mark)
    if messages:
        showing = {meaning(button.id) for shown in posts.values() for button in shown}
        due = [press for id, press in live.items() if _is_due(press, id in showing, news)]
        messages[-1] = _with_buttons(messages[-1], due, news, session)
        messages[-1] = _with_call(messages[-1], due, news, session.link.gm if ping else None)
    # An amount can still be given once its roll has closed.
    waiting = list(reminders.waiting(news.gm_status))
    amounts = (press for each in waiting if each.kind == "amount" for press in each.presses)
    tidy = spent(posts, {*live, *(meaning(press.id(session.tag)) for press in amounts)})
    raised = reminders.besides((each for each in waiting if _is_raised(each, news)), presses)
    return Answer(
        messages,
        tidy=tidy,
        mark=session.link.mark,
        head=news.head,
        direct=reminders.messages(raised, session, direct=True),
        gm=session.link.gm,
    )


def _is_raised(matter: reminders.Matter, news: NewsView) -> bool:
    """By a player, that is. The GM is told of their own doings wherever they did them."""
    played = [item for item in news.items if item.by_player]
    if matter.kind == "death":
        return any(matter.who in item.changed for item in played)
    return matter.kind in ("amount", "verdict") and any(item.reroll for item in played)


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
        many = count(left_out + news.more, "earlier action") + " or more" * news.more
        summary = Line(f"Not shown here: {many}. See /log and /status.", "quiet")
        messages[0] = replace(messages[0], lines=[summary, *messages[0].lines])
    return messages


def _message(items: Sequence[Item], mark: str) -> Message:
    nonce = sha256(f"{mark} {items[0].action} {items[-1].action}".encode()).hexdigest()[:20]
    lines = [line for item in items for line in item.lines]
    return Message(lines, up_to=items[-1].action, nonce=nonce)


def _changed(news: NewsView) -> set[str]:
    return {name for item in news.items for name in item.changed}


def _is_due(press: Press, showing: bool, news: NewsView) -> bool:
    """A button is shown once, and again beside news of someone whom it could save."""
    offer = press.offer
    if offer is None or offer.price is None:
        return not showing
    if offer.kind == "paper_harm":
        return any(item.blow and offer.subject in item.changed for item in news.items)
    changed = _changed(news)
    killing = {each.roll for each in news.status.prompts if each.roll and each.who in changed}
    return not showing or offer.subject in changed or offer.roll in killing


def _with_buttons(message: Message, due: list[Press], news: NewsView, session: Session) -> Message:
    changed, offers = _changed(news), [press.offer for press in due]
    urgent = [Line(each.text, "bad") for each in news.status.prompts if due and each.who in changed]
    why = buttons.reasons(each for each in news.withheld if each.remedy in offers)
    return replace(message, lines=[*message.lines, *urgent, *why], buttons=session.buttons(due))


def _with_call(message: Message, due: list[Press], news: NewsView, gm: int | None) -> Message:
    """Say what the table now waits for, and ping the `gm` unless they are the one who acted."""
    asked = {(each.offer.kind, each.offer.roll) for each in due if each.offer}
    lines = [Line(each.text) for each in news.amounts if ("amend", each.roll) in asked]
    needs = ["the damage waits for your word"] * bool(lines)
    for roll in (each for each in news.status.open_rolls if ("judge", each.id) in asked):
        lines.append(Line(f"{roll.title} waits for the GM’s verdict. Until then, the harm stands."))
        needs = ["a reroll waits for your verdict"]
    new = {id for item in news.items for id in item.pleas}
    if pleas := sum(plea.id in new for plea in news.status.requests):
        needs.append(
            f"{'a plea waits' if pleas == 1 else f'{pleas} pleas wait'} for your judgement"
        )
    if not (gm and needs):
        return replace(message, lines=[*message.lines, *lines])
    call = Line(f"{', and '.join(needs)}.", label=f"<@{gm}>")
    return replace(message, lines=[*message.lines, *lines, call], members=[gm], ping=gm)


def posted(home: Home, channel: int) -> dict[int, list[Button]]:
    """The buttons that the channel's messages still carry."""
    with discord_links.opened(home) as linked:
        posts = linked.posts(channel)
    return {id: msgspec.json.decode(data, type=list[Button]) for id, data in posts.items()}


def spent(posts: dict[int, list[Button]], live: set[frozenset[str]]) -> dict[int, list[Button]]:
    """The buttons to leave on each message that has others."""
    kept = {id: [each for each in shown if meaning(each.id) in live] for id, shown in posts.items()}
    return {id: shown for id, shown in kept.items() if shown != posts[id]}


def remember(home: Home, channel: int, answer: Answer, receipt: Receipt) -> None:
    """Note how far the channel has been told, and which buttons its messages now carry."""
    up_to = receipt.up_to if receipt.failure else answer.head
    with discord_links.opened(home, writing=True) as linked:
        if answer.mark and up_to:
            linked.tell(answer.mark, up_to)
        for message, shown in (receipt.posts | answer.tidy).items():
            linked.post(channel, message, msgspec.json.encode(shown) if shown else None)
