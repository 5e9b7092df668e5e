"""Sending an answer. The action is already in the log, so a failed send never runs it again."""

import io
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypedDict, cast

import aiohttp
import discord
from msgspec import Struct

from ..table.text.line import Line
from . import forms
from .markdown import pages
from .messages import Answer, Button, Form, Message, Payload, Post, Receipt, refusal

log = logging.getLogger(__name__)

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_PUBLIC_PAGES = 2
_PRIVATE_PAGES = 4
_DONE = Message([Line("Done.", "quiet")])
_UNHEARD = Line("That is saved, but the channel could not be told yet. Do not repeat it: see /log.")


class _Options(TypedDict, total=False):
    content: str
    view: discord.ui.View
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions


class _Page(Struct, frozen=True):
    text: str
    nonce: str
    buttons: Sequence[Button] = ()
    files: Sequence[tuple[str, bytes]] = ()
    ping: int | None = None

    def options(self) -> _Options:
        """Made anew for each try, since sending uses a file up."""
        options: _Options = {"content": self.text}
        if self.buttons:
            options["view"] = _view(self.buttons)
        if self.files:
            options["files"] = [discord.File(io.BytesIO(data), name) for name, data in self.files]
        if self.ping:
            options["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=[discord.Object(self.ping)]
            )
        return options


# Sends a page to the channel, and gives its message's id.
_Way = Callable[[_Page], Awaitable[int | None]]


