"""What goes on the reference page."""

from collections.abc import Iterator

from msgspec import Struct

from ...rules.gods import God
from ...rules.prayers import call, pantheon
from ...rules.prayers.modifiers import MODIFIERS
from ...rules.records import WORTH, Cost
from ...rules.state import State
from ..text.line import percent, signed
from ..text.phrases import d20_range
from . import odds

_HOW = (
    "Roll d20 and add the modifiers. Reach the god’s number and help comes: a second, "
    "plain d20 within Conditions means that it has a price. Fall short, and a second d20 "
    "within Retribution brings a curse, quest or penance. Neither die can ever be rerolled."
)


class GodRow(Struct, frozen=True):
    name: str
    master: str | None
    target: int
    conditions: str
    retribution: str
    concerns: str
    aid: str
    shares: dict[str, str]


class Reference(Struct, frozen=True):
    # Empty where the table does not use that rule.
    points: list[tuple[str, str]]
    how: str
    gods: list[GodRow]
    modifiers: list[tuple[str, str]]
    concord: tuple[str, ...]


def reference(state: State) -> Reference:
    gods = pantheon.of(state).in_order() if state.options.prayers else []
    return Reference(
        points=list(_points(state)) if state.options.points else [],
        how=_HOW if state.options.prayers else "",
        gods=[_row(god) for god in gods],
        modifiers=list(_modifiers(state)),
        concord=call.CONCORD,
    )


def _row(god: God) -> GodRow:
    chances = odds.prayer(call.Call(god))
    ranges = d20_range(god.conditions), d20_range(god.retribution)
    shares = {str(outcome): percent(chance) for outcome, chance in chances.outcomes.items()}
    aid = percent(chances.aid)
    return GodRow(god.name, god.master, god.target, *ranges, god.concerns, aid, shares)


def _modifiers(state: State) -> Iterator[tuple[str, str]]:
    yield "Worthy: the god would want it", signed(WORTH["worthy"])
    yield "Unworthy: trivial or selfish", signed(WORTH["unworthy"])
    for modifier in MODIFIERS:
        if modifier.bounds:
            low, high = modifier.bounds
            yield modifier.label, f"{signed(low) if low else 'up'} to {signed(high)}"
        else:
            yield modifier.label, signed(modifier.bonus)
    if not state.options.stack_relics:
        yield "Both a relic and an amulet", "count once"
    yield "Absurd, or against the god’s morals", "fails"


def _points(state: State) -> Iterator[tuple[str, str]]:
    options = state.options
    levels = (
        "every two levels after joining"
        if options.gain == "since-joining"
        else "at each even level"
    )
    more = f"One more comes {levels}, and the" if state.game.hosts else "The"
    yield (
        "Getting them",
        f"Each player character starts with 1. {more} GM may grant one for a deed.",
    )
    shared = (
        "Allies may follow with their own."
        if options.allies
        else "Nobody else may then spend on it."
    )
    yield "Reroll", f"Throw the last d20 again, whoever rolled it. The new face stands. {shared}"
    whom = "yourself or an ally" if options.allies else "yourself"
    yield (
        "Stabilise",
        f"Save {whom} from dying, even after the last check has failed. It heals nothing.",
    )
    costs: dict[Cost, str] = {
        "xp": "The point, and all your XP for that encounter.",
        "debt": "The point, and a debt to your god for that encounter, which the GM will name.",
        "none": "The point, and nothing more.",
    }
    yield "The cost", costs[options.cost]
