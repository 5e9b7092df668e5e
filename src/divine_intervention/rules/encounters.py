"""Ending an encounter, and who is paid for it."""

from collections.abc import Collection, Mapping

from . import questions, trail
from .decision import Decision
from .events import EncounterEnded, XpAwarded
from .records import Encounter
from .refusals import Next, Refusal
from .state import Character, State
from .vitals import Forgetting, Succumbing


def attending(state: State) -> list[Character]:
    """The PCs who could have taken part. One who was dead throughout could not."""
    return [pc for pc in state.roster if not (pc.npc or pc.long_dead)]


def end(decision: Decision, name: str, absent: Collection[Character]) -> Encounter:
    questions.require_answered(decision.state)
    for character in decision.state.characters.values():
        if character.vitals.state == "last_chance":
            trail.take(decision, character, Succumbing())
        if character.vitals.while_down:
            trail.take(decision, character, Forgetting())
    state = decision.state
    away = {pc.id for pc in absent}
    present = tuple(pc.id for pc in attending(state) if pc.id not in away)
    encounter = Encounter(
        id=state.ids.encounter + 1,
        name=name,
        present=present,
        forfeits=tuple(id for id in present if id in state.forfeits),
        other_forfeits=tuple(id for id in state.forfeits if id not in present),
    )
    forfeits = tuple(state.characters[id].who for id in encounter.forfeits)
    decision.record(EncounterEnded(encounter, forfeits, awaits_pay=state.options.xp))
    return encounter


def unpaid(state: State, id: int) -> Encounter:
    if id in state.paid:
        raise Refusal(
            "already_awarded",
            f"Encounter {id} has already been paid.",
            Next("set_xp"),
        )
    if id not in state.unpaid:
        raise Refusal(
            "unknown_encounter",
            f"No encounter {id} is waiting for its XP.",
            Next("status"),
        )
    return state.unpaid[id]


def share_of(total: int, encounter: Encounter) -> int:
    """Worked out for all who were present as if nobody had invoked, and rounded down."""
    return total // len(encounter.present) if encounter.present else 0


def award(
    decision: Decision, encounter: Encounter, share: int, own: Mapping[int, int]
) -> XpAwarded:
    """Pay `share` to each who was present, but for those with XP of their `own`, by id."""
    earners = [
        decision.state.characters[id].who for id in dict.fromkeys((*encounter.present, *own))
    ]
    forfeits = (*encounter.forfeits, *encounter.other_forfeits)
    awarded = XpAwarded(
        encounter.id,
        encounter.name,
        share,
        paid=tuple(who for who in earners if who.id not in forfeits),
        withheld=tuple(who for who in earners if who.id in forfeits),
        own=tuple(own.items()),
    )
    decision.record(awarded)
    return awarded
