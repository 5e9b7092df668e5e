"""Checking a campaign, and bringing it back."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from ...rules.names import listed
from ...rules.refusals import Refusal
from ...storage import health, layout
from ...storage.home import Home, cut_to_fit
from ..catalog.command import Command, Context
from ..catalog.fields import Field, flag
from ..catalog.reply import Reply
from ..text.line import Line, count, head
from ..views.base import View
from ..views.campaigns import CampaignName, RecoveredView
from .campaigns import CAMPAIGN, hosts, named, when

if TYPE_CHECKING:
    from ...storage.recovery import Recovered


class Checked(View, frozen=True):
    actions: int
    checkpoints: int
    rebuilt: int


class Check(Command, frozen=True):
    """Verify the campaign's file, and rebuild any checkpoint that is wrong."""

    about = hosts("check", "check")
    campaign: Annotated[str | None, CAMPAIGN] = None

    def run(self, context: Context) -> Reply[Checked]:
        with closing(context.home.open(named(self.campaign))) as store:
            found = health.check(store)
        actions, right, wrong = found.actions, found.right, found.wrong
        lines = [
            head(f"{store.path.stem} is sound."),
            Line(f"SQLite finds no fault, and all {count(actions, 'action')} can be played."),
        ]
        if right:
            lines.append(Line(f"{count(right, 'checkpoint')} agreed with the log."))
        if wrong:
            lines.append(Line(f"{count(wrong, 'checkpoint')} did not, so all were rebuilt."))
        if found.mended:
            lines.append(Line("Its second record was incomplete, and has been written again."))
        return Reply(Checked(actions, right + wrong, wrong), lines)


class Recover(Command, frozen=True):
    """Bring back every action of a damaged, lost or deleted campaign, and choose it.

    With a backup's number it goes back in time instead. The old file is never destroyed.
    """

    about = hosts("recover", "recover Thursday --replace")
    campaign: Annotated[str | None, CAMPAIGN] = None
    backup: Annotated[
        int | None, Field("number", "Go back to this backup: 1 is the newest.", (1, 1000))
    ] = None
    name: Annotated[str | None, Field("name", "The new campaign’s name.")] = None
    replace: Annotated[bool, flag("Put it in the old one’s place, with its name and seats.")] = (
        False
    )
    # A backup's number changes when another is made, so a button names one by its time.
    made: Annotated[str | None, Field("name", "When the backup was made.", hidden=True)] = None
    beside: Annotated[bool, Field("flag", "Never take its own name.", hidden=True)] = False

    def run(self, context: Context) -> Reply[RecoveredView]:
        from ...storage import recovery

        home = context.home
        old = _kept_name(home, named(self.campaign))
        name, backup = self._new_name(home, old), self._backup(home, old)
        in_place = name == old and (self.replace or not home.spelling(old))
        if in_place:
            got = recovery.in_place(home, old, backup)
        else:
            got = recovery.beside(home, old, name, backup)
        home.choose(name)
        tips = []
        if got.rest:
            tips.append(f'To have those as a campaign too: divine recover "{got.rest}"')
        if not in_place and not home.is_deleted(old):
            tips.append(f"To have it in {old}’s place instead, with its seats, add --replace.")
        view = RecoveredView(
            CampaignName(name), got.actions, got.last, got.lost, in_place, len(got.seats), got.rest
        )
        return Reply(view, _told(name, got), _losses(old, got), tips)

    def _new_name(self, home: Home, old: str) -> str:
        if self.replace and self.name not in (None, old):
            raise Refusal("invalid", "It keeps the name of the one that it replaces. Give no name.")
        if self.name:
            return self.name
        if self.replace or not (self.beside or home.spelling(old)):
            return old
        name, number = cut_to_fit(old, " recovered"), 1
        while home.last_spelling(name):
            number += 1
            name = cut_to_fit(old, f" recovered {number}")
        return name

    def _backup(self, home: Home, old: str) -> Path | None:
        found = layout.backups_of(home.file(old))
        if self.made:
            for backup in found:
                if backup.made.isoformat() == self.made:
                    return backup.path
            raise Refusal("unknown_backup", "That backup is no longer kept. Open the list again.")
        if self.backup is None:
            return None
        if self.backup > len(found):
            why = f"{old} has {count(len(found), 'backup')}."
            raise Refusal("unknown_backup", why, "To list them: divine backups")
        return found[self.backup - 1].path


def _kept_name(home: Home, typed: str) -> str:
    if name := home.last_spelling(typed):
        return name
    if now := home.renamed_to(typed):
        raise Refusal("unknown_backup", f"{typed} was renamed, and is now {now}.")
    raise Refusal(
        "unknown_backup",
        f"No campaign called {typed} has been kept here.",
        "If you have an export: divine restore FILE",
    )


def _told(name: str, got: "Recovered") -> list[Line]:
    last = when(got.last)
    lines = [head(f"Now playing {name}, with {count(got.actions, 'action')}, the last on {last}.")]
    seated = {seat.character for seat in got.seats}
    players = [pc.name for pc in got.state.characters.values() if pc.id in seated]
    if players:
        lines.append(Line(f"The links for {listed(players)} still work."))
    else:
        lines.append(Line("No player has a link to it, so each needs a new one."))
    if got.seats_ended:
        ended = count(got.seats_ended, "link")
        lines.append(Line(f"That ends {ended} for characters who had not yet joined."))
    if got.rest and got.diverged:
        lines.append(Line(f"Of the two that diverged, the other is kept as “{got.rest}”."))
    elif got.rest:
        lines.append(Line(f"What came after is kept as “{got.rest}”."))
    elif got.aside:
        lines.append(Line(f"The file that it replaces is kept as {got.aside}."))
    return lines


def _losses(old: str, got: "Recovered") -> list[str]:
    warnings = []
    if got.lost is None:
        warnings.append("No second record goes further, so any later actions could not be had.")
    elif got.lost:
        warnings.append(f"{count(got.lost, 'later action')} could not be had.")
    if got.diverged and not got.rest:
        warnings.append(
            f"{old} was also played in another place, and this copy lacks those actions. "
            "Recover it in its place to keep both."
        )
    return warnings
