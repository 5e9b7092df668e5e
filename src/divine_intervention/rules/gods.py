"""What is known about a god."""

from typing import Literal

from msgspec import Struct

Pronoun = Literal["he", "she", "they", "it"]

# A file’s word that a god has no master or opponent, unlike its silence. No name can match it.
NOBODY = "-"


class Ideas(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Suggestions for the GM, in a god's character."""

    aid: tuple[str, ...] = ()
    minor: tuple[str, ...] = ()
    major: tuple[str, ...] = ()
    curse: tuple[str, ...] = ()
    quest: tuple[str, ...] = ()
    penance: tuple[str, ...] = ()


class God(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A god or servant. A range runs from 1 to its number: 20 is Always and 0 is Never."""

    name: str
    target: int
    conditions: int
    retribution: int
    title: str = ""
    pronoun: Pronoun | None = None
    master: str | None = None
    opponents: tuple[str, ...] = ()
    concerns: str = ""
    morals: str = ""
    worthy: tuple[str, ...] = ()
    unworthy: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    ideas: Ideas = Ideas()


class Listed(Struct, frozen=True):
    """A god as a file has them. `domain` is as a god of that name, and has lent what it must."""

    god: God
    domain: God | None = None
    borrows_numbers: bool = False
