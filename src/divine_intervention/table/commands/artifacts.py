"""Artifacts, relics and amulets."""

from typing import Annotated

from ...rules import artifacts, names
from ...rules.prayers import pantheon
from ...rules.records import Artifact
from ...rules.refusals import Refusal
from ...rules.state import Character
from ..catalog import fields
from ..catalog.binding import yes_or_no
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..text.line import head
from ..views import party
from ..views.base import View
from .party import spelled

NOBODY = "nobody"


class Borne(View, frozen=True):
    """`character` is the bearer, if it has one."""

    artifact: party.ArtifactView
    character: party.CharacterView | None


class GiveArtifact(Command, frozen=True):
    """Record an artifact, a relic or an amulet, hand it on, or lose it.

    An artifact's one point serves a bearer who worships its god. A relic or an amulet counts in its
    bearer's prayers, and lends no point unless it was an artifact first.
    """

    about = About(
        "artifact", "The party", 'artifact "Shield of Tirith" --god Larani --bearer Rannos'
    )
    name: Annotated[str, Field("name", "What it is called.", positional=True)]
    bearer: Annotated[str | None, fields.character("Who carries it, or “nobody”.")] = None
    god: Annotated[str | None, fields.god("Its god, when it is first made.")] = None
    relic: Annotated[bool | None, fields.flag("It is a Holy Relic of its god.", "prayers")] = None
    amulet: Annotated[bool | None, fields.flag("It is an Amulet of Divine Vision.", "prayers")] = (
        None
    )
    no_relic: Annotated[bool, fields.flag("It is no longer a relic.", "prayers")] = False
    no_amulet: Annotated[bool, fields.flag("It is no longer an amulet.", "prayers")] = False

    def run(self, context: Context) -> Reply[Borne]:
        state = context.state
        worshipped = pantheon.worshipped(state, self.god) if self.god else None
        god, hints = spelled(state, worshipped or self.god)
        relic = yes_or_no("relic", self.relic, self.no_relic)
        amulet = yes_or_no("amulet", self.amulet, self.no_amulet)
        known = {artifact.name: artifact.name for artifact in state.artifacts.values()}
        # What could be a new thing's name is never taken for the start of an old one's.
        name = self.name
        if not (god or (amulet and self.bearer)):
            name = names.match(self.name, known) or self.name
        artifact = artifacts.marked(state, name, artifacts.Marks(god, relic, amulet))
        bearer = self._bearer(context, artifact)
        artifact = artifacts.give(context.decision, artifact, bearer)
        sheet = party.character(context.state, bearer, context.seat) if bearer else None
        lines = [] if context.decision.events else [head(f"Nothing changes for {artifact.name}.")]
        return Reply(Borne(party.artifact(context.state, artifact), sheet), lines, hints)

    def _bearer(self, context: Context, artifact: Artifact) -> Character | None:
        state = context.state
        if self.bearer is None:
            if names.key(artifact.name) not in state.artifacts:
                raise Refusal("invalid", f"Say who carries {artifact.name}.", "Add --bearer WHO.")
            return artifacts.bearer_of(state, artifact)
        if names.same(self.bearer, NOBODY) and not state.named(NOBODY):
            return None
        return context.character(self.bearer)
