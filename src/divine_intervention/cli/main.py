"""The `divine` command."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import get_args

import click

from ..rules import names
from ..rules.refusals import Refusal
from ..storage import copier
from ..table import features, registry
from ..table.catalog import binding
from ..table.catalog.command import Group
from .build import Catalogued, common_options, uses_of
from .session import Session

# Programs of their own rather than commands of the game. Each is in the module of its name.
PROGRAMS = ("play", "serve", "shortcut", "bot", "completion")


_ALL = "divine.help.all"


def program(name: str) -> click.Command:
    found: click.Command = getattr(import_module(f"{__package__}.{name}"), name)
    return found


class Commands(click.Group):
    """The catalog's commands that start with `prefix`, each made only when it is wanted."""

    prefix = ""

    def list_commands(self, ctx: click.Context) -> list[str]:
        own = (name for name in registry.COMMANDS if name.startswith(self.prefix))
        first_words = dict.fromkeys(name.removeprefix(self.prefix).split()[0] for name in own)
        return list(first_words) if self.prefix else [*first_words, *PROGRAMS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = self.prefix + registry.ALIASES.get(cmd_name.lower(), cmd_name.lower())
        if name in registry.COMMANDS:
            return Catalogued(registry.COMMANDS[name])
        if name in PROGRAMS:
            return program(name)
        if not any(known.startswith(f"{name} ") for known in registry.COMMANDS):
            return None
        family = Commands(name, params=common_options(), callback=_choose, no_args_is_help=True)
        family.prefix = f"{name} "
        return family

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            if args[1:] == ["all"]:
                ctx.meta[_ALL], args = True, args[:1]
            args = [*args[1:], "--help"]
            if len(args) == 1:
                click.echo(ctx.get_help())
                ctx.exit()
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            typed, known = names.tidy(args[0][:40]), self.list_commands(ctx)
            unknown = names.unknown("command", typed, known, "To list them: divine help all")
            raise Refusal("invalid", unknown.reason, unknown.cli)
        if args[0].lower() in PROGRAMS and ctx.obj and ctx.obj.playing:
            raise Refusal("invalid", f"{args[0]} cannot start from here. Use another terminal.")
        return args[0] if command else None, command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.prefix or ctx.meta.get(_ALL):
            self._format_all(formatter)
            return
        uses = uses_of(ctx)
        usable = {name: c for name, c in registry.COMMANDS.items() if features.in_use(c, uses)}
        with formatter.section("A game night"):
            night = [name for name in features.GAME_NIGHT if name in usable]
            formatter.write_dl([(name, binding.summary(usable[name])) for name in night])
        with formatter.section("To begin"):
            rows = [(name, binding.summary(usable[name])) for name in ("demo", "new")]
            formatter.write_dl(
                [*rows, ("serve", "Run the web table, for the GM and the players’ phones.")]
            )
        formatter.write_paragraph()
        formatter.write_text("For every other command: divine help all")

    def _format_all(self, formatter: click.HelpFormatter) -> None:
        for group in get_args(Group):
            rows = [
                (name, binding.summary(command))
                for name, command in registry.COMMANDS.items()
                if command.about.group == group and name.startswith(self.prefix)
            ]
            if rows:
                with formatter.section(group):
                    formatter.write_dl(rows)
        if not self.prefix:
            with formatter.section("Ways to play"):
                formatter.write_dl([(n, program(n).get_short_help_str(90)) for n in PROGRAMS])


def _choose(chosen: str | None, as_json: bool) -> None:
    session: Session = click.get_current_context().obj
    session.campaign = chosen or session.campaign


def root() -> click.Command:
    commands = Commands(
        "divine",
        params=common_options(),
        callback=_choose,
        help="Ask the gods for help: divine intervention points and prayers.",
        epilog="For options and an example: divine COMMAND --help",
        no_args_is_help=True,
        context_settings={"max_content_width": 110},
    )
    return click.version_option(package_name="divine-intervention")(commands)


def execute(words: Sequence[str], session: Session) -> int:
    """Run one command line, and give its exit status."""
    asks_for_text = "help" in words[:1] or "--help" in words or "--version" in words
    if not (session.as_json and asks_for_text):
        return _execute(words, session)
    with redirect_stdout(io.StringIO()) as text:
        status = _execute(words, session)
    if status:
        click.echo(text.getvalue(), nl=False)
    else:
        session.print_json({"help": text.getvalue()})
    return status


def _execute(words: Sequence[str], session: Session) -> int:
    try:
        status = root().main(list(words), "divine", obj=session, standalone_mode=False)
    except Refusal as refusal:
        return session.refuse(refusal)
    except click.exceptions.NoArgsIsHelpError as error:
        if session.as_json:
            return session.refuse(Refusal("invalid", "Name a command.", "See: divine --help"))
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "divine"
        reason = names.tidy(error.format_message())[:500]
        if "extra argument" in reason:
            reason += ". Put quotes around a name or text that has spaces."
        return session.refuse(Refusal("invalid", reason, f"See: {path} --help"))
    except click.Abort:
        return 130
    except Exception as error:
        # A fault of ours must not end a game night. The transaction has been rolled back.
        if os.environ.get("DIVINE_DEBUG"):
            raise
        return session.refuse(
            Refusal(
                "internal",
                f"Something went wrong in the program itself: {names.tidy(repr(error))[:200]}.",
                "To verify the campaign: divine check. For a traceback to report: DIVINE_DEBUG=1",
            )
        )
    return status if isinstance(status, int) else 0


def main() -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = sys.argv[1:]
    session = Session(os.environ.get("DIVINE_CAMPAIGN") or None, "--json" in words)
    status = execute(words, session)
    copier.finish()
    return status
