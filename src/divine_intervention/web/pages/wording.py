"""What a page calls a command, a field or a choice, where its own name will not do."""

from ...rules.games import GAMES
from ...table.catalog.command import Command
from ...table.catalog.fields import Field

_TITLES = {
    "add": "Add a character",
    "aid": "First aid",
    "amend": "Change the last harm",
    "area": "Area damage",
    "artifact": "Give an artifact",
    "award": "Pay XP",
    "bleed": "Dying check",
    "check": "Check the file",
    "counter": "Counter a prayer",
    "date": "Game date",
    "debt": "Write a debt",
    "dismiss": "Set a plea or a pledge aside",
    "edit": "Edit a character",
    "god": "Add a god",
    "gods": "The gods",
    "grant": "Grant a point",
    "import": "Import a party",
    "judge": "Judge a roll",
    "note": "Write a note",
    "odds dying": "Odds of surviving",
    "odds gods": "Odds of every god",
    "odds pray": "Odds of a prayer",
    "odds reroll": "Odds of a reroll",
    "owe": "Open a debt",
    "pantheon": "Load gods",
    "reference": "Save the rules to print",
    "restore": "Restore an export",
    "retire": "Retire, or bring back",
    "set": "Settings",
    "stabilize": "Stabilise",
    "status": "A player’s view",
    "withdraw": "Withdraw a plea",
}
# By field, or by "command.field" for one command alone.
_LABELS = {
    "all": "Settled ones too",
    "as": "As seen by",
    "at": "Dying at hp, such as −7",
    "by": "Countered by",
    "con": "Constitution",
    "dice": "Real dice",
    "expression": "Dice or number",
    "favor_roll": "Favor roll",
    "for": "Character",
    "harmed": "Whom it harmed",
    "hp": "Hit points",
    "level-up.who": "Tick who gains one, or nobody for the whole party",
    "request": "Plea",
    "reroll.why": "What it was for",
    "to": "God",
    "together": "At the same moment as the last roll",
    "vs": "AC or DC",
    "was": "What it was",
}
_CHOICES = {name: game.title for name, game in GAMES.items() if game.hosts}


def title(command: type[Command]) -> str:
    name = command.about.name
    return _TITLES.get(name) or _in_words(name)


def label(field: Field, command: type[Command]) -> str:
    own = _LABELS.get(f"{command.about.name}.{field.name}")
    return own or _LABELS.get(field.name) or _in_words(field.name)


def choices(field: Field) -> dict[str, str]:
    return {choice: _CHOICES.get(choice) or _in_words(choice) for choice in field.choices}


def _in_words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()
