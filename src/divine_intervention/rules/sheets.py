"""A character as a GM's file or command describes them."""

from msgspec import Struct


class Increase(Struct, frozen=True):
    """A signed value, which adds to what is there."""

    by: int


class Sheet(Struct, frozen=True):
    """Only what was stated: None means that nothing was said."""

    name: str
    level: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None
    god: str | None = None
    piety: int | None = None
    favor: int | None = None
    npc: bool = False
    temp_hp: int | None = None
    # The tally of death saves, where the game keeps one.
    successes: int | None = None
    failures: int | None = None
