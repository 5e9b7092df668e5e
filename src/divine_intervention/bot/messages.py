"""What comes from Discord and what goes back, as plain data that any thread may hold."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from ..table.text.line import Line

# JSON as Discord sends it.
Payload = dict[str, Any]
Style = Literal["primary", "secondary", "success", "danger"]
# Discord's limit on a message's buttons, a list's choices and a command's options.
MOST = 25


class Passage(Struct, frozen=True):
    """A message's content, or an embed's description or `field`, under the embed's `title`.

    `meta` is what the embed says of all its fields.
    """

    whose: str
    title: str
    text: str
    field: str = ""
    meta: str = ""


class Quoted(Struct, frozen=True):
    """The message that a message command was used on."""

    id: int
    author: int | None
    passages: Sequence[Passage]


class Request(Struct, frozen=True):
    """A slash command, a command on a `quoted` message, or a `button` or its form.

    `offered` is whether the bot, and not the user, wrote its arguments. `manager` is whether the
    user may manage the channel. `attachments` are as Discord describes them, and `uploads` the
    arguments fetched from them.
    """

    id: int
    server: int
    channel: int
    user: int
    manager: bool
    upload_limit: int
    command: str = ""
    arguments: Mapping[str, Any] = {}
    button: str | None = None
    offered: bool = False
    quoted: Quoted | None = None
    attachments: Payload = {}
    uploads: Mapping[str, object] = {}


class Form(Struct, frozen=True):
    """Fields of a `command`, by name. `choices` narrows what some of them may be."""

    title: str
    command: str
    required: Sequence[str]
    optional: Sequence[str] = ()
    choices: dict[str, list[str]] = {}


class Button(Struct, frozen=True):
    id: str
    label: str
    style: Style = "secondary"


class Message(Struct, frozen=True):
    """A line's label that is one of the `members`, such as `<@123>`, shows as that member.

    Only the one to `ping` is notified. News tells of the campaign's `actions`, by number, and
    Discord posts it once however often its `nonce` is sent within a few minutes.
    """

    lines: Sequence[Line]
    buttons: Sequence[Button] = ()
    files: Sequence[tuple[str, bytes]] = ()
    members: Sequence[int] = ()
    ping: int | None = None
    actions: dict[int, list[Line]] = {}
    nonce: str | None = None


class Post(Struct, frozen=True):
    """A message in the channel. Once `retold`, it says no more than its `actions`."""

    buttons: list[Button]
    actions: dict[int, list[Line]]
    retold: bool = False


class Answer(Struct, frozen=True):
    """`public` is for the channel, and `private` and then `further` for whoever asked.

    `direct` is for the `gm` alone when someone else has acted, and so goes as direct messages.

    Discord lets anyone read the options of a command that was answered in public, so a
    `discreet` answer tells the channel in a message of its own. `mended` are earlier
    messages, as they should now stand. Once `public` is sent, the channel of the campaign
    with this `mark` has heard all that it may of the actions up to `head`.
    """

    public: Sequence[Message] = ()
    private: Message | None = None
    discreet: bool = False
    refused: bool = False
    mended: dict[int, Post] = {}
    mark: str | None = None
    head: int | None = None
    further: Sequence[Message] = ()
    direct: Sequence[Message] = ()
    gm: int | None = None
    form: Form | None = None


class Receipt(Struct, frozen=True):
    """What reached the channel: each new message, and how far it told.

    `failure` says why the rest did not.
    """

    posts: dict[int, Post] = {}
    up_to: int | None = None
    failure: str | None = None


def refusal(reason: str) -> Answer:
    return Answer(private=Message([Line(reason)]), refused=True)
