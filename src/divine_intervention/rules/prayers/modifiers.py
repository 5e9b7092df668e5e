"""What adds to a prayer. A row of `MODIFIERS` becomes an option, a control and part of the odds."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from .. import artifacts, limits
from ..gods import God
from ..names import same
from ..records import Artifact
from ..state import Character, State
from . import pantheon

# By a modifier's name: its bonus or, for one that is ticked, whether it counts.
Values = Mapping[str, int]


class Modifier(Struct, frozen=True):
    """The GM gives a bonus within its `bounds`, or else ticks it for its fixed `bonus`.

    Where the GM says nothing, `held` finds what the caller has towards that god.
    """

    name: str
    label: str
    help: str
    bounds: tuple[int, int] | None = None
    bonus: int = 0
    held: Callable[[State, Character, God], int] | None = None


def piety(state: State, caller: Character, god: God) -> int:
    """A servant gets the piety held for its master, unless it has its own."""
    for honoured in pantheon.of(state).lineage(god):
        for name, held in caller.piety.items():
            if same(name, honoured.name):
                return held
    return 0


def relics(state: State, caller: Character, god: God) -> list[Artifact]:
    """Their relics of this very god, and their amulets."""
    borne = artifacts.borne_by(state, caller)
    return [thing for thing in borne if thing.amulet or _is_relic_of(thing, god)]


def _is_relic_of(thing: Artifact, god: God) -> bool:
    return thing.relic and same(thing.god, god.name)


def _has_relic(state: State, caller: Character, god: God) -> bool:
    return any(_is_relic_of(thing, god) for thing in artifacts.borne_by(state, caller))


def _has_amulet(state: State, caller: Character, _: God) -> bool:
    return any(thing.amulet for thing in artifacts.borne_by(state, caller))


MODIFIERS = [
    Modifier("piety", "Piety", "Piety, in place of their own.", limits.PIETY, held=piety),
    Modifier("ceremony", "Ceremony or pledge", "For a ceremony or a pledge.", (0, 3)),
    Modifier("relic", "Holy Relic", "They have a Holy Relic.", bonus=2, held=_has_relic),
    Modifier(
        "amulet",
        "Amulet of Divine Vision",
        "They have an Amulet of Divine Vision.",
        bonus=2,
        held=_has_amulet,
    ),
    Modifier("other", "Another factor", "Any other factor, such as a holy day.", (-10, 10)),
]


def bonuses(state: State, caller: Character | None, god: God, given: Values) -> dict[str, int]:
    """Those that count, by name."""
    found = {}
    for modifier in MODIFIERS:
        value = given.get(modifier.name)
        if value is None and caller and modifier.held:
            value = modifier.held(state, caller, god)
        if value:
            found[modifier.name] = value if modifier.bounds else modifier.bonus
    if "relic" in found and "amulet" in found and not state.options.stack_relics:
        found["relic and amulet"] = max(found.pop("relic"), found.pop("amulet"))
    return found
