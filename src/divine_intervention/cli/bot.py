"""`divine bot`."""

import os
from functools import partial
from importlib.util import find_spec

import click

from ..rules.refusals import Refusal
from .copying import keeping_copies
from .session import Session
from .terminal import say


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Answer with one line of JSON.")
@click.pass_obj
def bot(session: Session, as_json: bool) -> None:
    """Run the Discord bot, for tables that play online.

    Its token comes from DISCORD_TOKEN. It serves the campaigns of the home folder, beside the
    command line and the web table, until you press Ctrl-C.
    """
    token = require_token()
    from ..bot.launch import launch

    with keeping_copies(session.home):
        launch(session.home, token, partial(welcome, session))


def require_token() -> str:
    """Refuse to start without the discord extra or a token."""
    if find_spec("discord") is None:
        raise Refusal(
            "missing_extra",
            "The Discord bot needs the discord extra, which is not installed.",
            'In the project’s folder, install again with it: pipx install --force ".[discord]"',
        )
    # The Windows prompt keeps the quotes in `set DISCORD_TOKEN="…"`.
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'")
    if not token:
        raise Refusal(
            "no_token",
            "The bot has no token. Make an application at "
            "https://discord.com/developers/applications, open its Bot page and press Reset Token.",
            "Put the token in the environment variable DISCORD_TOKEN, and start again.",
        )
    return token


def welcome(session: Session, name: str, invite: str) -> None:
    if session.as_json:
        session.print_json({"invite": invite})
        return
    say(f"{name} has logged in. To add it to a server, open:", "head")
    # Never wrapped, so that it can be clicked or copied whole.
    click.echo(invite)
    say("Then type /campaign start in a channel. To stop the bot, press Ctrl-C.")
