"""A whole campaign, out to a file and back."""

from typing import Annotated

from ...files.upload import Download, Upload
from ...rules.refusals import Refusal
from ...storage.home import cut_to_fit
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..text.line import count, head
from ..views.campaigns import HAS_SECRETS, CampaignName, Copied, Written


class Exported(Written, frozen=True):
    actions: int


class Export(Command, frozen=True):
    """Write the whole campaign, secrets included, as JSON Lines. This is the way to copy one."""

    about = About("export", "Files", "export thursday.jsonl", writes=False, reads_log=True)
    file: Annotated[str | None, Field("download", "The file to write.", positional=True)] = None

    def run(self, context: Context) -> Reply[Exported]:
        from ...storage import archive

        actions, path = context.store.head(), context.store.path
        file = self.file or cut_to_fit(path.stem, f" {HAS_SECRETS}") + ".jsonl"
        return Reply(
            Exported(file, actions),
            [head(f"{path.stem} is saved in {file}: {count(actions, 'action')}.")],
            download=Download(file, "application/jsonl", archive.export(path), archive.SIGNATURE),
        )


class Restore(Command, frozen=True):
    """Make a new campaign from an export, and choose it."""

    about = About(
        "restore",
        "Files",
        "restore thursday.jsonl --name Copy",
        "host",
        False,
        needs_campaign=False,
    )
    file: Annotated[Upload, Field("upload", "The export.", positional=True)]
    name: Annotated[str | None, Field("name", "Its name, if not the one it had.")] = None

    def run(self, context: Context) -> Reply[Copied]:
        from ...storage import archive

        try:
            name, actions = archive.restore(
                context.home, self.file.name, self.file.stream, self.name
            )
        except Refusal as refusal:
            if refusal.code == "name_taken":
                raise Refusal(refusal.code, refusal.reason, "Add --name NAME.") from refusal
            raise
        context.home.choose(name)
        told = f"Now playing {name}, restored with {count(actions, 'action')}."
        return Reply(Copied(CampaignName(name), actions), [head(told)])
