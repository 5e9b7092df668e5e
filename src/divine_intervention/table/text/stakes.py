"""What a point could change, and what an action would put beyond help."""

from collections.abc import Iterable, Iterator, Sequence

from ...rules import area, debts, harm, questions, trail
from ...rules.names import listed
from ...rules.points import balance, stakes
from ...rules.points.stakes import Change, Stake
from ...rules.records import Roll
from ...rules.state import Character, State
from ...rules.structs import replace
from ..seats import Seat
from . import phrases
from .audience import Audience
from .debts import sentence as debt_sentence

# Two who call on their gods over one die do so within minutes.
_SAME_DIE_SECONDS = 3 * 60


def awaited(awaits: str, about: Iterable[Roll], audience: Audience) -> str:
    """Which of the two is awaited would tell something of a secret roll."""
    if not all(map(audience.sees_roll, about)):
        return "waits for the GM’s ruling"
    if awaits == "verdict":
        return "waits for the GM’s verdict on the reroll"
    return "waits for the GM to say how much damage"


def of_reroll(roll: Roll, audience: Audience) -> str:
    if not audience.sees_roll(roll):
        return "Only the GM knows what it could change."
    state = audience.state
    found = stakes.if_reversed(state, roll)
    changes = [change for change in found if audience.sees_sheet(change.victim.who)]
    if changes:
        verdict = phrases.verdict(replace(roll, success=changes[0].success))
        return f"If it becomes {verdict}, {listed(_change(state, change) for change in changes)}."
    if roll.kind in ("dying", "death_save"):
        return "The check counts as if the new face had come up."
    if roll.success is None:
        return "It caused no harm that was entered here."
    other = phrases.verdict(replace(roll, success=not roll.success))
    return f"It is {phrases.verdict(roll)}, and could become {other}."


def _change(state: State, change: Change) -> str:
    name, now = change.victim.name, change.victim.vitals
    if change.in_question:
        return f"the GM says how much {name} takes instead"
    if questions.is_undecided(state, change.victim):
        return f"{name}’s harm changes"
    if now.state == "dead" and change.vitals.state != "dead":
        return f"{name} lives: {phrases.health(change.vitals)}"
    if now.hp is None:
        return f"{name}’s damage changes"
    if change.vitals == now:
        return f"{name} is still {phrases.health(now)}"
    return f"{name} goes from {phrases.health(now)} to {phrases.health(change.vitals)}"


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


def closing(lives: Sequence[Stake], audience: Audience, done: bool = False) -> str:
    """Such as “This closes Ogre’s attack, which killed Rannos and can still be rerolled.”"""
    return " ".join(dict.fromkeys(_closing(life, audience, done) for life in lives))


def _closing(stake: Stake, audience: Audience, done: bool) -> str:
    name = stake.victim.name
    if stake.roll is None:
        return (
            f"That ended {name}’s last chance."
            if done
            else f"This ends {name}’s last chance: they die."
        )
    title = phrases.roll_title(replace(stake.roll, target=None), audience)
    closes = f"{'That closed' if done else 'This closes'} {title}"
    return f"{closes}, which killed {name} and {'could' if done else 'can'} still be rerolled."


def consequences(before: State, state: State, seat: Seat) -> Iterator[str]:
    """What an action has brought on that the table might overlook."""
    for now in filter(seat.sees_sheet, state.roster):
        was = before.characters.get(now.id, now)
        if was is now or questions.is_undecided(state, now):
            continue
        if save := harm.massive(state.game, was, now):
            yield f"That is massive damage: {now.name} must make a {save}, or die."
        was_dead = was.dead and not questions.is_undecided(before, was)
        if seat.gm and now.dead and not was_dead and (owed := debts.open_to(state, now.id)):
            terms = [f"{debt_sentence(debt, True).rstrip('.')}." for debt in owed[:10]]
            yield " ".join([f"{now.name} dies in debt.", *terms])
