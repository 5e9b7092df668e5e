"""A campaign as a whole, and its files."""

from .base import View


class CampaignName(View, frozen=True):
    name: str


class CampaignInPlay(CampaignName, frozen=True):
    game: str


class Chosen(View, frozen=True):
    """The campaign that later commands play."""

    campaign: CampaignInPlay | CampaignName


class Copied(Chosen, frozen=True):
    actions: int


class RecoveredView(Copied, frozen=True):
    """`last` is the time of its last action. `lost` counts later ones that could not be had,
    and is None if nothing says how many there were. `rest` is the name by which to recover the
    actions that it lacks, if any were set aside."""

    last: str
    lost: int | None
    replaced: bool
    seats: int
    rest: str | None


class RenamedView(View, frozen=True):
    campaign: CampaignName
    was: str


class DeletedView(View, frozen=True):
    deleted: CampaignName


# In the default name of a file that players must not be sent.
HAS_SECRETS = "with secrets"


class Written(View, frozen=True):
    file: str
