"""The gods of a campaign, and how they stand to one another."""

from collections.abc import Iterable, Sequence
from functools import cache
from pkgutil import get_data
from typing import TypeVar

import msgspec
from msgspec.structs import astuple

from .. import limits, names
from ..decision import Decision
from ..events import PantheonSet
from ..gods import NOBODY, God, Ideas
from ..refusals import Next, Refusal
from ..state import Character, State
from ..structs import replace

T = TypeVar("T")


class Pantheon:
    def __init__(self, gods: Iterable[God]) -> None:
        self.gods = tuple(gods)
        self._by_key = {names.key(god.title): god for god in self.gods if god.title}
        self._by_key |= {names.key(god.name): god for god in self.gods}

    def exactly(self, name: str | None) -> God | None:
        return self._by_key.get(names.key(name or ""))

    def match(self, typed: str) -> God | None:
        return (
            self.exactly(typed)
            or names.match(typed, {god.name: god for god in self.gods})
            or names.match(typed, {god.title: god for god in self.gods if god.title})
        )

    def find(self, typed: str) -> God:
        found = self.match(typed)
        if found is None:
            if not self.gods:
                raise Refusal(
                    "unknown_god", "This campaign has no gods yet.", Next("make_god", "NAME")
                )
            known = (god.name for god in self.gods)
            raise names.unknown("god", typed, known, Next("gods"))
        return found

    def in_order(self) -> list[God]:
        """Each master, and then their servants."""
        place = {god.name: at for at, god in enumerate(self.gods)}
        return sorted(
            self.gods, key=lambda god: [place[g.name] for g in reversed(self.lineage(god))]
        )

    def lineage(self, god: God) -> list[God]:
        """The god, their master, their master's master, and so on."""
        line = [god]
        while (master := self.exactly(line[-1].master)) and master not in line:
            line.append(master)
        return line

    def opposed(self, one: God, other: God) -> bool:
        """Opposition runs both ways, and servants take their master's side."""
        return any(
            self.exactly(name) in self.lineage(second)
            for first, second in ((one, other), (other, one))
            for god in self.lineage(first)
            for name in god.opponents
        )

    def in_full(self, god: God) -> God:
        """The god with their masters' ideas, and their masters' lore where they have none."""
        line = self.lineage(god)
        return replace(
            god,
            concerns=_first((each.concerns for each in line), ""),
            morals=_first((each.morals for each in line), ""),
            worthy=_first((each.worthy for each in line), ()),
            unworthy=_first((each.unworthy for each in line), ()),
            forbidden=_first((each.forbidden for each in line), ()),
            opponents=tuple(each.name for each in self.gods if self.opposed(god, each)),
            ideas=Ideas(
                *(sum(kind, ()) for kind in zip(*(astuple(g.ideas) for g in line), strict=True))
            ),
        )


def _first(values: Iterable[T], blank: T) -> T:
    return next(filter(None, values), blank)


@cache
def harn() -> Pantheon:
    """Names and numbers are the prayer rule's. Lore, pleas and ideas are ours, and not canon.

    They are kept as JSON, since reading TOML would take a tenth of a whole command's time.
    """
    return Pantheon(msgspec.json.decode(get_data(__package__, "harn.json") or b"", type=list[God]))


def of(state: State) -> Pantheon:
    return harn() if state.gods is None else Pantheon(state.gods)


def unmade(state: State) -> list[str]:
    """The gods whom characters worship, but who have no numbers to pray by."""
    gods = of(state)
    worshipped = {names.key(each.god): each.god for each in state.roster if each.god}
    return [name for name in worshipped.values() if not gods.exactly(name)]


def called_on(state: State, typed: str | None, caller: Character | None) -> God:
    """The god named, or else the caller's own."""
    name = typed or (caller.god if caller else None)
    if name is None:
        whose = f"{caller.name} worships no god. " if caller else ""
        raise Refusal("invalid", f"{whose}Name the god.", Next("to"))
    if own := next((each for each in unmade(state) if names.same(each, name)), None):
        raise Refusal(
            "unknown_god",
            f"{own} is worshipped here, but has no numbers to pray by until the GM makes that god.",
            Next("make_god", own),
        )
    return of(state).find(name)


