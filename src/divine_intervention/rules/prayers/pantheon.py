"""The gods of a campaign, and how they stand to one another."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pkgutil import get_data

import msgspec
from msgspec.structs import astuple

from .. import names
from ..gods import God, Ideas
from ..refusals import Next, Refusal
from ..state import Character, State
from ..structs import replace


class Pantheon:
    def __init__(self, gods: Iterable[God]) -> None:
        self.gods = tuple(gods)
        # A title that several share, such as “god of war”, names none of them.
        bearers = Counter(names.key(god.title) for god in self.gods)
        self._titled = {
            god.title: god for god in self.gods if god.title and bearers[names.key(god.title)] == 1
        }
        self._by_key = {names.key(title): god for title, god in self._titled.items()}
        self._by_key |= {names.key(god.name): god for god in self.gods}

    def exactly(self, name: str | None) -> God | None:
        return self._by_key.get(names.key(name or ""))

    def match(self, typed: str) -> God | None:
        return (
            self.exactly(typed)
            or names.match(typed, {god.name: god for god in self.gods})
            or names.match(typed, self._titled)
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
            self.gods, key=lambda god: [place[kin.name] for kin in reversed(self.lineage(god))]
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

    def named_opponents(self, god: God) -> tuple[str, ...]:
        """Those whom the god names, and those who name the god."""
        naming = (other.name for other in self.gods if god.name in other.opponents)
        return tuple(dict.fromkeys((*god.opponents, *naming)))

    def in_full(self, god: God) -> God:
        """The god with their masters' ideas, and their masters' lore where they have none."""
        line = self.lineage(god)
        judge = next((kin for kin in line if kin.morals), line[-1])
        # A master's example pleas would belie a servant's own morals.
        judges = line[: line.index(judge) + 1]
        ideas = zip(*(astuple(kin.ideas) for kin in line), strict=True)
        return replace(
            god,
            concerns=next((kin.concerns for kin in line if kin.concerns), ""),
            morals=judge.morals,
            worthy=next((kin.worthy for kin in judges if kin.worthy), ()),
            unworthy=next((kin.unworthy for kin in judges if kin.unworthy), ()),
            forbidden=next((kin.forbidden for kin in judges if kin.forbidden), ()),
            opponents=tuple(other.name for other in self.gods if self.opposed(god, other)),
            ideas=Ideas(*(sum(kind, ()) for kind in ideas)),
        )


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
    worshipped = {names.key(who.god): who.god for who in state.roster if who.god}
    return [name for name in worshipped.values() if not gods.exactly(name)]


def called_on(state: State, typed: str | None, caller: Character | None) -> God:
    """The god named, or else the caller's own."""
    name = typed or (caller.god if caller else None)
    if name is None:
        whose = f"{caller.name} worships no god. " if caller else ""
        raise Refusal("invalid", f"{whose}Name the god.", Next("to"))
    if own := next((god for god in unmade(state) if names.same(god, name)), None):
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
    likely = names.slips(god, [known.name for known in gods.gods])
    kept = f"{god} is not in the pantheon, and is kept as typed."
    return god, [f"{kept} Did you mean {likely[0]}?"] if likely else []


def worshipped(state: State, typed: str) -> str | None:
    """A god of the pantheon, or one that only a character's sheet names."""
    gods = of(state)
    if exact := gods.exactly(typed):
        return exact.name
    known = (*(god.name for god in gods.gods), *unmade(state))
    return names.match(typed, {name: name for name in known})
