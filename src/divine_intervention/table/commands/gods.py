"""Looking at the gods, and changing them."""

from typing import Annotated

from ...files.upload import Download, Upload
from ...rules import limits
from ...rules.prayers import domains, own_gods, pantheon
from ...rules.prayers.call import CONCORD, Call
from ...rules.prayers.own_gods import Design
from ...rules.refusals import Refusal
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import DRY_RUN, Field
from ..catalog.reply import Reply
from ..reporting.reports import god_numbers
from ..text.line import Line, count, head, percent
from ..views.base import View
from ..views.campaigns import Written
from ..views.gods import GodInBrief, GodInFull, GodView, PantheonView, in_full
from ..views.gods import pantheon as listing
from ..views.odds import PrayerOdds, prayer
from .odds import counsels


class Gods(Command, frozen=True):
    """List the gods, or show what one of them cares about, to help you judge a call."""

    about = counsels("gods", "gods Ilvir")
    god: Annotated[str | None, fields.god("One god, in full.", positional=True)] = None
    toml: Annotated[
        str | None, Field("download", "Write the pantheon to this file, to edit.", gm_only=True)
    ] = None

    def run(self, context: Context) -> Reply[PantheonView | GodView | Written]:
        gods = pantheon.of(context.state)
        if self.toml:
            from ...files.pantheon import write_pantheon

            download = Download(self.toml, "application/toml", [write_pantheon(gods.gods).encode()])
            told = head(f"{count(len(gods.gods), 'god')} written to {self.toml}.")
            return Reply(Written(self.toml), [told], download=download)
        if self.god:
            god = gods.in_full(gods.find(self.god))
            return Reply(GodView(in_full(god, context.seat), list(CONCORD)))
        return Reply(listing(gods))


class MadeGod(View, frozen=True):
    god: GodInFull
    odds: PrayerOdds


class SetGod(Command, frozen=True):
    """Add, change or remove one god. Past prayers and debts stay as they were.

    Another god lends its three numbers. A domain brings concerns, morals, example pleas and ideas
    too: war, death, life, knowledge, light, nature, storm, sea, trickery, luck, craft, law, love,
    magic, protection, travel or night. The host games' cleric domains are known as well.
    """

    about = About("god", "Prayers", "god Tymora --like luck")
    name: Annotated[str, fields.god("The god.", positional=True)]
    like: Annotated[
        str | None, Field("name", "A domain or a god to start from.", choices=domains.NAMES)
    ] = None
    target: Annotated[int | None, Field("number", "What a call must reach.", limits.TARGET)] = None
    conditions: Annotated[
        int | None, Field("number", "The highest face that brings a condition.", limits.RANGE)
    ] = None
    retribution: Annotated[
        int | None, Field("number", "The highest face that brings retribution.", limits.RANGE)
    ] = None
    concerns: Annotated[str | None, Field("text", "What they care about.")] = None
    morals: Annotated[str | None, Field("text", "A sentence to judge a call by.")] = None
    serves: Annotated[str | None, fields.god("Their master, or none.")] = None
    opposes: Annotated[
        tuple[str, ...], Field("names", "Each god who is opposed to them, or none.", suggests="god")
    ] = ()
    new_name: Annotated[
        str | None, Field("name", "A new name. Worshippers and debts follow it.", spelling="name")
    ] = None
    remove: Annotated[bool, fields.flag("Take them out of the pantheon.")] = False
    dry_run: Annotated[bool, DRY_RUN] = False

    def run(self, context: Context) -> Reply[MadeGod]:
        design = Design(**{field: getattr(self, field) for field in Design.__struct_fields__})
        if self.remove and design != Design(self.name):
            raise Refusal("invalid", "Change the god or remove them, but not both.")
        if self.remove:
            god = own_gods.remove(context.decision, self.name)
        else:
            god = own_gods.make(context.decision, design)
            god = replace(god, opponents=pantheon.of(context.state).named_opponents(god))
        made = MadeGod(in_full(god, context.seat), prayer(Call(god)))
        told = f"{god_numbers(made.god)}. Unmodified, {percent(made.odds.aid)} of calls bring help."
        return Reply(made, [] if self.remove else [Line(told, label=god.name)])


class LoadedGod(View, frozen=True):
    """`domain` is the one of ours that they were made like, if any was used."""

    god: GodInFull
    domain: str | None
    new: bool
    odds: PrayerOdds


class Loaded(View, frozen=True):
    """`gods` is the whole pantheon, and `loaded` has those of the file."""

    gods: list[GodInBrief]
    loaded: list[LoadedGod]
    removed: list[str]


class SetPantheon(Command, frozen=True):
    """Add gods from a file, or replace them all. Past prayers and debts stay as they were.

    A table needs only their names and domains, as a setting lists them.
    """

    about = About("pantheon", "Files", "pantheon gods.md --dry-run")
    file: Annotated[Upload, Field("upload", "CSV, TSV, xlsx, Markdown or TOML.", positional=True)]
    replace: Annotated[bool, fields.flag("Keep only the gods in the file.")] = False
    dry_run: Annotated[bool, DRY_RUN] = False

    def run(self, context: Context) -> Reply[Loaded]:
        from ...files.pantheon import read_gods

        before = pantheon.of(context.state)
        read, notes = read_gods(self.file)
        loaded = [
            LoadedGod(
                in_full(made.god, context.seat),
                made.domain.name if made.domain else None,
                not before.exactly(made.god.name),
                prayer(Call(made.god)),
            )
            for made in own_gods.install(context.decision, read, self.replace)
        ]
        after = pantheon.of(context.state)
        removed = [god.name for god in before.gods if not after.exactly(god.name)]
        lines = [] if context.decision.events else [head("The pantheon already has these gods.")]
        for made in loaded:
            like = f"like {made.domain}: " if made.domain else ""
            lines.append(Line(like + god_numbers(made.god), label=made.god.name))
        return Reply(Loaded(listing(after).gods, loaded, removed), lines, notes)
