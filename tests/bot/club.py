"""A simulated server with a GM, two players and a stranger."""

import asyncio

import discord

from divine_intervention.bot import slash
from divine_intervention.bot.client import Bot
from divine_intervention.storage import discord_links
from divine_intervention.storage.home import Home
from divine_intervention.table import service
from divine_intervention.table.commands.party import Add, Edit
from divine_intervention.table.open_table import Table


def labels(message):
    return [button["label"] for button in buttons(message)]


def buttons(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [button for row in rows for button in row["components"]]


def button(message, start):
    """The id of the one button whose label starts like this."""
    (found,) = (each for each in buttons(message) if each["label"].startswith(start))
    return found["custom_id"]


def whispered(result):
    """The text of an interaction that was answered only in private."""
    messages = [result.response, *result.followups]
    assert all(message.ephemeral for message in messages)
    return "\n".join(message.content for message in messages)


class Club:
    def __init__(self, env, faces, name="Club"):
        self.env = env
        # The bot's dice show these next, and then 10s.
        self.faces = faces
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("game")
        self.gm, self.ann, self.bob, self.stranger = (
            self.guild.add_member(env.create_user(each)) for each in ("gm", "ann", "bob", "eve")
        )

    async def by(self, member, command, /, **options):
        """A number is typed the same way whether its option takes numbers or text."""
        for name, value in options.items():
            field = slash.field_of(slash.commands()[command], name)
            if type(value) is int and (field.kind != "number" or field.no_plus):
                options[name] = str(value)
        return await member.slash(self.channel, command, **options)

    async def run(self, command, /, **options):
        """As the GM."""
        return await self.by(self.gm, command, **options)

    async def press(self, member, message, start):
        return await member.click(message, custom_id=button(message, start))

    async def spend(self, member, message, start):
        """Press everyone's button, and then the one under its terms. Gives the news."""
        terms = await self.press(member, message, start)
        await self.press(member, terms.response, "")
        return self.last

    async def judge(self, message, verdict):
        (label,) = (label for label in labels(message) if label.endswith(verdict))
        return await self.press(self.gm, message, label)

    async def confirmed(self, command, /, **options):
        """As the GM, a command that shows what it would do first."""
        preview = await self.run(command, **options)
        return await self.press(self.gm, [preview.response, *preview.followups][-1], "")

    @property
    def direct(self):
        """The bot's direct messages to the GM."""
        return self.gm.user.dm_channel.history()

    async def set_up(self):
        """Ann plays Rannos, who has no point left, and Bob plays Lars."""
        await self.run("campaign start", name="Thursday")
        # The rest is quicker done behind the bot's back.
        with discord_links.opened(Home(), writing=True) as linked:
            link = linked.in_channel(self.channel.id)
            with Table(Home(), link.campaign) as table:
                service.run(table, Add, {"who": "Rannos", "hp": 20, "god": "Larani"})
                service.run(table, Add, {"who": "Lars", "level": 5, "hp": 30, "god": "Peoni"})
                service.run(table, Edit, {"who": "Rannos", "points": 0})
                linked.tell(link.mark, table.head())
                linked.seat(link.mark, self.ann.id, table.seat_of("Rannos").number)
                linked.seat(link.mark, self.bob.id, table.seat_of("Lars").number)

    async def ogre_hits(self):
        await self.run(
            "roll", who="Ogre", expression="d20+8", kind="attack", vs=18, target="Rannos", dice="15"
        )
        return self.last

    async def relay(self, rounds=1):
        """Let the bot look for what was done elsewhere. Gives how many campaigns it opened."""
        opened = 0
        for _ in range(rounds):
            opened += len(await asyncio.gather(*await self.env.bot.relay.round()))
        await self.env.settle()
        return opened

    async def restart(self):
        await self.env.restart_bot(make_bot(self.faces))

    @property
    def heard(self):
        """Every message that anyone in the channel can read."""
        return [each for each in self.channel.history() if not each.flags.ephemeral]

    @property
    def last(self):
        return self.heard[-1]

    def pinged(self, message):
        return list(self.env.backend.get_message(self.channel.id, message.id).ping_user_ids)

    def again(self, message):
        """A message as it now stands."""
        return next(each for each in self.heard if each.id == message.id)

    def manager(self):
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
        return self.guild.add_member(self.env.create_user("mod"), roles=[role])


def make_bot(faces):
    return Bot(Home(), lambda sides: faces.pop(0) if faces else min(10, sides))
