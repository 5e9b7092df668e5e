"""What a careful user is asked before a likely slip."""

from ...rules import area, questions, trail
from ...rules.names import listed
from ...rules.points import balance, stakes
from ...rules.records import Roll
from ...rules.state import Character, State
from . import phrases
from .audience import Audience

# Two who call on their gods over one die do so within minutes.
_SAME_DIE_SECONDS = 3 * 60


def before_reroll(caller: Character, roll: Roll, audience: Audience) -> str:
    """Why a point might be better kept."""
    state = audience.state
    if caller.vitals.state == "last_chance" and balance.points(state, caller) == 1:
        return f"This is {caller.name}’s last point: after it they cannot pay to stabilise."
    for question in questions.open_questions(state) if audience.sees_roll(roll) else ():
        if question.roll_id == roll.id and audience.sees_sheet(question.victim.who):
            return "The last reroll may be enough: the GM has yet to rule on it."
    return ""


def before_paper(caller: Character, audience: Audience, now: int) -> str:
    """A paper reroll soon after another's may well be of the very same die."""
    for roll in audience.state.open_rolls:
        others = [who for who in roll.callers if who.id != caller.id]
        if roll.paper and others and now - roll.time < _SAME_DIE_SECONDS:
            name = phrases.sentence(audience.name(others[0]))
            return f"{name} has just rerolled on paper. Go on only if this is another roll."
    return ""


def no_rescue(audience: Audience) -> str:
    """A paper reroll could be taken for one, just when nobody may reroll the killing blow."""
    state = audience.state
    if any(life.roll for life in stakes.lives(state, audience.gm)):
        return ""
    seen = [roll for roll in state.open_rolls if audience.sees_roll(roll)]
    dead = [
        victim.name
        for victim in state.roster
        if victim.dead and audience.sees_sheet(victim.who)
        if not questions.is_undecided(state, victim)
        if any(trail.killed_by(state.game, victim, roll) for roll in seen)
    ]
    return f"This cannot save {listed(dead)}: it is for some other roll." if dead else ""


def already_harmed(state: State) -> str:
    """Damage for the open saves would come on top of what was entered for them."""
    saves = {roll.id for roll in area.judged_saves(state)}
    harmed = [victim for victim in state.roster if any(m.waits_on in saves for m in victim.trail)]
    names = [victim.name for victim in harmed]
    return f"Harm is already entered for {listed(names)}. This adds to it." if names else ""