def spelling(state: State, god: str) -> tuple[str, list[str]]:
    """A character's god in the pantheon's spelling, or as typed with a hint if it looks a slip."""
    gods = of(state)
    if known := gods.exactly(god):
        return known.name, []
    likely = names.slips(god, [each.name for each in gods.gods])
    kept = f"{god} is not in the pantheon, and is kept as typed."
    return god, [f"{kept} Did you mean {name}?" for name in likely[:1]]


def worshipped(state: State, typed: str) -> str | None:
    """A god of the pantheon, or one that only a character's sheet names."""
    gods = of(state)
    if exact := gods.exactly(typed):
        return exact.name
    others = {names.key(c.god): c.god for c in state.roster if c.god and not gods.exactly(c.god)}
    known = (*(god.name for god in gods.gods), *others.values())
    return names.match(typed, {name: name for name in known})


def install(decision: Decision, read: Sequence[God], replacing: bool) -> None:
    """Add gods, or replace them all. A god already known keeps whatever the file leaves out."""
    before = of(decision.state)
    given: dict[str, God] = {}
    for god in read:
        known = before.exactly(god.name)
        merged = _merged(known, god) if known else god
        if given.setdefault(names.key(merged.name), merged) is not merged:
            raise Refusal("bad_file", f"{merged.name} is in the file twice. Remove one of them.")
    kept = {} if replacing else {names.key(god.name): god for god in before.gods}
    pantheon = Pantheon((kept | given).values())
    for god in read:
        _require_kin(pantheon, god)
    record(decision, pantheon)


def record(decision: Decision, pantheon: Pantheon) -> None:
    before = of(decision.state)
    gods = tuple(_linked(pantheon, god) for god in pantheon.gods)
    if len(gods) > limits.GODS:
        raise Refusal("too_large", f"A pantheon holds at most {limits.GODS} gods.")
    if gods == before.gods:
        return
    decision.record(
        PantheonSet(
            gods,
            added=tuple(god.name for god in gods if not before.exactly(god.name)),
            changed=tuple(god.name for god in gods if before.exactly(god.name) not in (None, god)),
            removed=tuple(god.name for god in before.gods if not pantheon.exactly(god.name)),
        )
    )


def _merged(known: God, god: God) -> God:
    ideas = zip(astuple(god.ideas), astuple(known.ideas), strict=True)
    return replace(
        god,
        name=known.name,
        title=god.title or known.title,
        pronoun=god.pronoun or known.pronoun,
        master=god.master or known.master,
        opponents=god.opponents or known.opponents,
        concerns=god.concerns or known.concerns,
        morals=god.morals or known.morals,
        worthy=god.worthy or known.worthy,
        unworthy=god.unworthy or known.unworthy,
        forbidden=god.forbidden or known.forbidden,
        ideas=Ideas(*(own or old for own, old in ideas)),
    )


def _require_kin(pantheon: Pantheon, god: God) -> None:
    for role, name in (("master", god.master), *(("opponent", each) for each in god.opponents)):
        if name not in (None, NOBODY) and not pantheon.exactly(name):
            raise Refusal(
                "bad_file",
                f"{god.name}’s {role}, “{name}”, is not in the pantheon. Add them, or mend it.",
            )
    line = pantheon.lineage(pantheon.find(god.name))
    if pantheon.exactly(line[-1].master):
        circle = names.listed(each.name for each in line)
        raise Refusal("bad_file", f"The masters of {circle} run in a circle. Remove one master.")


def _linked(pantheon: Pantheon, god: God) -> God:
    """The god, with kin spelled as the pantheon spells them and the departed left out."""
    master = pantheon.exactly(god.master)
    opponents = (pantheon.exactly(name) for name in god.opponents)
    return replace(
        god,
        master=master.name if master else None,
        opponents=tuple(each.name for each in opponents if each),
    )
