"""What a point could change, and the lives that hang on the open rolls."""

from collections.abc import Iterator

from msgspec import Struct

from .. import harm, questions, rolls, trail
from ..records import Roll
from ..refusals import refusal_of
from ..state import Character, State
from ..structs import replace
from ..vitals import Harm, Vitals
from . import reroll


class Stake(Struct, frozen=True):
    """A killing blow that someone can still reroll, or with no `roll` a last chance."""

    victim: Character
    roll: Roll | None = None


def lives(state: State, by_gm: bool) -> Iterator[Stake]:
    """A player is told nothing of a secret roll, or of an NPC's health or points."""
    known = [character for character in state.roster if by_gm or not character.npc]
    rolls_seen = [roll for roll in state.open_rolls if by_gm or not rolls.is_secret(state, roll)]
    for victim in known:
        if victim.vitals.state == "well" or questions.is_undecided(state, victim):
            continue
        if victim.vitals.state == "last_chance":
            yield Stake(victim)
        for roll in rolls_seen:
            if victim.dead and _could_save(state, victim, roll, known):
                yield Stake(victim, roll)


def _could_save(state: State, victim: Character, roll: Roll, callers: list[Character]) -> bool:
    if roll.kind == "save" and roll.success:
        return False
    able = (not refusal_of(reroll.require_allowed, state, caller, roll) for caller in callers)
    return trail.killed_by(state.game, victim, roll) and any(able)


def lost(before: State, after: State, by_gm: bool) -> list[Stake]:
    """The lives that an action has put beyond help, by closing a roll or ending the encounter."""
    still_open = {roll.id for roll in after.open_rolls}
    ended = after.ids.encounter != before.ids.encounter
    if not ended and all(roll.id in still_open for roll in before.open_rolls):
        return []
    return [
        life
        for life in lives(before, by_gm)
        if (life.roll.id not in still_open if life.roll else ended)
    ]


class Change(Struct, frozen=True):
    """`vitals` are the victim's if the result were `success`. The GM may have to give an amount."""

    victim: Character
    success: bool
    vitals: Vitals
    in_question: bool


def if_reversed(state: State, roll: Roll) -> Iterator[Change]:
    """What would become of each character whose harm waits on this roll."""
    success = not (harm.harmful_result(roll) if roll.success is None else roll.success)
    reversed_roll = replace(roll, success=success)
    for victim in harm.waiting_on(state, roll):
        waiting = (moment.step for moment in victim.trail if moment.waits_on == roll.id)
        if not any(isinstance(step, Harm) for step in waiting):
            continue
        steps = trail.steps_given(state.game, victim, reversed_roll)
        moments, vitals = trail.replay(state.game, victim.trail[0].before, steps)
        asked = any(moment.in_question and moment.waits_on == roll.id for moment in moments)
        yield Change(victim, success, vitals, asked)
