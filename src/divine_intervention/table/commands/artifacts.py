"""Artifacts, and who carries them."""

from typing import Annotated

from ...rules import names
from ...rules.points import balance
from ...rules.prayers import pantheon
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from .party import OneCharacter, shown, spelled


class GiveArtifact(Command, frozen=True):
    """Make an artifact or hand it on. Its one point serves a bearer who worships its god."""

    about = About("artifact", "Points", 'artifact "Shield of Tirith" --god Larani --bearer Rannos')
    name: Annotated[str, Field("name", "The artifact.", positional=True)]
    bearer: Annotated[str, fields.character("Who carries it.")]
    god: Annotated[str | None, fields.god("Its god, when it is first made.")] = None

    def run(self, context: Context) -> Reply[OneCharacter]:
        state = context.state
        state.require("points")
        bearer = context.character(self.bearer)
        known = {each.name: each.name for each in state.artifacts.values()}
        name = self.name if self.god else names.match(self.name, known) or self.name
        god, hints = spelled(state, self.god and (pantheon.worshipped(state, self.god) or self.god))
        balance.give_artifact(context.decision, name, god, bearer)
        return shown(context, bearer, hints)
