"""Starting it."""

import click


@click.command()
def bot() -> None:
    """Not built yet."""
