"""What a point could change."""

from ...rules import questions
from ...rules.names import listed
from ...rules.points import stakes
from ...rules.points.stakes import Change
from ...rules.records import Roll
from ...rules.state import State
from ...rules.structs import replace
from . import phrases
from .audience import Audience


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
