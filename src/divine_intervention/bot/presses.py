"""What a button means. That is kept on the disk, so that buttons work after a restart.

Discord holds only the button's id, `tag|key`, where the tag is that of the campaign. An id grants
nothing: whoever presses it acts from their own seat.
"""

import logging
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..storage import discord_links
from ..storage.home import Home
from .markdown import clip_middle
from .messages import MOST, Button, Form, Payload, Request, Style

log = logging.getLogger(__name__)

_LABEL = 80


class Press(Struct, frozen=True):
    """A command to run, once any `form` is filled in.

    One that goes on with an earlier `request` takes its id, so a second press does nothing again.
    """

    label: str
    command: str
    arguments: Mapping[str, Any]
    style: Style = "secondary"
    form: Form | None = None
    request: int | None = None
    attachments: Payload = {}

    @property
    def key(self) -> str:
        """The same for two that do the same, whatever they say."""
        meaning = msgspec.json.encode(replace(self, label="", style="secondary"), order="sorted")
        return sha256(meaning).hexdigest()[:24]


def again(
    request: Request, label: str, more: Mapping[str, object], style: Style = "secondary"
) -> Press:
    """The same request, with these arguments too."""
    arguments = {**request.arguments, **more}
    return Press(label, request.command, arguments, style, None, request.id, request.attachments)


def id_of(mark: str, press: Press) -> str:
    return f"{_tag(mark)}|{press.key}"


def _tag(mark: str) -> str:
    return mark[:10]


def keep(home: Home, mark: str, presses: Iterable[Press]) -> Sequence[Button]:
    """As many as a message holds, and no two alike, which Discord would refuse."""
    shown = list({press.key: press for press in presses}.values())[:MOST]
    if not shown:
        return []
    try:
        with discord_links.opened(home, writing=True) as linked:
            linked.keep_presses(mark, {press.key: msgspec.json.encode(press) for press in shown})
    except Refusal as refused:
        # The action may be in the log by now, so this must not read as its refusal.
        log.warning("A message goes without its buttons. %s", refused.reason)
        return []
    return [
        Button(id_of(mark, press), clip_middle(press.label, _LABEL), press.style) for press in shown
    ]


def find(home: Home, request: Request, id: str) -> tuple[Request, Form | None]:
    """What a press stands for, in its campaign's channel even if it came as a direct message."""
    tag, _, key = id.partition("|")
    with discord_links.opened(home) as linked:
        link = next((link for link in linked.every() if _tag(link.mark) == tag), None)
        kept = linked.press(link.mark, key) if link else None
    if not request.server:
        if link is None or link.channel is None or link.gm != request.user:
            raise Refusal("stale_roll", "You no longer run that campaign in any channel.")
    elif link is None or link.channel != request.channel:
        raise Refusal("stale_roll", "That button’s campaign no longer plays here.")
    if kept is None:
        raise Refusal("stale_roll", "That button is too old. /status shows what you can do now.")
    press = msgspec.json.decode(kept, type=Press)
    meant = replace(
        request,
        id=press.request or request.id,
        server=link.server,
        channel=link.channel,
        command=press.command,
        arguments={**press.arguments, **request.arguments},
        attachments=press.attachments | request.attachments,
        offered=press.request is None,
    )
    return meant, press.form


def stale() -> Refusal:
    return Refusal("stale_roll", "That button is out of date, so nothing was done.")
