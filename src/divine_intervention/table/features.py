"""Which commands a table has a use for, and which of them make up a game night."""

from .catalog import binding
from .catalog.command import Command
from .catalog.fields import Field
from .views.uses import Feature, Uses

NEEDS: dict[Feature, str] = {
    "points": "reroll stabilize grant odds-reroll odds-dying judge",
    "prayers": "plead withdraw dismiss pray counter piety gods god pantheon odds-pray odds-gods",
    "debts": "debt debts owe",
    "xp": "award",
    "hp": "damage area amend heal aid bleed level-up odds-dying",
}
GAME_NIGHT = (
    "status",
    "add",
    "reroll",
    "stabilize",
    "roll",
    "damage",
    "heal",
    "end-encounter",
    "plead",
    "pray",
    "debt",
    "undo",
)


def in_use(command: type[Command], uses: Uses) -> bool:
    name = command.about.name.replace(" ", "-")
    return all(uses.has(feature) for feature, names in NEEDS.items() if name in names.split())


def fields_in_use(command: type[Command], uses: Uses) -> list[Field]:
    """Those to show in a form or in help."""
    return [
        field for field in binding.fields(command) if not field.hidden and uses.has(field.feature)
    ]
