"""What goes on the reference page."""

from collections.abc import Iterator

from msgspec import Struct

from ...rules import limits
from ...rules.prayers import call, pantheon
from ...rules.records import WORTH, Cost
from ...rules.state import State
from ..text.line import percent, signed
from ..text.phrases import d20_range
from . import odds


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
    gods = []
    for god in pantheon.of(state).in_order() if state.options.prayers else ():
        chances = odds.prayer(call.Call(god))
        ranges = d20_range(god.conditions), d20_range(god.retribution)
        shares = {str(outcome): percent(chance) for outcome, chance in chances.outcomes.items()}
        gods.append(
            GodRow(
                god.name,
                god.master,
                god.target,
                *ranges,
                god.concerns,
                percent(chances.aid),
                shares,
            )
        )
    both = "each" if state.options.stack_relics else "for one or both"
    return Reference(
        points=list(_points(state)) if state.options.points else [],
        how="Roll d20 and add the modifiers. Reach the god’s number and help comes: a second, "
        "plain d20 within Conditions means that it has a price. Fall short, and a second d20 "
        "within Retribution brings a curse, quest or penance. Neither die can ever be rerolled."
        * state.options.prayers,
        gods=gods,
        modifiers=[
            ("Piety towards that god", f"up to {signed(limits.PIETY[1])}"),
            ("Worthy: the god would want it", signed(WORTH["worthy"])),
            ("Unworthy: trivial or selfish", signed(WORTH["unworthy"])),
            ("A ceremony or a pledge", f"up to {signed(limits.CEREMONY[1])}"),
            (f"Holy Relic, Amulet of Divine Vision ({both})", signed(call.RELIC)),
            (
                "Anything else, as the GM sees it",
                f"{signed(limits.OTHER[0])} to {signed(limits.OTHER[1])}",
            ),
            ("Absurd, or against the god’s morals", "fails"),
        ],
        concord=call.CONCORD,
    )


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
        "debt": "The point, and a debt to your god, which the GM will name.",
        "none": "The point, and nothing more.",
    }
    yield "The cost", costs[options.cost]
