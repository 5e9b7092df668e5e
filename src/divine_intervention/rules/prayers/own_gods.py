"""Making, changing and removing gods, one at a time or from a file."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict, astuple

from .. import limits, names
from ..decision import Decision
from ..events import GodRenamed, PantheonSet
from ..gods import NOBODY, God, Ideas, Listed
from ..refusals import Next, Refusal
from ..structs import replace
from . import domains, pantheon
from .pantheon import Pantheon


class Design(Struct, frozen=True):
    """What the GM says of a god. None leaves that part as it is, or as `like` has it."""

    name: str
    new_name: str | None = None
    like: str | None = None
    target: int | None = None
    conditions: int | None = None
    retribution: int | None = None
    concerns: str | None = None
    morals: str | None = None
    serves: str | None = None
    opposes: tuple[str, ...] = ()


def make(decision: Decision, design: Design) -> God:
    """Add the god, or change the one of that name."""
    name = _rename(decision, design.name, design.new_name) if design.new_name else design.name
    gods = pantheon.of(decision.state)
    god = _known(gods, name) or _new(design)
    if design.like:
        god = like(gods, god, design.like)
    if design.morals is not None:
        god = _with_morals(god, names.tidy(design.morals))
    god = replace(
        god,
        target=design.target or god.target,
        conditions=god.conditions if design.conditions is None else design.conditions,
        retribution=god.retribution if design.retribution is None else design.retribution,
        concerns=god.concerns if design.concerns is None else design.concerns,
        master=god.master if design.serves is None else _master(gods, god, design.serves),
    )
    by_name = {other.name: other for other in (*gods.gods, god)}
    if design.opposes:
        _set_opponents(by_name, god, _opponents(gods, god, design.opposes))
    _record(decision, by_name.values())
    return by_name[god.name]


def _known(gods: Pantheon, name: str) -> God | None:
    """By name alone: part of a name, or another god's title, may well be meant for a new god."""
    return next((god for god in gods.gods if names.same(god.name, name)), None)


def _new(design: Design) -> God:
    _require_name(design.name)
    if design.like is None and None in (design.target, design.conditions, design.retribution):
        raise Refusal(
            "invalid",
            f"{design.name} is new. Say what they are like, or give all three numbers. "
            f"The domains are {names.listed(domains.NAMES)}.",
            Next("like"),
        )
    return God(design.name, 0, 0, 0)


def _require_name(name: str) -> None:
    if not names.key(name):
        raise Refusal("invalid", f"“{name}” will not do as a name. Give it a letter.")


def _rename(decision: Decision, typed: str, name: str) -> str:
    gods = pantheon.of(decision.state)
    old = gods.find(typed).name
    _require_name(name)
    if (other := gods.exactly(name)) and other.name != old:
        raise Refusal("name_taken", f"{other.name} is already called that. Choose another name.")

    def now(god: str) -> str:
        return name if god == old else god

    if name != old:
        renamed = (
            replace(
                god,
                name=now(god.name),
                master=now(god.master) if god.master else None,
                opponents=tuple(map(now, god.opponents)),
            )
            for god in gods.gods
        )
        decision.record(GodRenamed(old, name, tuple(renamed)))
    return name


def like(gods: Pantheon, god: God, typed: str) -> God:
    """Another god lends its three numbers, and a domain its lore and ideas too."""
    if not gods.exactly(typed) and (domain := domains.find(typed)):
        return _of_domain(god, domain)
    model = gods.match(typed) or pantheon.harn().exactly(typed)
    if model is None:
        raise Refusal(
            "unknown_god",
            f"“{typed}” is no god or domain. The domains are {names.listed(domains.NAMES)}.",
        )
    return replace(
        god, target=model.target, conditions=model.conditions, retribution=model.retribution
    )


def _has_own_morals(god: God) -> bool:
    """Whether the table wrote them."""
    ready_made = {model.morals for model in (*domains.every(), *pantheon.harn().gods)}
    return bool(god.morals) and god.morals not in ready_made


def _of_domain(god: God, domain: God) -> God:
    kept = ["name", "title", "pronoun", "master", "opponents"]
    if _has_own_morals(god):
        kept += ["morals", "worthy", "unworthy", "forbidden"]
    return replace(domain, **{field: getattr(god, field) for field in kept})


def _with_morals(god: God, morals: str) -> God:
    """A domain's example pleas would belie any morals but its own."""
    if any(god.worthy == domain.worthy and morals != domain.morals for domain in domains.every()):
        god = domains.without_morals(god)
    return replace(god, morals=morals)


def _is_nobody(gods: Pantheon, typed: str) -> bool:
    return names.key(typed) in ("", "none", "nobody") and not gods.exactly(typed)


