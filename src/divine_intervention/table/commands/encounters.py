"""The end of an encounter, and its XP."""

from typing import Annotated

from ...rules import encounters, limits, stamps
from ...rules.records import Encounter
from ...rules.refusals import Refusal
from ..catalog.command import About, Command, Context
from ..catalog.fields import DRY_RUN, ID, STAMP, Field
from ..catalog.reply import Reply
from ..views import party
from ..views.base import View

TOTAL_XP = Field(
    "number",
    "XP to divide among the PCs present. A forfeited share goes to nobody.",
    limits.XP,
    feature="xp",
)
EACH_XP = Field("number", "XP for each PC present.", limits.XP, feature="xp")
SHARE = Field(
    "pairs", "One character’s own XP, such as Lars=700.", suggests="character", feature="xp"
)
_OWN_XP = Field("number", "", limits.XP, name="share")


class Ended(View, frozen=True):
    encounter: party.EncounterView


def _pay(command: "EndEncounter | Award", context: Context, encounter: Encounter) -> Ended:
    if command.xp is not None and command.each is not None:
        raise Refusal("invalid", "Give the total XP or the XP each, but not both.")
    own = {context.character(name).id: _OWN_XP.clean(xp) for name, xp in command.share}
    if len(own) < len(command.share):
        raise Refusal("invalid", "Someone has two shares. Give each character one.")
    share = command.each if command.xp is None else encounters.share_of(command.xp, encounter)
    if share is None and not own:
        return Ended(party.encounter(context.state, encounter))
    context.state.require_xp()
    paid = encounters.award(context.decision, encounter, share or 0, own)
    return Ended(party.encounter(context.state, encounter, paid))


class EndEncounter(Command, frozen=True):
    """End the encounter. Its rolls then stand, so every question about it must be answered."""

    about = About("end-encounter", "In a fight", "end-encounter Ogre")
    name: Annotated[str | None, Field("name", "What to call it.", positional=True)] = None
    xp: Annotated[int | None, TOTAL_XP] = None
    each: Annotated[int | None, EACH_XP] = None
    share: Annotated[tuple[tuple[str, str], ...], SHARE] = ()
    absent: Annotated[
        tuple[str, ...],
        Field("names", "A PC who was not there.", suggests="character", feature="xp"),
    ] = ()
    dry_run: Annotated[bool, DRY_RUN] = False
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[Ended]:
        ended = "The encounter has been ended meanwhile, so this does nothing."
        stamps.require_fresh(self.stamp, stamps.of_encounter(context.state), ended)
        absent = [context.character(name) for name in self.absent]
        for name, _ in self.share:
            if (character := context.character(name)) in absent:
                raise Refusal("invalid", f"{character.name} cannot be absent and have a share.")
        encounter = encounters.end(context.decision, self.name or "", absent)
        data = _pay(self, context, encounter)
        later = f"To pay it later: divine award {encounter.id} --xp TOTAL"
        return Reply(data, tips=[later] if encounter.id in context.state.unpaid else [])


class Award(Command, frozen=True):
    """Pay the XP of an encounter that has ended."""

    about = About("award", "In a fight", "award 1 --each 300")
    encounter: Annotated[int, Field("number", "The encounter’s number.", ID, positional=True)]
    xp: Annotated[int | None, TOTAL_XP] = None
    each: Annotated[int | None, EACH_XP] = None
    share: Annotated[tuple[tuple[str, str], ...], SHARE] = ()
    dry_run: Annotated[bool, DRY_RUN] = False

    def run(self, context: Context) -> Reply[Ended]:
        if self.xp is None and self.each is None and not self.share:
            raise Refusal("invalid", "Say how much XP it was worth.", "Add --xp TOTAL or --each N.")
        encounter = encounters.unpaid(context.state, self.encounter)
        return Reply(_pay(self, context, encounter))
