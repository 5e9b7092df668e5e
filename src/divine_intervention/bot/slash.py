"""Slash commands, made from the catalog's kinds of field, and their options read back."""

from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath

from msgspec import Struct

from ..rules import limits
from ..rules.structs import replace
from ..table import registry
from ..table.catalog import binding
from ..table.catalog.command import Command
from ..table.catalog.fields import Field
from ..table.commands.setup import New
from .markdown import clip
from .messages import MOST, Payload

CHAT, ON_MESSAGE = 1, 3
REROLL_MESSAGE = "Reroll with a point"
# Installed in a server, and used there.
_IN_SERVERS: dict[str, object] = {"integration_types": [0], "contexts": [0]}
SUBCOMMAND, STRING, INTEGER, BOOLEAN, USER, ATTACHMENT = 1, 3, 4, 5, 6, 11
_TYPES = {"number": INTEGER, "flag": BOOLEAN, "upload": ATTACHMENT, "uploads": ATTACHMENT}
_LENGTHS = {"name": limits.NAME, "names": limits.NAME, "download": limits.NAME, "text": limits.TEXT}
# Discord has no option for a list, so one is offered this many times.
_REPEATS = {"names": 5, "uploads": 5, "pairs": 10}
_FAMILIES = {"odds": "Exact odds.", "campaign": "Set up this channel’s campaign and its seats."}

# Numbers that autocomplete can describe, by the name of their field.
NUMBERED = ("roll", "request", "id", "encounter", "prayer")
# These show what they would do, and wait for a press.
PREVIEWED = ("import", "pantheon", "undo")


class Slash(Struct, frozen=True):
    name: str
    help: str
    fields: tuple[Field, ...] = ()


def _member(help: str) -> Field:
    return Field("name", help, name="member", required=True)


_NAME = Field("name", "What to call it.", name="name", required=True)
_CHOICES = tuple(field for field in binding.fields(New) if field.name != "name")
_CODE = Field("name", "From divine link, on the bot’s machine.", name="code", required=True)
_PLAYS = Field("name", "Their character.", suggests="character", name="character", required=True)

_OWN = (
    Slash("help", "How to play here."),
    Slash("campaign start", "Start a campaign in this channel, as its GM.", (_NAME, *_CHOICES)),
    Slash("campaign link", "Bring one of the host’s campaigns here, as its GM.", (_CODE,)),
    Slash("campaign seat", "GM: Seat a player on a character.", (_member("The player."), _PLAYS)),
    Slash("campaign unseat", "GM: Take a player’s seat away.", (_member("The player."),)),
    Slash("campaign seats", "Show who is the GM, and who plays whom."),
    Slash("campaign gm", "GM: Hand over the campaign and its secrets.", (_member("The new GM."),)),
    Slash("campaign unlink", "GM: Free this channel. The campaign is kept."),
)


@cache
def commands() -> dict[str, Slash]:
    """All but the host's commands and the web table's seats."""
    offered = (
        _from_catalog(command)
        for command in registry.COMMANDS.values()
        if command.about.access != "host" and command.about.group != "Seats"
    )
    return {slash.name: slash for slash in (*_OWN, *offered)}


def _from_catalog(command: type[Command]) -> Slash:
    about = command.about
    fields = (_adapted(command, field) for field in binding.fields(command) if not field.hidden)
    help = binding.summary(command)
    if about.access == "gm":
        help = f"GM: {help}"
    return Slash(about.name, help, tuple(fields))


def takes_own(command: type[Command]) -> bool:
    """Whether a player who leaves out `who` means their own character."""
    named = any(field.name == "who" and field.required for field in binding.fields(command))
    return named and command.about.access != "gm"


def _adapted(command: type[Command], field: Field) -> Field:
    if field.name == "dry_run" and command.about.name in PREVIEWED:
        return replace(field, help="Show what would happen first. Default: True.")
    if field.name == "who" and takes_own(command):
        return replace(field, required=False, help=f"{field.help} Yours, unless told.")
    return field


def _option_names(field: Field) -> list[str]:
    more = range(2, _REPEATS.get(field.kind, 1) + 1)
    return [field.label, *(f"{field.label}-{number}" for number in more)]


def _options(field: Field) -> Iterator[dict[str, object]]:
    help = f"GM: {field.help}" if field.gm_only else field.help
    if field.default:
        help += f" Default: {field.default}."
    kind = USER if field.name == "member" else _TYPES.get(field.kind, STRING)
    # As a number, +5 would arrive as 5, and could not be refused.
    if field.no_plus:
        kind = STRING
    option: dict[str, object] = {"type": kind, "description": clip(help, 100)}
    if field.kind == "choice" and len(field.choices) <= MOST:
        option["choices"] = [{"name": choice, "value": choice} for choice in field.choices]
    elif kind == INTEGER:
        option["min_value"], option["max_value"] = field.bounds
    elif kind == STRING and field.kind in _LENGTHS:
        option["max_length"] = _LENGTHS[field.kind]
    named = field.suggests or (field.kind == "name" and field.choices)
    if (named and "choices" not in option) or (kind == INTEGER and field.name in NUMBERED):
        option["autocomplete"] = True
    for place, name in enumerate(_option_names(field)):
        yield option | {"name": name, "required": field.required and not place}


def _leaf(command: Slash) -> dict[str, object]:
    """Discord wants the required options first."""
    options = [option for field in command.fields for option in _options(field)]
    options.sort(key=lambda option: not option["required"])
    return {"description": clip(command.help, 100), "options": options}


def definitions() -> list[dict[str, object]]:
    """The body of Discord's bulk overwrite of global commands."""
    found: list[dict[str, object]] = [{"name": REROLL_MESSAGE, "type": ON_MESSAGE}]
    for name, command in commands().items():
        if " " not in name:
            found.append(_leaf(command) | {"name": name, "type": CHAT})
    for family, help in _FAMILIES.items():
        members = [
            _leaf(command) | {"name": name.split()[1], "type": SUBCOMMAND}
            for name, command in commands().items()
            if name.startswith(f"{family} ")
        ]
        found.append({"name": family, "type": CHAT, "description": help, "options": members})
    return [definition | _IN_SERVERS for definition in found]


def invoked(data: Payload) -> tuple[str, list[Payload]]:
    """A command's whole name, and its options as Discord sent them."""
    options = data.get("options", [])
    if options and options[0]["type"] == SUBCOMMAND:
        return f"{data['name']} {options[0]['name']}", options[0].get("options", [])
    return data["name"], options


def field_of(command: Slash, option: str) -> Field | None:
    return next((field for field in command.fields if option in _option_names(field)), None)


def arguments(command: Slash, options: list[Payload]) -> dict[str, object]:
    """An attachment is still only its id."""
    given = {option["name"]: option["value"] for option in options}
    found: dict[str, object] = {}
    for field in command.fields:
        values = [given[name] for name in _option_names(field) if name in given]
        if field.kind == "download" and values:
            found[field.name] = PurePosixPath(str(values[0]).replace("\\", "/")).name
        elif values:
            found[field.name] = values if field.kind in _REPEATS else values[0]
    return found
