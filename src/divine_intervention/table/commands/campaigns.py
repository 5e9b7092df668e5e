"""Choosing and looking after campaigns."""

from contextlib import closing
from datetime import datetime
from typing import Annotated

from ...rules import limits
from ...rules.refusals import Refusal
from ...storage import backups, health, history
from ...storage.health import Health
from ...storage.home import Home
from ...storage.store import Store
from ..catalog.command import About, Command, Context, no_campaign
from ..catalog.fields import Field, flag
from ..catalog.reply import Reply
from ..text.line import Line, count, head
from ..views.base import View
from ..views.campaigns import (
    CampaignInPlay,
    CampaignName,
    Chosen,
    DeletedView,
    RecoveredView,
    RenamedView,
)

CAMPAIGN = Field("name", "The campaign’s name.", suggests="campaign", positional=True)


def hosts(name: str, example: str) -> About:
    return About(name, "Campaigns", example, "host", writes=False, needs_campaign=False)


class Use(Command, frozen=True):
    """Choose the campaign that later commands play."""

    about = hosts("use", "use Thursday")
    name: Annotated[str, CAMPAIGN]

    def run(self, context: Context) -> Reply[Chosen]:
        with closing(Store(context.home.path(self.name))) as store, store.reading():
            game = history.present(store).state.game_name
        name = store.path.stem
        context.home.choose(name)
        return Reply(Chosen(CampaignInPlay(name, game)), [head(f"Now playing {name}.")])


class Listed(View, frozen=True):
    name: str
    chosen: bool
    health: Health


class CampaignsView(View, frozen=True):
    """Those that are `gone` have no file, and can be recovered."""

    campaigns: list[Listed]
    gone: list[Listed]


_AILMENTS: dict[Health, str] = {
    "damaged": "damaged",
    "older_copy": "replaced by an older copy",
    "newer_format": "written by a later version",
    "unreadable": "cannot be read",
    "missing": "its file is missing",
    "deleted": "deleted",
}


class Campaigns(Command, frozen=True):
    """List the campaigns in the home folder, and any that can be recovered."""

    about = hosts("campaigns", "campaigns")

    def run(self, context: Context) -> Reply[CampaignsView]:
        home, chosen = context.home, context.home.chosen()
        found = [Listed(name, name == chosen, health.glance(home, name)) for name in home.names()]
        gone = [
            Listed(name, False, "deleted" if home.is_deleted(name) else "missing")
            for name in home.gone()
        ]
        lines = [head(f"{count(len(found), 'campaign')} in {home.folder}")]
        for each in found + gone:
            ailment = f": {_AILMENTS[each.health]}" if each.health != "sound" else ""
            lines.append(Line(each.name + " (chosen)" * each.chosen + ailment))
        tips = [] if found else [no_campaign().cli]
        if any(each.health in ("damaged", "older_copy", "missing") for each in found + gone):
            tips.append("To get every action of one back: divine recover NAME --replace")
        elif gone:
            tips.append("To bring one back: divine recover NAME")
        return Reply(CampaignsView(found, gone), lines, tips=tips)


class Rename(Command, frozen=True):
    """Rename the campaign. Its backups, seats, open pages and Discord link follow."""

    about = hosts("rename", "rename Thursday")
    name: Annotated[str, Field("name", "Its new name.", positional=True)]
    from_: Annotated[
        str | None, Field("name", "Its present name, if it is not chosen.", suggests="campaign")
    ] = None

    def run(self, context: Context) -> Reply[RenamedView]:
        from ...storage import moving

        old = context.home.path(_named(self.from_)).stem
        warnings = moving.rename(context.home, old, self.name)
        told = head(f"{old} is now called {self.name}.")
        return Reply(RenamedView(CampaignName(self.name), old), [told], warnings)


class Delete(Command, frozen=True):
    """Put a campaign away, and end its seats and its Discord link. It can still be recovered."""

    about = hosts("delete", "delete Sample")
    name: Annotated[str, CAMPAIGN]

    def run(self, context: Context) -> Reply[DeletedView]:
        from ...storage import moving

        name = moving.delete(context.home, self.name)
        return Reply(
            DeletedView(CampaignName(name)),
            [head(f"{name} is put away. Its seats and its Discord link are ended.")],
            tips=[f'To bring it back: divine recover "{name}"'],
        )


