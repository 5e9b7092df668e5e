"""A prompt for a whole game night."""

import sys
from collections.abc import Iterator

import click

from ..rules.refusals import Refusal
from .build import common_options
from .copying import keeping_copies
from .main import execute
from .session import Session
from .terminal import at_a_terminal
from .words import split

LONGEST_LINE = 20_000


@click.command(params=common_options())
@click.pass_obj
def play(session: Session, chosen: str | None, as_json: bool) -> int:
    """Open a prompt for a whole game night, with completion and history.

    From a pipe it reads one command a line. With --json it answers each with one line, and goes on
    after a failure.

    Example: divine play
    """
    # Fixed now, so that `use` in another window cannot move this game to another campaign.
    session.campaign = chosen or session.campaign
    if not session.campaign and (last := session.home.chosen()):
        session.campaign = session.home.spelling(last)
    if at_a_terminal() and not as_json:
        from .prompt import typed_lines

        lines = typed_lines(session)
    else:
        lines = _piped_lines()
    with keeping_copies(session.home):
        for line in lines:
            if line.strip().lower() in ("quit", "exit"):
                break
            play_line(line, session)
    return 0


def _piped_lines() -> Iterator[str]:
    """Of a line that is too long, only enough is kept to show that it is."""
    room = LONGEST_LINE + len("\ufeff\r\n")
    while line := sys.stdin.readline(room):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(room)
        yield line.removeprefix("\ufeff").removesuffix("\n").removesuffix("\r")


def play_line(line: str, session: Session) -> None:
    if not line.strip() or line.lstrip().startswith("#"):
        return
    try:
        if len(line) > LONGEST_LINE:
            raise Refusal(
                "too_large", f"That line is over {LONGEST_LINE:,} characters. Shorten it."
            )
        words = split(line.strip())
    except Refusal as refusal:
        session.refuse(refusal)
        return
    if words[0] == "divine":
        del words[0]
    session.follow()
    # Options of one line, such as --campaign and --json, end with it.
    turn = Session(session.campaign, session.as_json or "--json" in words, session.home)
    turn.playing = True
    execute(words, turn)
    session.follow(turn.made)
