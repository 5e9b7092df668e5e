"""Choosing, renaming and deleting campaigns, and listing them and their backups."""

from contextlib import closing
from datetime import datetime
from typing import Annotated

from ...storage import copies, health, history, layout
from ...storage.health import Health
from ...storage.home import Home
from ..catalog.command import About, Command, Context, no_campaign
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..text.line import Line, count, head
from ..views.base import View
from ..views.campaigns import (
    CampaignInPlay,
    CampaignName,
    Chosen,
    DeletedView,
    RenamedView,
)

CAMPAIGN = Field("name", "The campaign’s name.", suggests="campaign", positional=True)
KEEP_COPIES = "To keep copies in a synced folder or on a stick: divine copies FOLDER"
# A campaign of this many actions has a history that would be missed.
_WORTH_COPYING = 20


def hosts(name: str, example: str) -> About:
    return About(name, "Campaigns", example, "host", writes=False, needs_campaign=False)


class Use(Command, frozen=True):
    """Choose the campaign that later commands play."""

    about = hosts("use", "use Thursday")
    name: Annotated[str, CAMPAIGN]

    def run(self, context: Context) -> Reply[Chosen]:
        with closing(context.home.open(self.name)) as store, store.reading():
            game = history.present(store).state.game_name
        name = store.path.stem
        context.home.choose(name)
        return Reply(Chosen(CampaignInPlay(name, game)), [head(f"Now playing {name}.")])


class ListedCampaign(View, frozen=True):
    """`ailment` is its health in words. `copied` and `put_away` are times."""

    name: str
    chosen: bool
    health: Health
    ailment: str = ""
    actions: int | None = None
    copied: str | None = None
    put_away: str | None = None


class Copying(View, frozen=True):
    """`trouble` is why the last try failed. They are `advised` once there is much to lose."""

    folder: str | None
    trouble: str | None
    advised: bool


class CampaignsView(View, frozen=True):
    """Those that are `gone` have no file, and can be recovered."""

    campaigns: list[ListedCampaign]
    gone: list[ListedCampaign]
    copies: Copying


_AILMENTS: dict[Health, str] = {
    "damaged": "Its file is damaged.",
    "older_copy": "Its file has been replaced by an older copy.",
    "diverged": "It was played on in two places, and the two have diverged.",
    "newer_format": "A later version wrote it. Upgrade to open it.",
    "unreadable": "Its file cannot be read. Check the disk and the file’s permissions.",
    "missing": "Its file is missing.",
}
_RECOVERABLE = ("damaged", "older_copy", "diverged", "missing")


class Campaigns(Command, frozen=True):
    """List the campaigns in the home folder, and any that can be recovered."""

    about = hosts("campaigns", "campaigns")

    def run(self, context: Context) -> Reply[CampaignsView]:
        home, noted = context.home, copies.notes(context.home)
        found = [_here(home, name, noted.made(name)) for name in home.names()]
        gone = [_gone(home, name) for name in home.gone()]
        lines = [head(f"{count(len(found), 'campaign')} in {home.folder}")]
        lines += [_line(campaign) for campaign in found + gone]
        tips = [] if found else [no_campaign().cli]
        if any(campaign.health in _RECOVERABLE for campaign in found + gone):
            tips.append("To get every action of one back: divine recover NAME --replace")
        elif gone:
            tips.append("To bring one back: divine recover NAME")
        longest = max((campaign.actions or 0 for campaign in found), default=0)
        advised = noted.folder is None and longest >= _WORTH_COPYING
        if advised:
            tips.append(KEEP_COPIES)
        view = CampaignsView(found, gone, Copying(noted.folder, noted.trouble, advised))
        return Reply(view, lines, [noted.trouble] if noted.trouble else [], tips)


def _here(home: Home, name: str, copied: str | None) -> ListedCampaign:
    state, actions = health.glance(home, name)
    return ListedCampaign(
        name, name == home.chosen(), state, _AILMENTS.get(state, ""), actions, copied
    )


def _gone(home: Home, name: str) -> ListedCampaign:
    if put_away := home.put_away_at(name):
        return ListedCampaign(
            name, False, "deleted", put_away=put_away.isoformat(timespec="seconds")
        )
    return ListedCampaign(name, False, "missing", _AILMENTS["missing"])


def _line(campaign: ListedCampaign) -> Line:
    name = f"{campaign.name} (chosen)" if campaign.chosen else campaign.name
    if campaign.put_away:
        return Line(f"{name}: put away on {when(campaign.put_away)}")
    return Line(f"{name}: {campaign.ailment}" if campaign.ailment else name)


class Rename(Command, frozen=True):
    """Rename the campaign. Its backups, seats, open pages and Discord link follow."""

    about = hosts("rename", "rename Thursday")
    name: Annotated[str, Field("name", "Its new name.", positional=True)]
    from_: Annotated[
        str | None, Field("name", "Its present name, if it is not chosen.", suggests="campaign")
    ] = None

    def run(self, context: Context) -> Reply[RenamedView]:
        from ...storage import moving

        old = context.home.path(named(self.from_)).stem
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
        # The campaign's file may be gone, and its backups still there.
        name = context.home.last_spelling(named(self.campaign)) or named(self.campaign)
        found = layout.backups_of(context.home.file(name))
        rows, lines = [], [head(f"{name} has {count(len(found), 'backup')}.")]
        for number, backup in enumerate(found, 1):
            rows.append(BackupView(number, backup.made.isoformat(), backup.actions))
            told = f"{when(backup.made.isoformat())}, {count(backup.actions, 'action')}"
            lines.append(Line(told, label=str(number)))
        tips = ["To go back to one: divine recover --backup N"] if found else []
        return Reply(BackupsView(rows), lines, tips=tips)


def named(campaign: str | None) -> str:
    if campaign is None:
        raise no_campaign()
    return campaign


def when(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d at %H:%M}"
