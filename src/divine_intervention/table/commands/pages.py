"""Pages to keep or print. Their writers are imported only when used."""

from typing import Annotated

from ...rules.refusals import Refusal
from ...storage.home import cut_to_fit
from ..catalog.command import About, Command, Context
from ..catalog.fields import VIEWER, Field
from ..catalog.reply import Reply
from ..seats import ONLOOKER
from ..text.line import head
from ..views.campaigns import HAS_SECRETS, Written

PAGE = Field("download", "The file to write, ending in .md or .html.", positional=True)


class ChronicleWritten(Written, frozen=True):
    secrets: bool


class WriteChronicle(Command, frozen=True):
    """Write the campaign's divine history by game night, as every player may see it."""

    about = About(
        "chronicle", "Files", "chronicle story.html", "anyone", writes=False, reads_log=True
    )
    file: Annotated[str | None, PAGE] = None
    secrets: Annotated[bool, Field("flag", "Include the GM’s secrets.", gm_only=True)] = False
    as_: Annotated[str | None, VIEWER] = None

    def run(self, context: Context) -> Reply[ChronicleWritten]:
        from ...files.pages import page
        from ..views.chronicle import chronicle

        if self.secrets and self.as_:
            raise Refusal(
                "invalid", "A player’s chronicle has no secrets. Ask for one or the other."
            )
        seat = context.viewer(self.as_)
        if seat.gm and not self.secrets:
            seat = ONLOOKER
        facts = chronicle(context.store, context.state, seat)
        if self.secrets:
            file = self.file or cut_to_fit(facts.campaign, f" chronicle {HAS_SECRETS}") + ".html"
            told = f"The GM’s chronicle, secrets and all, is in {file}."
        else:
            file = self.file or cut_to_fit(facts.campaign, " chronicle") + ".html"
            told = f"The players’ chronicle is in {file}. It holds no secrets."
        download = page("chronicle", file, facts)
        return Reply(ChronicleWritten(file, self.secrets), [head(told)], download=download)


class WriteReference(Command, frozen=True):
    """Write a page to print, with the rules and the gods that the campaign uses."""

    about = About(
        "reference", "Files", "reference gods.html", "anyone", writes=False, needs_campaign=False
    )
    file: Annotated[str, PAGE] = "rules.html"

    def run(self, context: Context) -> Reply[Written]:
        from ...files.pages import page
        from ..views.reference import reference

        download = page("reference", self.file, reference(context.state))
        told = head(f"The reference is in {self.file}.")
        return Reply(Written(self.file), [told], download=download)
