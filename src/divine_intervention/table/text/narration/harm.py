"""Sentences for harm, healing and dying."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import assert_never

from ....rules import events as e
from ....rules import vitals as v
from ....rules.expression import Die
from ....rules.records import Roll, Who
from .. import phrases
from ..audience import Audience
from ..line import Line, Tone, head

_NEARNESS_TO_DEATH = ("well", "disabled", "stable", "dying", "last_chance", "dead")


def tell(event: e.HarmEvent, audience: Audience, action: Sequence[e.Event]) -> Iterator[Line]:
    match event:
        case e.AreaDealt():
            yield from _area(event, audience, action)
        case e.VitalsChanged(who, step):
            if not audience.sees_sheet(who):
                return
            if isinstance(step, v.Harm) and any(isinstance(other, e.AreaDealt) for other in action):
                yield _share(event, step, _in_question(who, action))
            else:
                yield from _step(event, audience, action)
        case e.Amended(who, old, amount, expression, dice, comment):
            if audience.sees_sheet(who):
                was = "a death effect" if old is None else f"{old:,}"
                instead = "" if old == amount or _in_question(who, action) else f", not {was}"
                instead = _rolled(expression, dice, comment) + instead
                yield head(f"{who.name} takes {amount:,} damage{instead}.")
        case e.TrailRevised(who, _, before, after):
            if not audience.sees_sheet(who):
                return
            if before != after and not _in_question(who, action):
                yield _change(who.name, before, after)
            amount_owed = any(moment.in_question for moment in event.trail)
            if after.hp is None and after.state != "dead" and not amount_owed:
                yield from _on_paper(event, action)
        case e.Undecided(who, awaits, rolls):
            if audience.sees_sheet(who):
                yield Line(f"undecided, and {_awaited(awaits, rolls, audience)}", label=who.name)
        case e.Decided(who, vitals):
            if audience.sees_sheet(who):
                tone: Tone = "good" if vitals.state == "well" else "bad"
                yield Line(phrases.health(vitals), tone, who.name)
        case _:
            assert_never(event)


def _awaited(awaits: str, about: Iterable[Roll], audience: Audience) -> str:
    """Which of the two is awaited would tell something of a secret roll."""
    if not all(map(audience.sees_roll, about)):
        return "waits for the GM’s ruling"
    if awaits == "verdict":
        return "waits for the GM’s verdict on the reroll"
    return "waits for the GM to say how much damage"


def _in_question(who: Who, action: Sequence[e.Event]) -> bool:
    """Their health is not known before this action, or after it, so no change in it is told."""
    endings = (event for event in action if isinstance(event, e.Undecided | e.Decided))
    return any(event.who.id == who.id for event in endings)


def _share(event: e.VitalsChanged, harm: v.Harm, in_question: bool) -> Line:
    name, takes = event.who.name, f"takes {harm.dealt:,}"
    if in_question:
        return Line(takes, label=name)
    change = _change(name, event.before, event.after)
    result = ", on paper" if event.after.hp is None else f": {change.text}"
    return Line(takes + result, change.tone, name)


def _on_paper(event: e.TrailRevised, action: Sequence[e.Event]) -> Iterator[Line]:
    """The amount that a new result leaves, for someone who keeps their own hp."""
    earlier = takewhile(lambda other: other is not event, action)
    changed = [other.roll.id for other in earlier if isinstance(other, e.Rerolled | e.Judged)]
    steps = (moment.step for moment in event.trail if moment.roll in changed)
    harms = [step for step in steps if isinstance(step, v.Harm)]
    if any(harm.amount or harm.otherwise for harm in harms):
        total = sum(harm.dealt or 0 for harm in harms)
        yield Line(f"that damage now comes to {total:,}, on paper", label=event.who.name)


def _rolled(expression: str, dice: Sequence[Die], comment: str = "") -> str:
    how = []
    if dice:
        how.append(f"{expression} rolled {phrases.faces(dice)}")
    if comment:
        how.append(f"“{comment}”")
    return f" ({'; '.join(how)})" if how else ""


def _area(event: e.AreaDealt, audience: Audience, action: Sequence[e.Event]) -> Iterator[Line]:
    """Players hear of it only if they may know what it did to someone."""
    monsters = [(save, amount) for save, amount in event.monsters if audience.sees_roll(save)]
    caught = (other.who for other in action if isinstance(other, e.VitalsChanged))
    if not (monsters or any(map(audience.sees_sheet, caught))):
        return
    rolled = _rolled(event.expression, event.dice, event.comment)
    yield head(f"{event.amount:,} damage{rolled}, or {event.otherwise or 'none'} with a save.")
    for save, amount in monsters:
        yield Line(f"takes {amount:,}", label=save.roller.name if save.roller else "Whoever saved")


def _step(event: e.VitalsChanged, audience: Audience, action: Sequence[e.Event]) -> Iterator[Line]:
    name, step, in_question = event.who.name, event.step, _in_question(event.who, action)
    rolled = _rolled(event.expression, event.dice, event.comment)
    match step:
        case v.Harm(None):
            yield head(f"{name} is struck by a death effect.")
        case v.Harm(amount):
            # The natural 20 may be that of a secret roll.
            critical = step.is_critical if audience.gm else step.critical
            damage = "critical damage" if critical else "damage"
            yield head(f"{name} takes {amount:,} {damage}{rolled}.")
        case v.Healing(amount):
            yield head(f"{name} receives {amount:,} hp of healing{rolled}.")
        case v.FirstAid():
            yield head(f"{name} is given first aid.")
        case v.DyingCheck() if event.before.state == "last_chance" and not in_question:
            yield head(f"Another round passes, and {name}’s last chance with it.")
        case v.DyingCheck(sides, face, None):
            yield head(f"{name}’s dying check: {face} on d{sides}.")
        case v.Succumbing() if not in_question:
            yield head(f"{name}’s last chance is gone.")
        case v.Revival():
            yield head(f"{name} is revived." if in_question else f"{name} returns from the dead.")
        case v.Declared():
            # A point that stabilises them is the news, and tells their hp too.
            if not (in_question or any(isinstance(other, e.PointSpent) for other in action)):
                yield head(f"{name} is {phrases.health(event.after)}.")
            return
        case v.Forgetting():
            yield Line("hp are back on paper", "quiet", name)
            return
        case v.Override(con=con):
            if not audience.state.game.hosts:
                return
            if con is not None:
                yield Line(f"Constitution {con}" if con else "no Constitution", label=name)
            if phrases.health(event.before) == phrases.health(event.after):
                return
    if not in_question:
        yield _change(name, event.before, event.after)
    if audience.gm and isinstance(step, v.Harm) and step.roll:
        instead = f"make it {step.otherwise} damage" if step.otherwise else "take it back"
        if not step.told and (step.is_critical or not step.when):
            instead = "change it"
        yield Line(f"Roll {step.roll} caused it, so a reroll could {instead}.", "quiet")


def _peril(vitals: v.Vitals) -> tuple[int, int, int]:
    """Greater for one who is nearer to death."""
    hp = (vitals.hp or 0) + vitals.temp_hp
    return _NEARNESS_TO_DEATH.index(vitals.state), -hp, vitals.failures - vitals.successes


def _change(name: str, before: v.Vitals, after: v.Vitals) -> Line:
    old, new = phrases.health(before), phrases.health(after)
    if old == new:
        return Line(f"still {new}", label=name)
    tone: Tone = "plain"
    if _peril(after) != _peril(before):
        tone = "bad" if _peril(after) > _peril(before) else "good"
    # Of the old health, only what has changed is worth reading mid-fight.
    if before.state not in (after.state, "well"):
        old = phrases.condition(before)
    elif before.hp is not None:
        old = phrases.hit_points(before)
    return Line(new if f"at {old}" in new else f"{old} → {new}", tone, name)