class Checked(View, frozen=True):
    actions: int
    checkpoints: int
    rebuilt: int


class Check(Command, frozen=True):
    """Verify the campaign's file, and rebuild any checkpoint that is wrong."""

    about = hosts("check", "check")
    campaign: Annotated[str | None, CAMPAIGN] = None

    def run(self, context: Context) -> Reply[Checked]:
        with closing(Store(context.home.path(_named(self.campaign)))) as store:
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


class BackupView(View, frozen=True):
    number: int
    made: str
    actions: int


class BackupsView(View, frozen=True):
    backups: list[BackupView]


class Backups(Command, frozen=True):
    """List the campaign's automatic backups, newest first."""

    about = hosts("backups", "backups")
    campaign: Annotated[str | None, CAMPAIGN] = None

    def run(self, context: Context) -> Reply[BackupsView]:
        name, found = _backups(context, self.campaign)
        rows = [
            BackupView(number, each.made.isoformat(), each.actions)
            for number, each in enumerate(found, 1)
        ]
        lines = [
            Line(f"{_when(each.made)}, {count(each.actions, 'action')}", label=str(number))
            for number, each in enumerate(found, 1)
        ]
        return Reply(
            BackupsView(rows),
            [head(f"{name} has {count(len(found), 'backup')}."), *lines],
            tips=["To go back to one: divine recover --backup N"] if found else [],
        )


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

    def run(self, context: Context) -> Reply[RecoveredView]:
        from ...storage import recovery

        home = context.home
        old, found = _backups(context, self.campaign)
        if self.replace and self.name not in (None, old):
            raise Refusal("invalid", "It keeps the name of the one that it replaces. Give no name.")
        if (self.backup or 0) > len(found) or not home.last_spelling(old):
            why = f"{old} has {count(len(found), 'backup')}."
            if not home.last_spelling(old):
                now = home.renamed_to(old)
                why = (
                    f"{old} was renamed, and is now {now}."
                    if now
                    else f"No campaign called {old} has been kept here."
                )
            raise Refusal(
                "unknown_backup",
                why,
                "If you have an export: divine restore FILE",
            )
        name = old if self.replace else self.name or _free_name(home, old)
        backup = found[self.backup - 1].path if self.backup else None
        got = recovery.recover(home, old, name, backup, self.replace)
        home.choose(name)
        last = _when(datetime.fromisoformat(got.last))
        lines = [
            head(f"Now playing {name}, with {count(got.actions, 'action')}, the last on {last}.")
        ]
        if got.seats:
            lines.append(Line(f"It keeps its {count(got.seats, 'seat')} at the web table."))
        if got.aside:
            lines.append(Line(f"The file that it replaces is kept as {got.aside}."))
        if got.later:
            lines.append(Line(f"What came after is kept under “{got.later}”."))
        offer = name != old and home.spelling(old)
        return Reply(
            RecoveredView(
                CampaignName(name), got.actions, got.last, got.lost, self.replace, got.seats
            ),
            lines,
            _losses(got.lost),
            [_replacing(old, self.backup)] if offer else [],
        )


def _losses(lost: int | None) -> list[str]:
    if lost is None:
        return ["It had no second record, so any later actions could not be had."]
    return [f"{count(lost, 'later action')} could not be had."] if lost else []


def _replacing(old: str, backup: int | None) -> str:
    again = f'divine recover "{old}"{f" --backup {backup}" if backup else ""} --replace'
    return f"To have it in {old}’s place instead, with its seats: {again}"


def _free_name(home: Home, old: str) -> str:
    name, number = old, 0
    while home.spelling(name):
        number += 1
        ending = " recovered" if number == 1 else f" recovered {number}"
        stem = old[: limits.NAME - len(ending)].encode()[:200].decode(errors="ignore")
        name = stem.rstrip() + ending
    return name


def _named(campaign: str | None) -> str:
    if campaign is None:
        raise no_campaign()
    return campaign


def _backups(context: Context, campaign: str | None) -> tuple[str, list[backups.Backup]]:
    # The campaign's file may be gone, and its backups still there.
    name = context.home.last_spelling(_named(campaign)) or _named(campaign)
    return name, backups.listed(context.home.folder, name)


def _when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d at %H:%M}"
