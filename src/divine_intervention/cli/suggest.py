"""Values to complete, for the shell and for the `play` prompt."""

import os
from collections.abc import Iterable

from ..rules.names import starts_a_word
from ..rules.refusals import Refusal
from ..storage.home import Home
from ..table.catalog.fields import Field
from ..table.commands.gods import Gods
from ..table.commands.status import Status
from ..table.views.gods import PantheonView
from .asking import ask


def values(field: Field, begun: str, home: Home, campaign: str | None) -> list[str]:
    try:
        names = _known(field, home, campaign or os.environ.get("DIVINE_CAMPAIGN"))
    except Refusal:
        return []
    return [name for name in names if starts_a_word(begun, name)]


def _known(field: Field, home: Home, campaign: str | None) -> Iterable[str]:
    match field.suggests:
        case "character":
            status = ask(home, campaign, Status, {}).data
            return (character.name for character in status.characters)
        case "god":
            gods = ask(home, campaign, Gods, {}).data
            return (god.name for god in gods.gods) if isinstance(gods, PantheonView) else ()
        case "campaign":
            return home.names()
        case None:
            return field.choices
