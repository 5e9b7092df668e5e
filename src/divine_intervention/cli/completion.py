"""Completion for the shell."""

import click
from click.shell_completion import get_completion_class

from .main import root


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that makes Tab complete commands, characters and gods.

    Example, for ~/.bashrc: eval "$(divine completion bash)"
    """
    script = get_completion_class(shell)
    assert script, "click knows all three shells"
    click.echo(script(root(), {}, "divine", "_DIVINE_COMPLETE").source())
