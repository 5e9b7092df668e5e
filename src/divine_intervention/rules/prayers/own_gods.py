"""Making, changing and removing one god."""

from msgspec import Struct

from .. import names
from ..decision import Decision
from ..gods import God
from ..refusals import Next, Refusal
from ..state import State
from ..structs import replace
from . import domains, pantheon
from .pantheon import Pantheon


class Design(Struct, frozen=True):
    """What the GM says of a god. None leaves that part as it is, or as `like` has it."""

    name: str
    like: str | None = None
    target: int | None = None
    conditions: int | None = None
    retribution: int | None = None
    concerns: str | None = None
    serves: str | None = None


def designed(state: State, design: Design) -> God:
    gods = pantheon.of(state)
    god = _known(gods, design.name)
    if god is None:
        if not names.key(design.name):
            raise Refusal("invalid", f"“{design.name}” will not do as a name. Give it a letter.")
        if design.like is None and None in (design.target, design.conditions, design.retribution):
            raise Refusal(
                "invalid",
                f"{design.name} is new. Say what they are like, or give all three numbers. "
                f"The domains are {names.listed(domains.NAMES)}.",
                Next("like"),
            )
        god = God(design.name, 0, 0, 0)
    if design.like:
        god = _like(gods, god, design.like)
    return replace(
        god,
        target=design.target or god.target,
        conditions=god.conditions if design.conditions is None else design.conditions,
        retribution=god.retribution if design.retribution is None else design.retribution,
        concerns=god.concerns if design.concerns is None else design.concerns,
        master=god.master if design.serves is None else _master(gods, god, design.serves),
    )


def _known(gods: Pantheon, name: str) -> God | None:
    """By name alone: part of a name, or another god's title, may well be meant for a new god."""
    return next((god for god in gods.gods if names.same(god.name, name)), None)


def _like(gods: Pantheon, god: God, typed: str) -> God:
    """Another god lends its three numbers, and a domain its lore and ideas too."""
    if not gods.exactly(typed) and (domain := domains.find(typed)):
        kept = replace(domain, name=god.name, title=god.title, pronoun=god.pronoun)
        return replace(kept, master=god.master, opponents=god.opponents)
    model = gods.match(typed) or pantheon.harn().exactly(typed)
    if model is None:
        raise Refusal(
            "unknown_god",
            f"“{typed}” is no god or domain. The domains are {names.listed(domains.NAMES)}.",
        )
    return replace(
        god, target=model.target, conditions=model.conditions, retribution=model.retribution
    )


def _master(gods: Pantheon, god: God, typed: str) -> str | None:
    if names.key(typed) in ("", "none", "nobody") and not gods.exactly(typed):
        return None
    master = gods.find(typed)
    if any(each.name == god.name for each in gods.lineage(master)):
        raise Refusal(
            "invalid", f"{god.name} cannot serve {master.name}: it would run in a circle."
        )
    return master.name


def put(decision: Decision, god: God) -> None:
    gods = {each.name: each for each in pantheon.of(decision.state).gods}
    pantheon.record(decision, Pantheon((gods | {god.name: god}).values()))


def remove(decision: Decision, name: str) -> God:
    """Their servants are set free. Past prayers and debts stay."""
    gods = pantheon.of(decision.state)
    gone = gods.find(name)
    pantheon.record(decision, Pantheon(god for god in gods.gods if god != gone))
    return gone
