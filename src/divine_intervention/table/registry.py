"""Every command, by name. Its module is imported only when it is wanted, to keep start-up quick."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from ..rules import names
from .catalog.command import Command

# In the order that help lists them. A test holds this to what the modules declare.
MODULES = {
    "demo": ("demo",),
    "commands.setup": ("new", "set"),
    "commands.campaigns": ("use", "campaigns", "rename", "delete", "backups"),
    "commands.recovering": ("check", "recover"),
    "commands.copies": ("copies",),
    "commands.party": ("add", "edit", "level-up", "retire", "piety"),
    "commands.status": ("status",),
    "commands.history": ("log",),
    "commands.dates": ("date",),
    "commands.notes": ("note",),
    "commands.standing": ("standing",),
    "commands.undo": ("undo", "redo"),
    "commands.rolls": ("roll", "judge"),
    "commands.harm": ("damage", "area", "amend", "slay", "heal", "aid", "revive", "bleed"),
    "commands.encounters": ("end-encounter", "award"),
    "commands.points": ("reroll", "stabilize"),
    "commands.rewards": ("grant",),
    "commands.artifacts": ("artifact",),
    "commands.prayers": ("plead", "dismiss", "withdraw", "pray", "counter"),
    "commands.debts": ("debts", "debt", "owe"),
    "commands.gods": ("gods", "god", "pantheon"),
    "commands.odds": ("odds pray", "odds gods", "odds reroll", "odds dying"),
    "commands.exports": ("export", "restore"),
    "commands.importing": ("import",),
    "commands.pages": ("chronicle", "reference"),
    "commands.seating": ("invite", "seats", "revoke"),
    "commands.linking": ("link",),
}
_MODULE_OF = {name: module for module, held in MODULES.items() for name in held}
ALIASES = {"stabilise": "stabilize"}
_BY_WORDS = {name.replace("-", " "): name for name in _MODULE_OF}


@cache
def declared_in(module: str) -> dict[str, type[Command]]:
    found = import_module(f"{__package__}.{module}")
    return {
        kind.about.name: kind
        for kind in vars(found).values()
        if hasattr(kind, "about") and kind.__module__ == found.__name__
    }


class _Commands(Mapping[str, type[Command]]):
    def __getitem__(self, name: str) -> type[Command]:
        return declared_in(_MODULE_OF[name])[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


COMMANDS = _Commands()


def find(name: str) -> type[Command]:
    """A command by its name, whether spaces, hyphens, underscores or slashes part its words."""
    found = _BY_WORDS.get(re.sub("[-_/]", " ", ALIASES.get(name, name)))
    if found is None:
        shown = names.tidy(name[:40])
        raise names.unknown("command", shown, COMMANDS, "To list them: divine help all")
    return COMMANDS[found]
