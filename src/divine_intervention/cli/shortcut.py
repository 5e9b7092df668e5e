"""`divine shortcut`: an icon in the computer's menu that opens the table."""

import os
import re
import sys
from pathlib import Path

import click

from ..rules.refusals import Refusal
from ..storage import faults
from ..storage.home import Home
from .serve import port_option, serve
from .session import Session
from .terminal import say

NAME = "Divine-Intervention"
_STATIC = Path(__file__).parent.parent / "web" / "static"
_ICONS = {"win32": "icon.ico", "darwin": "icon.icns"}
# Each means something to one system's launcher, even between quotes.
_UNQUOTABLE = re.compile(r'["$`%\\&<\x00-\x1f]')


@click.command()
@port_option
@click.option("--json", "as_json", is_flag=True, help="Answer with one line of JSON.")
@click.option("--open", "opened", hidden=True, help="What the icon runs: serve this home folder.")
@click.pass_context
def shortcut(context: click.Context, port: int, as_json: bool, opened: str | None) -> None:
    """Put an icon in this computer's menu that opens the web table, with no terminal."""
    session: Session = context.obj
    if opened:
        session.home = Home(opened)
        _open(context, port)
        return
    made = _make(session.home, port)
    if session.as_json:
        session.print_json({"shortcut": str(made)})
        return
    say(f"{NAME} is now among this computer’s applications.", "head")
    say("It starts the table, or opens it if it is running. The host’s page can stop it.")
    say(f"To remove it, delete {made}", "quiet")


def _make(home: Home, port: int) -> Path:
    from pyshortcuts import make_shortcut

    if sys.platform == "win32":
        # This one opens no console. The library quotes it, on Windows alone.
        python = str(Path(sys.executable).with_name("pythonw.exe"))
    else:
        python = _quoted(Path(sys.executable))
    with faults.explained(Path(NAME)):
        made = make_shortcut(
            f"-m divine_intervention shortcut --port {port} --open {_quoted(home.folder)}",
            name=NAME,
            description="Open the table",
            icon=str(_STATIC / _ICONS.get(sys.platform, "icon-192.png")),
            executable=python,
            terminal=False,
            desktop=False,
            macos_app=True,
        )
    return Path(made.startmenu_dir or "/Applications", made.target)


def _quoted(path: Path) -> str:
    if found := _UNQUOTABLE.search(path.as_posix()):
        raise Refusal(
            "invalid", f"A shortcut cannot lead to a folder with {found[0]!r} in its path."
        )
    return f'"{path.as_posix()}"'


def _open(context: click.Context, port: int) -> None:
    """There is no terminal, so a refusal is shown in the browser."""
    try:
        context.invoke(serve, port=port)
    except Refusal as refusal:
        import tempfile
        import webbrowser

        handle, note = tempfile.mkstemp(".txt", f"{NAME}-")
        with os.fdopen(handle, "w", encoding="utf-8-sig") as file:
            file.write(f"The table could not start.\n\n{refusal.message}\n")
        webbrowser.open(Path(note).as_uri())
        raise
