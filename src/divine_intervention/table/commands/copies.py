"""Keeping a copy of every campaign somewhere else, and getting them back from there."""

import os
from pathlib import Path
from typing import Annotated

from ...rules.names import listed
from ...rules.refusals import Refusal
from ...storage import archive, copies, faults
from ...storage.home import Home
from ..catalog.command import Command, Context
from ..catalog.fields import Field, flag
from ..catalog.reply import Reply
from ..text.line import Line, head
from ..views.base import View
from .campaigns import KEEP_COPIES, hosts, when


class LastCopy(View, frozen=True):
    name: str
    copied: str | None


class CopiesView(View, frozen=True):
    """`others` are in the folder but not on this computer. `restored` have just come back."""

    folder: str | None
    campaigns: list[LastCopy]
    others: list[str]
    restored: list[str]


class Copies(Command, frozen=True):
    """Keep an export of each campaign in a synced folder or on a stick, or see when they were made.

    The copies hold the GM's secrets. On a new computer, --restore brings every campaign back.
    """

    about = hosts("copies", "copies ~/Dropbox/divine")
    folder: Annotated[str | None, Field("text", "The folder.", positional=True)] = None
    restore: Annotated[bool, flag("Bring back each campaign there that this computer lacks.")] = (
        False
    )
    off: Annotated[bool, flag("Stop making copies. None is deleted.")] = False

    def run(self, context: Context) -> Reply[CopiesView]:
        home = context.home
        if self.off:
            if self.folder or self.restore:
                raise Refusal("invalid", "To stop making copies, give nothing else.")
            was = copies.notes(home).folder
            copies.stop(home)
            told = f"No more copies are made. Those in {was} are left there."
            return Reply(_view(home, []), [head(told if was else "No copies were being made.")])
        if self.restore:
            return _report(home, *_restore(home, _path(self.folder or copies.notes(home).folder)))
        if self.folder is not None:
            return _report(home, copies.start(home, _path(self.folder)), [])
        # The stick may be back since the last try failed.
        return _report(home, copies.refresh(home) if copies.notes(home).trouble else [], [])


def _path(typed: str | None) -> Path:
    # Windows copies a path in quotes.
    typed = (typed or "").strip("\"'")
    if not typed or "\n" in typed:
        raise Refusal("invalid", "Name the folder of copies.", KEEP_COPIES)
    # Unlike pathlib's, these leave links and an unknown “~name” as they are.
    return Path(os.path.abspath(os.path.expanduser(typed)))  # noqa: PTH100, PTH111


def _restore(home: Home, folder: Path) -> tuple[list[str], list[str]]:
    """Gives warnings, and the names of those that came back."""
    with faults.explained(folder):
        if not any(map(archive.is_export, folder.glob(f"*{copies.SUFFIX}"))):
            raise Refusal("bad_file", f"There is no copy of a campaign in {folder}.")
    home.require_writable()
    try:
        # First, since it gives another name to a copy that differs from the campaign here.
        warnings = copies.start(home, folder)
    except Refusal as refusal:
        warnings = [f"New copies cannot be kept there. {refusal.reason}"]
    restored = []
    for file in copies.strangers(home, folder):
        try:
            with faults.explained(file), file.open("rb") as stream:
                restored.append(archive.restore(home, file.name, stream, file.stem)[0])
        except Refusal as refusal:
            warnings.append(refusal.reason)
    if not restored:
        warnings.append("No campaign came back. One that this computer has had is never replaced.")
    elif home.chosen() not in home.names():
        home.choose(restored[-1])
    return warnings + copies.refresh(home), sorted(restored)


def _view(home: Home, restored: list[str]) -> CopiesView:
    noted = copies.notes(home)
    campaigns = [LastCopy(name, noted.made(name)) for name in home.names()]
    others = copies.strangers(home, Path(noted.folder)) if noted.folder else []
    return CopiesView(noted.folder, campaigns, sorted(file.stem for file in others), restored)


def _report(home: Home, warnings: list[str], restored: list[str]) -> Reply[CopiesView]:
    view = _view(home, restored)
    lines = []
    if restored:
        lines.append(head(f"{listed(restored)} came back. Each player needs a new link."))
    if view.folder is None:
        lines.append(head("No copies are kept, so every campaign is on this computer alone."))
        return Reply(view, lines, warnings, [KEEP_COPIES])
    lines.append(head(f"Copies are kept in {view.folder}"))
    for last in view.campaigns:
        copied = f"copied on {when(last.copied)}" if last.copied else "not copied yet"
        lines.append(Line(f"{last.name}: {copied}"))
    lines.append(Line("They hold the GM’s secrets, so do not share that folder with players."))
    if Path(view.folder).is_relative_to(home.folder):
        warnings.append("That is inside the home folder, so the copies would be lost with it.")
    tips = []
    if view.others:
        lines.append(Line(f"There, but not on this computer: {listed(view.others)}."))
        tips.append("To bring them back: divine copies --restore")
    return Reply(view, lines, warnings, tips)
