"""A command that waits, with a warning or a preview, for a button to let it go on."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from ..rules.structs import replace
from ..storage import discord_links
from ..storage.home import Home
from ..table.text.line import Line
from . import custom_ids
from .buttons import GO_ON, Press
from .messages import Answer, Message, Payload, Request
from .session import Session, kept_arguments


class _Held(Struct, frozen=True):
    """It keeps the first request's id, so a second press does nothing again."""

    id: int
    command: str
    arguments: dict[str, str | int | bool | list[str]]
    attachments: Payload
    warned: str


def ask(
    request: Request,
    arguments: Mapping[str, object],
    session: Session,
    lines: Sequence[Line],
    label: str = "Go on",
    warned: str = "",
) -> Answer:
    given = {"id": request.id, "command": request.command, "arguments": arguments}
    held = msgspec.json.encode(given | {"attachments": request.attachments, "warned": warned})
    press = Press(
        label, GO_ON, {}, "danger" if warned else "primary", apart={"held": held.decode()}
    )
    return Answer(private=Message(lines, session.buttons([press])))


def resumed(home: Home, request: Request) -> Request:
    """The request that a press lets go on, as if its presser had typed it."""
    with discord_links.opened(home) as linked:
        link = linked.in_channel(request.channel)
    if link is None:
        raise custom_ids.stale()
    kept = kept_arguments(home, link.mark, custom_ids.key_in(request.arguments) or "")
    held = msgspec.json.decode(str(kept["held"]), type=_Held)
    return replace(request, tag=None, **msgspec.structs.asdict(held))
