"""The discord.py client. It turns interactions into requests, and never touches a file."""

import asyncio
import io
import logging
from contextlib import AsyncExitStack, suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import discord

from ..files.upload import Upload
from ..rules import limits
from ..rules.dice import Roller
from ..rules.refusals import Refusal
from ..rules.structs import replace
from ..storage.home import Home
from ..table.execution import system_roller
from ..table.rates import Buckets
from . import dispatch, forms, presses, quoting, slash, suggest
from .delivery import SEND_FAILURES, Delivery
from .messages import Answer, Payload, Request, refusal
from .relay import Relay

log = logging.getLogger(__name__)

# Discord allows 3 seconds, and the rest is for the trip there and back.
PATIENCE = 1.5
# What each user may send at once, and then each second. Suggestions follow every key pressed.
REQUESTS = (30, 1.0)
SUGGESTIONS = (60, 5.0)
_TOO_FAST = "That is too many requests at once, so nothing was done. Wait a few seconds."
_FAULT = "The bot has hit a fault, which its host can see. Check /log before you try again."


class Bot(discord.Client):
    def __init__(self, home: Home, roller: Roller = system_roller) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.relay = Relay(self, home)
        self._home, self._roller = home, roller
        self._requests, self._suggestions = Buckets(), Buckets()
        self._suggesting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        definitions: Any = slash.definitions()
        await self.http.bulk_upsert_global_commands(self.application_id, definitions)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.relay.free(channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.relay.free(thread.thread_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data, delivery = cast(Payload, interaction.data or {}), Delivery(interaction)
        if interaction.guild_id is None and "custom_id" not in data:
            await delivery.send(refusal("Campaigns play in a server’s channels. Ask me there."))
            return
        request = _request(interaction, data)
        if interaction.type is discord.InteractionType.autocomplete:
            await self._complete(interaction, request, data)
        elif not self._requests.allows(request.user, *REQUESTS):
            await delivery.send(refusal(_TOO_FAST))
        else:
            await self._serve(delivery, request)

    async def _serve(self, delivery: Delivery, request: Request) -> None:
        async with AsyncExitStack() as held:
            work = asyncio.create_task(self._answer(request, delivery, held))
            await asyncio.wait([work], timeout=PATIENCE)
            if not work.done():
                await delivery.defer()
            try:
                answer = await work
            except Exception:
                await delivery.send(refusal(_FAULT))
                raise
            receipt = await delivery.send(answer)
            try:
                await self.relay.conclude(delivery.channel, answer, receipt)
            except Refusal as refused:
                log.warning("News may be told twice, and spent buttons left. %s", refused.reason)

    async def _answer(self, request: Request, delivery: Delivery, held: AsyncExitStack) -> Answer:
        """The channel's lock is `held` until the answer is sent.

        So a channel whose file is locked holds one thread, not them all.
        """
        try:
            if request.button:
                request, form = await asyncio.to_thread(
                    presses.find, self._home, request, request.button
                )
                if form and delivery.is_a_press:
                    return Answer(form=form)
                delivery.channel = request.channel
            await held.enter_async_context(self.relay.lock(request.channel))
            await self.relay.catch_up(request.channel)
            if request.command == "campaign start":
                await self.relay.free_deleted(request.server, request.user)
            if request.attachments:
                await asyncio.to_thread(dispatch.admit, self._home, request)
                request = await self._with_uploads(request)
            return await asyncio.to_thread(dispatch.answer, self._home, request, self._roller)
        except Refusal as refused:
            return refusal(refused.reason)

    async def _with_uploads(self, request: Request) -> Request:
        uploads: dict[str, object] = {}
        command = slash.commands().get(request.command)
        for field in command.fields if command else ():
            match field.kind, request.arguments.get(field.name):
                case "upload", str(id):
                    uploads[field.name] = await self._fetch(request, id)
                case "uploads", list(ids):
                    uploads[field.name] = [await self._fetch(request, id) for id in ids]
        return replace(request, uploads=uploads)

    async def _fetch(self, request: Request, id: str) -> Upload:
        attachment, command = request.attachments[id], request.command
        name = attachment["filename"]
        if attachment["size"] > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 1_000_000
            raise Refusal("too_large", f"{name} is over the limit of {most} MB. Check the file.")
        try:
            data = await self.http.get_from_cdn(attachment["url"])
        except (discord.NotFound, discord.Forbidden) as error:
            expired = f"Discord’s link to {name} has expired, so nothing was imported."
            raise Refusal("bad_file", f"{expired} Import it again, with /{command}.") from error
        except SEND_FAILURES as error:
            raise Refusal("bad_file", f"Discord would not hand over {name}. Try again.") from error
        return Upload(name, io.BytesIO(data))

    async def _complete(
        self, interaction: discord.Interaction, request: Request, data: Payload
    ) -> None:
        """Suggestions cannot be deferred, so slow ones are dropped."""
        focused = next(option for option in slash.invoked(data)[1] if option.get("focused"))
        command, found = slash.commands().get(request.command), []
        field = slash.field_of(command, focused["name"]) if command else None
        if field and self._suggestions.allows(request.user, *SUGGESTIONS):
            asked = (self._home, request, field, str(focused["value"]))
            lock = self._suggesting.setdefault(request.channel, asyncio.Lock())
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE), lock:
                    found = await asyncio.to_thread(suggest.choices, *asked)
        with suppress(*SEND_FAILURES):
            await interaction.response.autocomplete(
                [discord.app_commands.Choice(name=name, value=value) for name, value in found]
            )


def _request(interaction: discord.Interaction, data: Payload) -> Request:
    request = Request(
        interaction.id,
        interaction.guild_id or 0,
        interaction.channel_id or 0,
        interaction.user.id,
        interaction.permissions.manage_channels,
        interaction.filesize_limit,
        attachments=data.get("resolved", {}).get("attachments", {}),
    )
    if "custom_id" in data:
        return replace(request, button=data["custom_id"], arguments=forms.filled(data))
    if data.get("type") == slash.ON_MESSAGE:
        quoted, bot = quoting.quoted(data), interaction.client.user
        # The bot's own rolls are in the log, so plain /reroll has their buttons.
        own = bot is not None and quoted.author == bot.id
        return replace(request, command="reroll", quoted=None if own else quoted)
    command, options = slash.invoked(data)
    known = slash.commands().get(command)
    return replace(
        request,
        command=command,
        arguments=slash.arguments(known, options) if known else {},
    )
