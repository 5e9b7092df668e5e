"""Running a catalog command for the command line, and printing its answer."""

import time
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import click

from ..rules.refusals import Refusal
from ..storage.home import Home
from ..table.catalog import binding
from ..table.catalog.command import Command
from ..table.catalog.fields import Kind
from ..table.views.campaigns import Chosen
from . import show
from .asking import ask
from .terminal import say


class Session:
    """One command line's settings, and the campaign that it `made` or chose, if it did."""

    def __init__(
        self, campaign: str | None = None, as_json: bool = False, home: Home | None = None
    ) -> None:
        self.home = home or Home()
        self.campaign = campaign
        self.as_json = as_json
        self.made: str | None = None
        self.playing = False
        self._since = time.time_ns()

    def follow(self, made: str | None = None) -> None:
        """Go on to a campaign just `made` or chosen, or with this one under its new name."""
        since, self._since = self._since, time.time_ns()
        renamed = self.home.renamed_to(self.campaign, since) if self.campaign else None
        self.campaign = made or renamed or self.campaign

    def run(self, command: type[Command], given: dict[str, Any], campaign: str | None) -> None:
        with ExitStack() as files:
            arguments = {
                field.name: _opened(files, field.kind, given[field.name])
                for field in binding.fields(command)
            }
            reply = ask(self.home, campaign or self.campaign, command, arguments)
        if reply.download:
            from . import paths

            paths.save(reply.download)
        if isinstance(reply.data, Chosen):
            self.made = reply.data.campaign.name
        if self.as_json:
            self.print_json(reply.json())
        else:
            show.reply(reply)

    def print_json(self, data: Mapping[str, object]) -> None:
        # Escaped to ASCII, so that no console's encoding or control character can spoil it.
        import json

        click.echo(json.dumps(data))

    def refuse(self, refusal: Refusal) -> int:
        if self.as_json:
            self.print_json(refusal.json())
        else:
            say(refusal.reason, "bad", err=True)
            if refusal.cli:
                say(refusal.cli, "accent", err=True)
        return 2 if refusal.code == "invalid" else 1


def _opened(files: ExitStack, kind: Kind, value: Any) -> Any:
    if kind not in ("upload", "uploads"):
        return value
    if value in (None, ()):
        return None
    from .paths import matching, upload

    if kind == "upload":
        return files.enter_context(upload(value))
    paths = [path for typed in value for path in matching(typed)]
    return [files.enter_context(upload(path)) for path in paths]
