"""Write the pages of the manual that come from the product itself: make docs"""

import inspect
import io
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import get_args

import click

from divine_intervention.cli.build import described, metavar
from divine_intervention.cli.main import PROGRAMS, execute, program
from divine_intervention.cli.session import Session
from divine_intervention.storage.home import Home
from divine_intervention.table import registry
from divine_intervention.table.catalog import binding
from divine_intervention.table.catalog.command import Command, Group
from divine_intervention.table.catalog.fields import Field

DOCS = Path(__file__).parents[1] / "docs"
CHART = re.compile(r"(?<=\$ divine odds gods\n).*?(?=```)", re.DOTALL)
WHO_MAY = {
    "host": "For whoever runs the program.",
    "gm": "For the GM.",
    "own": "For the GM, or a player for their own character.",
    "anyone": "For anyone, as their seat sees it.",
}
OPENING = """\
# Commands

<!-- Written from the catalog by `make docs`. -->

Every command takes `--campaign NAME` and `--json`, which [Scripting](scripting.md) describes. Over
HTTP and in Python an argument has the same name, in lower case with underscores.
"""


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def _spelled(field: Field) -> str:
    if field.positional:
        return metavar(field)
    option = f"--{field.spelling or field.label}"
    return option if field.kind == "flag" else f"{option} {metavar(field)}"


def _section(name: str, help: str, example: str, rows: list[tuple[str, str]]) -> str:
    table = "".join(f"| `{_cell(argument)}` | {_cell(meaning)} |\n" for argument, meaning in rows)
    table = f"\n| Argument | Meaning |\n|---|---|\n{table}" if rows else ""
    return f"\n### {name}\n\n{help}\n\n```\n{example}\n```\n{table}"


def _command(command: type[Command]) -> str:
    about = command.about
    fields = sorted(binding.fields(command), key=lambda field: not field.positional)
    rows = [
        (_spelled(field), described(field) + (" GM only." if field.gm_only else ""))
        for field in fields
        if not field.hidden
    ]
    help = f"{binding.help_of(command)} {WHO_MAY[about.access]}"
    return _section(about.name, help, f"divine {about.example}", rows)


def _program(name: str) -> str:
    command = program(name)
    help, _, example = inspect.cleandoc(command.help or "").partition("\n\nExample")
    rows = [
        (option.opts[0], option.help or "")
        for option in command.params
        if isinstance(option, click.Option) and option.opts[0] not in ("--campaign", "--json")
    ]
    return _section(name, help, example.partition(": ")[2] or f"divine {name}", rows)


def commands() -> str:
    page = OPENING
    for group in get_args(Group):
        found = (kind for kind in registry.COMMANDS.values() if kind.about.group == group)
        page += f"\n## {group}\n" + "".join(map(_command, found))
    return page + "\n## Ways to play\n" + "".join(map(_program, PROGRAMS))


def odds() -> str:
    session = Session()
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as chart:
        session.home = Home(folder)
        execute(["odds", "gods"], session)
    return CHART.sub(chart.getvalue(), (DOCS / "odds.md").read_text("utf-8"), count=1)


PAGES = {"commands.md": commands, "odds.md": odds}

if __name__ == "__main__":
    for file, write in PAGES.items():
        (DOCS / file).write_text(write(), "utf-8")
