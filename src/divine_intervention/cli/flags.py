"""--help and --version. Click's own load the locale's translations, at every command's start."""

from collections.abc import Callable

import click


def _answering(name: str, help: str, answer: Callable[[click.Context], str]) -> click.Option:
    def show(ctx: click.Context, _: click.Parameter, given: bool) -> None:
        if given and not ctx.resilient_parsing:
            click.echo(answer(ctx))
            ctx.exit()

    return click.Option(
        [name], is_flag=True, is_eager=True, expose_value=False, help=help, callback=show
    )


def _version(_: click.Context) -> str:
    from importlib.metadata import version

    return f"divine, version {version('divine-intervention')}"


HELP = _answering("--help", "Show this message and exit.", click.Context.get_help)
VERSION = _answering("--version", "Show the version and exit.", _version)


class Helped(click.Command):
    def get_help_option(self, ctx: click.Context) -> click.Option:
        return HELP
