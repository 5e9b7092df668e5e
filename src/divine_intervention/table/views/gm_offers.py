"""What the GM could do about a roll, a character or a debt."""

from collections.abc import Iterator, Sequence

from ...rules import debts, dying, harm, questions, rolls, stamps
from ...rules.records import Roll
from ...rules.refusals import refusal_of
from ...rules.state import Character, State
from ...rules.structs import replace
from ...rules.vitals import latest_harm
from ..text import phrases
from ..text.audience import Audience
from .offer import Arguments, Offer, OfferKind


def verdicts(roll: Roll, audience: Audience) -> Iterator[Offer]:
    if refusal_of(rolls.require_judgeable, roll):
        return
    for verdict, success in (("success", True), ("failure", False)):
        if success != roll.success:
            words = phrases.verdict(replace(roll, success=success))
            label = f"Judge {phrases.roll_title(roll, audience)} {words}"
            arguments: Arguments = {
                "verdict": verdict,
                "roll": roll.id,
                "stamp": stamps.of_verdict(roll),
            }
            yield Offer("judge", "judge", label, words.capitalize(), arguments, roll=roll.id)


def harms(state: State, roll: Roll) -> Iterator[Offer]:
    for victim in state.roster:
        if harm.could_harm(roll, victim):
            for offer in _hurts(state, victim):
                yield replace(offer, arguments=offer.arguments | {"roll": roll.id}, roll=roll.id)


def _hurts(state: State, victim: Character) -> Iterator[Offer]:
    if refusal_of(dying.require_alive, state, victim):
        return
    if state.game.hosts and not refusal_of(dying.require_hp, victim):
        yield _form("damage", "Damage", victim, needs=["expression"])
    yield _form("slay", "Slay", victim)


def _form(
    kind: OfferKind, brief: str, subject: Character, as_: str = "who", needs: Sequence[str] = ()
) -> Offer:
    name = subject.name
    return Offer(kind, kind, f"{brief}: {name}", brief, {as_: name}, subject=name, needs=needs)


def for_character(state: State, character: Character) -> Iterator[Offer]:
    """The forms that the GM could open on a character."""
    causes = harm.second_blow_choices(state, character)
    for offer in _hurts(state, character):
        yield replace(offer, choices=causes)
    if state.game.hosts and not refusal_of(dying.require_healable, state, character):
        yield _form("heal", "Heal", character, needs=["expression"])
    if latest_harm(character.trail) is not None:
        yield _form("amend", "Change the last harm", character, needs=["amount"])
    if character.dead and not questions.is_undecided(state, character):
        yield _form("revive", "Revive", character)
    if not refusal_of(state.require, "points"):
        yield _form("grant", "Grant a point", character)
    thing = "an artifact" if state.options.points else "a relic"
    yield _form("artifact", f"Give {thing}", character, "bearer", ["name"])
    if not refusal_of(state.require, "prayers"):
        yield _form("piety", "Piety", character, needs=["god", "piety"])
        yield _form("pray", "Pray", character)
    if debts.in_use(state):
        yield _form("owe", "Open a debt", character)
    yield _form("standing", "Standing", character)
    yield _form("retire", "Retire", character)