def _master(gods: Pantheon, god: God, typed: str) -> str | None:
    if _is_nobody(gods, typed):
        return None
    master = gods.find(typed)
    if any(kin.name == god.name for kin in gods.lineage(master)):
        raise Refusal(
            "invalid", f"{god.name} cannot serve {master.name}: it would run in a circle."
        )
    return master.name


def _opponents(gods: Pantheon, god: God, typed: Sequence[str]) -> set[str]:
    said = [name for text in typed for name in ([text] if gods.exactly(text) else text.split(","))]
    opponents = {gods.find(name.strip()).name for name in said if not _is_nobody(gods, name)}
    if god.name in opponents:
        raise Refusal("invalid", f"{god.name} cannot be their own opponent.")
    return opponents


def _set_opponents(by_name: dict[str, God], god: God, opponents: set[str]) -> None:
    """Opposition runs both ways, so either of the two may be the one that names it."""
    own = [name for name in god.opponents if name in opponents]
    for other in list(by_name.values()):
        if other.name not in opponents:
            rest = tuple(name for name in other.opponents if name != god.name)
            by_name[other.name] = replace(other, opponents=rest)
        elif other.name not in own and god.name not in other.opponents:
            own.append(other.name)
    by_name[god.name] = replace(god, opponents=tuple(own))


def remove(decision: Decision, name: str) -> God:
    """Their servants are set free. Past prayers and debts stay."""
    gods = pantheon.of(decision.state)
    gone = gods.find(name)
    _record(decision, (god for god in gods.gods if god != gone))
    return gone


def install(decision: Decision, read: Sequence[Listed], replacing: bool) -> list[Listed]:
    """Add gods, or replace them all. Gives each as they now are, with any domain that was used."""
    before = pantheon.of(decision.state)
    given: dict[str, Listed] = {}
    for listed in read:
        made = _merged(before.exactly(listed.god.name), listed)
        if given.setdefault(made.god.name, made) is not made:
            raise Refusal("bad_file", f"{made.god.name} is in the file twice. Remove one of them.")
    by_name = {} if replacing else {god.name: god for god in before.gods}
    by_name |= {name: made.god for name, made in given.items()}
    gods = Pantheon(by_name.values())
    for listed in read:
        _require_kin(gods, listed.god)
    _record(decision, gods.gods)
    return [replace(made, god=_linked(gods, made.god)) for made in given.values()]


def _merged(known: God | None, listed: Listed) -> Listed:
    """A god already known keeps whatever the file leaves out."""
    god, domain = listed.god, listed.domain
    if known and not listed.borrows_numbers:
        domain = None
    base = known or God(god.name, 0, 0, 0)
    if domain:
        base = _of_domain(base, domain)
    if god.morals:
        base = _with_morals(base, god.morals)
    # A range may be 0, but any other value that is empty was left out.
    stated = {field: value for field, value in asdict(god).items() if value or value == 0}
    ideas = zip(astuple(god.ideas), astuple(base.ideas), strict=True)
    stated |= {"name": base.name, "ideas": Ideas(*(own or old for own, old in ideas))}
    return Listed(replace(base, **stated), domain)


def _require_kin(gods: Pantheon, god: God) -> None:
    for role, name in (("master", god.master), *(("opponent", name) for name in god.opponents)):
        if name not in (None, NOBODY) and not gods.exactly(name):
            raise Refusal(
                "bad_file",
                f"{god.name}’s {role}, “{name}”, is not in the pantheon. Add them, or mend it.",
            )
    line = gods.lineage(gods.find(god.name))
    if gods.exactly(line[-1].master):
        circle = names.listed(kin.name for kin in line)
        raise Refusal("bad_file", f"The masters of {circle} run in a circle. Remove one master.")


def _record(decision: Decision, every: Iterable[God]) -> None:
    before, after = pantheon.of(decision.state), Pantheon(every)
    gods = tuple(_linked(after, god) for god in after.gods)
    if len(gods) > limits.GODS:
        raise Refusal("too_large", f"A pantheon holds at most {limits.GODS} gods.")
    if gods == before.gods:
        return
    decision.record(
        PantheonSet(
            gods,
            added=tuple(god.name for god in gods if not before.exactly(god.name)),
            changed=tuple(god.name for god in gods if before.exactly(god.name) not in (None, god)),
            removed=tuple(god.name for god in before.gods if not after.exactly(god.name)),
        )
    )


def _linked(gods: Pantheon, god: God) -> God:
    """The god, with kin spelled as the pantheon spells them and the departed left out."""
    master = gods.exactly(god.master)
    opponents = (gods.exactly(name) for name in god.opponents)
    return replace(
        god,
        master=master.name if master else None,
        opponents=tuple(opponent.name for opponent in opponents if opponent),
    )
