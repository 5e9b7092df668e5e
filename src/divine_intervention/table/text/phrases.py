"""Short phrases for rolls, health and debts, shared by sentences, views and buttons."""

from collections.abc import Sequence

from ...rules.expression import Die
from ...rules.names import figure
from ...rules.records import (
    WORTH,
    Artifact,
    Outcome,
    Price,
    Roll,
    RollKind,
    Worth,
)
from ...rules.vitals import Vitals
from .audience import SOMEONE, Audience
from .line import signed

WORTHS: dict[Worth, str] = {
    worth: f"{worth.title()} {signed(bonus)}" if bonus else worth.title()
    for worth, bonus in WORTH.items()
}
_MOST_FACES = 20
_ROLL_NOUNS: dict[RollKind, str] = {
    "attack": "attack",
    "save": "save",
    "check": "roll",
    "damage": "damage",
    "dying": "dying check",
    "death_save": "death save",
}
_OUTCOMES: dict[Outcome, str] = {
    "granted": "help comes from {}, and nothing is asked in return.",
    "conditional": "help comes from {}, at a price.",
    "unanswered": "no help comes from {}, and no harm.",
    "retribution": "the call has angered {}.",
}
_PRICES: dict[Price, tuple[str, str]] = {
    "xp": ("1 point and this encounter’s XP", "1 point + XP"),
    "debt": ("1 point and a debt to a god", "1 point + a debt"),
}


def roll_noun(kind: RollKind) -> str:
    return _ROLL_NOUNS[kind]


def roll_title(roll: Roll, audience: Audience) -> str:
    """Such as “Ogre’s attack on Rannos”. It starts in lower case unless it starts with a name."""
    if not audience.sees_roll(roll):
        return "the GM’s secret roll"
    target = f" on {audience.name(roll.target)}" if roll.target else ""
    if roll.paper and roll.comment and not roll.roller:
        return f"{roll.comment} ({roll.kind}{target})" if target else roll.comment
    noun = roll_noun(roll.kind)
    if roll.paper and not roll.described:
        noun = f"paper {noun}"
    if roll.secret:
        noun = f"secret {noun}"
    title = f"{roll.roller.name}’s {noun}" if roll.roller else f"the {noun}"
    if roll.described and not (roll.roller or target):
        title += " at the table"
    return f"{title}{target} ({roll.comment})" if roll.comment else title + target


def sentence(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:] if phrase.startswith(("the ", SOMEONE)) else phrase


def verdict(roll: Roll) -> str:
    if roll.success is None:
        return ""
    if roll.kind == "attack":
        return "a hit" if roll.success else "a miss"
    return "a success" if roll.success else "a failure"


def result(roll: Roll) -> str:
    """Such as “23, a hit”."""
    if roll.total is None:
        return verdict(roll) or "not entered"
    if roll.success is None:
        return figure(roll.total)
    return f"{figure(roll.total)}, {verdict(roll)}"


def faces(dice: Sequence[Die]) -> str:
    """Dropped dice are in brackets."""
    shown = [str(die.face) if die.kept else f"({die.face})" for die in dice[:_MOST_FACES]]
    more = f" and {len(dice) - _MOST_FACES} more" if len(dice) > _MOST_FACES else ""
    return ", ".join(shown) + more


def hit_points(vitals: Vitals) -> str:
    if vitals.hp is None:
        return ""
    temporary = f" + {vitals.temp_hp} temporary" if vitals.temp_hp else ""
    maximum = f"/{vitals.max_hp}" if vitals.max_hp else ""
    return f"{figure(vitals.hp)}{maximum} hp{temporary}"


def tally(vitals: Vitals) -> str:
    if not vitals.sinking or not (vitals.successes or vitals.failures):
        return ""
    return f"{vitals.successes} saved, {vitals.failures} failed"


def condition(vitals: Vitals) -> str:
    """Such as “last chance”. Empty for someone who is well."""
    return "" if vitals.state == "well" else vitals.state.replace("_", " ")


def health(vitals: Vitals) -> str:
    """Such as “20/20 hp”, “dying at −3/20 hp” or “dead”."""
    hp = hit_points(vitals)
    if vitals.state == "well":
        return hp or "well"
    state = condition(vitals)
    if not hp:
        return state
    if counted := tally(vitals):
        return f"{state} at {hp} ({counted})"
    return f"{state} at {hp}"


def cost(price: Price | None, brief: bool = False) -> str:
    if price is None:
        return "1 point"
    in_full, short = _PRICES[price]
    return short if brief else in_full


def outcome(of: Outcome, god: str) -> str:
    return _OUTCOMES[of].format(god)


def d20_range(top: int) -> str:
    return {0: "never", 1: "1", 20: "always"}.get(top, f"1–{top}")


def modifiers(parts: tuple[tuple[str, int], ...], why: str = "") -> str:
    """`why` says what the one called “other” is for."""
    named = ((why if why and name == "other" else name, bonus) for name, bonus in parts)
    return ", ".join(f"{name} {signed(bonus)}" for name, bonus in named) or "none"


def artifact_noun(artifact: Artifact) -> str:
    """Such as “a Holy Relic of Larani”."""
    if not (artifact.relic or artifact.amulet):
        return f"an artifact of {artifact.god}" if artifact.god else "an artifact"
    nouns = []
    if artifact.relic:
        nouns.append(f"a Holy Relic of {artifact.god}")
    if artifact.amulet:
        nouns.append("an Amulet of Divine Vision")
    return " and ".join(nouns)
