"""Patterns for a table's own gods: what a god of war, or of luck, is like."""

import re
from functools import cache
from pkgutil import get_data

import msgspec

from .. import names
from ..gods import God, Ideas
from ..structs import replace

# Each domain of domains.toml, and what else games call it. Kept here so that help reads no file.
_OTHER_NAMES = {
    "war": "battle valour valor strength victory destruction glory ruins",
    "death": "grave repose dead underworld undeath evil",
    "life": "healing health mercy birth good peace",
    "knowledge": "wisdom learning lore truth mind",
    "light": "sun dawn day fire flame",
    "nature": "wild wilds wilderness forest animal animals plant plants hunt earth scalykind "
    "vermin erosion",
    "storm": "storms tempest thunder lightning weather sky wind air",
    "sea": "ocean water waves tides sailors",
    "trickery": "trickster trick tricks mischief thieves thievery deception lies madness",
    "luck": "fortune chance fate gambling chaos",
    "craft": "crafts forge artifice smith smithing invention making creation",
    "law": "order justice oaths judgement judgment nobility",
    "love": "beauty passion romance marriage charm",
    "magic": "arcana arcane sorcery spells wizardry mystery rune runes",
    "protection": "community guardians hearth home",
    "travel": "roads journeys liberation freedom",
    "night": "darkness twilight moon stars shadow void",
}
# These say little of a god, since many share them.
_ALIGNMENTS = ("chaos", "evil", "good", "law")
NAMES: tuple[str, ...] = tuple(_OTHER_NAMES)


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    domain: tuple[God, ...]
    general: Ideas


@cache
def _file() -> _File:
    return msgspec.toml.decode(get_data(__package__, "domains.toml") or b"", type=_File)


def every() -> tuple[God, ...]:
    """Each domain, as a god of that name."""
    return _file().domain


def find(typed: str) -> God | None:
    """The first that we know of one or more domains, such as “Good, Luck and Travel”.

    Part of a name is not enough, since it may be meant for a god.
    """
    known = {
        word: domain
        for domain in every()
        for word in (domain.name, *_OTHER_NAMES[domain.name].split())
    }
    listed = []
    for piece in re.split(r"(?i)[^\w\s'’-]|\b(?:and|or|the|domains?)\b", typed):
        words = [names.key(word) for word in piece.split()]
        if all(word in known for word in words):
            listed += words
    if not listed:
        return None
    domain = known[next((word for word in listed if word not in _ALIGNMENTS), listed[0])]
    return without_morals(domain) if "evil" in listed else domain


def without_morals(god: God) -> God:
    """Example pleas only illustrate morals, so they go too."""
    return replace(god, morals="", worthy=(), unworthy=(), forbidden=())


def general() -> Ideas:
    """Ideas that suit any god."""
    return _file().general