def _view(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        style = discord.ButtonStyle[button.style]
        view.add_item(discord.ui.Button(custom_id=button.id, label=button.label, style=style))
    # Stopped, it is not kept in memory. What each button means is on the disk.
    view.stop()
    return view


def _pages(message: Message, most: int) -> list[_Page]:
    """The last has the buttons and files."""
    (*texts, last), files = pages(message, most)
    nonce = message.nonce or secrets.token_hex(10)
    found = [_Page(text, f"{nonce}{place}") for place, text in enumerate(texts)]
    return [*found, _Page(last, nonce, message.buttons, files, message.ping)]


async def is_deleted(client: discord.Client, channel: int) -> bool:
    """Only if Discord says so. One that the bot merely cannot see may come back."""
    try:
        await client.fetch_channel(channel)
    except SEND_FAILURES as error:
        return isinstance(error, discord.NotFound)
    return False


class Channel:
    def __init__(self, client: discord.Client, id: int) -> None:
        self._channel = client.get_partial_messageable(id)

    async def announce(
        self, messages: Sequence[Message], first: _Way | None = None, spare: _Way | None = None
    ) -> Receipt:
        """Send in order, until one cannot be sent. The `first` way serves only the first page."""
        posts: dict[int, Post] = {}
        up_to = None
        for message in messages:
            for page in _pages(message, _PUBLIC_PAGES):
                ways = [way for way in (first, self._post, spare) if way]
                for way in ways:
                    try:
                        id = await way(page)
                        break
                    except SEND_FAILURES as error:
                        failure = str(error) or type(error).__name__
                else:
                    return Receipt(posts, up_to, failure)
                first = None
                if id:
                    posts[id] = Post(list(page.buttons), message.actions)
            up_to = max(message.actions, default=up_to)
        return Receipt(posts, up_to)

    async def mend(self, posts: dict[int, Post]) -> None:
        """A button that cannot be taken off does no harm: it is refused when pressed."""
        for id, post in posts.items():
            message, view = self._channel.get_partial_message(id), _view(post.buttons)
            with suppress(*SEND_FAILURES):
                if post.retold:
                    lines = [line for told in post.actions.values() for line in told]
                    text = _pages(Message(lines), 1)[0].text
                    await message.edit(content=text, attachments=[], view=view)
                else:
                    await message.edit(view=view)

    async def _post(self, page: _Page) -> int:
        sent = await self._channel.send(**page.options(), nonce=page.nonce)
        return sent.id


async def send_direct(client: discord.Client, user: int, messages: Sequence[Message]) -> None:
    """Nothing is lost if they take no direct messages: it all waits in their /status."""
    try:
        channel = await client.create_dm(discord.Object(user))
        failure = (await Channel(client, channel.id).announce(messages)).failure
    except SEND_FAILURES as error:
        failure = str(error)
    if failure:
        log.warning("A GM could not be sent a direct message: %s", failure)


class Delivery:
    """One interaction's replies. Its token is never kept, since it lasts only 15 minutes."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        # The game's channel, which a press in a direct message has yet to find.
        self.channel = interaction.channel_id or 0
        self._direct = interaction.guild_id is None
        # A button on a private message is answered in that message's place.
        message = interaction.message
        self._in_place = bool(message and (message.flags.ephemeral or self._direct))
        self.is_a_press = interaction.type is discord.InteractionType.component
        self._original_free = True
        self._followed = False

    async def defer(self) -> None:
        """For a slow answer, or one with a file: its upload counts against Discord's 3 seconds.

        Always in private, since what the answer will be may not yet be known.
        """
        if self._interaction.response.is_done():
            return
        with suppress(*SEND_FAILURES):
            await self._interaction.response.defer(ephemeral=True, thinking=not self._in_place)

    async def send(self, answer: Answer) -> Receipt:
        if answer.form:
            await self._open(answer.form)
            return Receipt()
        receipt = await self._send(answer)
        for message in answer.further:
            await self._send_private(message)
        return receipt

    async def _open(self, form: Form) -> None:
        """A form can only be the first response, so one that was deferred cannot open."""
        if self._interaction.response.is_done():
            await self._send(refusal("The bot was too slow to open that form. Press it again."))
            return
        id = cast(Payload, self._interaction.data)["custom_id"]
        with suppress(*SEND_FAILURES):
            await self._interaction.response.send_modal(forms.modal(id, form))

    async def _send(self, answer: Answer) -> Receipt:
        public, private, response = answer.public, answer.private, self._interaction.response
        if answer.refused and self._in_place:
            self._in_place, self._original_free = False, not response.is_done()
        if not public:
            await self._send_private(private or _DONE)
            return Receipt()
        if _pages(public[0], _PUBLIC_PAGES)[0].files:
            await self.defer()
        openly = not (answer.discreet or self._in_place or response.is_done())
        if not openly:
            await self._send_private(private or _DONE)
        receipt = await Channel(self._interaction.client, self.channel).announce(
            public, self._respond if openly else None, None if self._direct else self._follow
        )
        if receipt.failure:
            log.warning("An action is saved, but its channel was not told: %s", receipt.failure)
            await self._send_private(Message([_UNHEARD, *public[-1].lines]))
        if openly and (private or not response.is_done()):
            await self._send_private(private or _DONE)
        if not (receipt.failure or openly or private or self._followed):
            with suppress(*SEND_FAILURES):
                await self._interaction.delete_original_response()
        return receipt

    async def _send_private(self, message: Message) -> None:
        interaction, response = self._interaction, self._interaction.response
        try:
            for page in _pages(message, _PRIVATE_PAGES):
                if page.files:
                    await self.defer()
                first, self._original_free = self._original_free, False
                options = page.options()
                view, files = options.get("view"), options.get("files", discord.utils.MISSING)
                if first and response.is_done():
                    await interaction.edit_original_response(
                        content=page.text, view=view, attachments=files
                    )
                elif first and self._in_place:
                    await response.edit_message(content=page.text, view=view, attachments=files)
                elif not response.is_done():
                    await response.send_message(**options, ephemeral=True)
                else:
                    await interaction.followup.send(**options, ephemeral=True)
        except SEND_FAILURES as error:
            log.warning("A private reply could not be sent: %s", error)

    async def _respond(self, page: _Page) -> int | None:
        sent = await self._interaction.response.send_message(**page.options())
        self._original_free = False
        return sent.message_id

    async def _follow(self, page: _Page) -> int:
        """This needs no permission in the channel, but shows as a reply to the original."""
        sent = await self._interaction.followup.send(**page.options(), wait=True)
        self._followed = True
        return sent.id
