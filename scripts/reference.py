"""Write the pages of the manual that come from the product itself: make docs"""

import inspect
import io
import re
import tempfile
from collections import Counter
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
WHO_MAY = {"host": " Host only.", "gm": "", "own": " Players too.", "anyone": " Any seat."}
# An argument that this many commands take is explained once.
SHARED_BY = 3
OPENING = """\
# Commands

<!-- Written from the catalog by `make docs`. -->

A command is the GM's, unless it is marked. *Players too* means for their own character.

Every command takes `--campaign NAME` and `--json`, which [Scripting](scripting.md) describes. Over
HTTP and in Python an argument has the same name, in lower case with underscores.

## Shared arguments

"""

# As it is typed, and what it means.
Argument = tuple[str, str]


def _spelled(field: Field) -> str:
    if field.positional:
        return metavar(field)
    option = f"--{field.spelling or field.label}"
    return option if field.kind == "flag" else f"{option} {metavar(field)}"


def _arguments(command: type[Command]) -> list[Argument]:
    fields = sorted(binding.fields(command), key=lambda field: not field.positional)
    return [
        (_spelled(field), described(field) + (" GM only." if field.gm_only else ""))
        for field in fields
        if not field.hidden
    ]


def _listed(arguments: list[Argument]) -> str:
    return "".join(f"- `{typed}`: {meaning}\n" for typed, meaning in arguments)


def _section(name: str, help: str, example: str, arguments: str) -> str:
    return f"\n### {name}\n\n{help}\n\n    {example}\n" + (f"\n{arguments}" if arguments else "")


def _command(command: type[Command], shared: list[Argument]) -> str:
    about, arguments = command.about, _arguments(command)
    listed = _listed([argument for argument in arguments if argument not in shared])
    if common := [
        f"`{typed.split()[0]}`" for typed, meaning in arguments if (typed, meaning) in shared
    ]:
        listed += f"- {', '.join(common)}\n"
    help = binding.help_of(command) + WHO_MAY[about.access]
    return _section(about.name, help, f"divine {about.example}", listed)


def _program(name: str) -> str:
    command = program(name)
    help, _, example = inspect.cleandoc(command.help or "").partition("\n\nExample")
    rows = [
        (option.opts[0], option.help or "")
        for option in command.params
        if isinstance(option, click.Option) and option.opts[0] not in ("--campaign", "--json")
        if not option.hidden
    ]
    return _section(name, help, example.partition(": ")[2] or f"divine {name}", _listed(rows))


def commands() -> str:
    taken = Counter(arg for kind in registry.COMMANDS.values() for arg in _arguments(kind))
    shared = [argument for argument, times in taken.items() if times >= SHARED_BY]
    page = OPENING + _listed(shared)
    for group in get_args(Group):
        found = (kind for kind in registry.COMMANDS.values() if kind.about.group == group)
        page += f"\n## {group}\n" + "".join(_command(kind, shared) for kind in found)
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
