"""What the bot has posted in a channel, so that it can be put right when the game moves on."""

from collections.abc import Collection

import msgspec

from ..rules.structs import replace
from ..storage import discord_links
from ..storage.home import Home
from ..table.text.line import Line
from .messages import Answer, Post, Receipt

# Older ones are remembered only while they carry buttons.
_LATEST = 50
_TAKEN_BACK = [Line("The GM has taken this back.", "quiet")]


def posted(home: Home, channel: int) -> dict[int, Post]:
    """By the id of each message, oldest first."""
    with discord_links.opened(home) as linked:
        stored = linked.posts(channel)
    return {id: msgspec.json.decode(post, type=Post) for id, post in stored.items()}


def outdated(
    posts: dict[int, Post], live: Collection[str], undone: Collection[int] = ()
) -> dict[int, Post]:
    """Those with buttons that are not `live`, or that tell of `undone` actions, put right."""
    mended = {}
    for id, post in posts.items():
        now = replace(post, buttons=[button for button in post.buttons if button.id in live])
        if gone := [action for action in post.actions if action in undone]:
            now = replace(now, actions=post.actions | dict.fromkeys(gone, _TAKEN_BACK), retold=True)
        if now != post:
            mended[id] = now
    return mended


def remember(home: Home, channel: int, answer: Answer, receipt: Receipt) -> None:
    """Note how far the channel has been told, and what its messages now hold."""
    up_to = receipt.up_to if receipt.failure else answer.head
    with discord_links.opened(home, writing=True) as linked:
        if answer.mark and up_to:
            linked.tell(answer.mark, up_to)
        for id, post in (receipt.posts | answer.mended).items():
            linked.post(channel, id, msgspec.json.encode(post))
        for id, stored in list(linked.posts(channel).items())[:-_LATEST]:
            if not msgspec.json.decode(stored, type=Post).buttons:
                linked.forget_post(channel, id)
