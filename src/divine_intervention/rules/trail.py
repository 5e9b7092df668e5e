"""What each step does to a character, and playing the steps again after a reroll."""

from collections.abc import Iterable
from typing import assert_never

from . import vitals as v
from .amounts import Amount
from .decision import Decision
from .events import TrailRevised, VitalsChanged
from .games import Game
from .records import Roll
from .state import Character
from .structs import replace
from .vitals import Moment, Step, Trail, Vitals


def after(game: Game, vitals: Vitals, step: Step) -> Vitals:
    """A step that no longer applies, such as healing for one who is now dead, does nothing."""
    changed = _apply(game, vitals, step)
    if changed.while_down and changed.state == "well":
        return _back_on_paper(changed)
    return changed


def _back_on_paper(vitals: Vitals) -> Vitals:
    """The dead stay dead."""
    state: v.Health = "dead" if vitals.state == "dead" else "well"
    return Vitals(con=vitals.con, state=state, lifeless=vitals.lifeless)


def _apply(game: Game, vitals: Vitals, step: Step) -> Vitals:
    match step:
        case v.Harm():
            if step.dealt is None:
                return _killed(game, vitals)
            return _hurt(game, vitals, step.dealt, step.is_critical)
        case v.Healing(amount):
            if vitals.state in ("dead", "last_chance") or vitals.hp is None or not amount:
                return vitals
            healed = _put_at(game, vitals, vitals.hp + amount)
            return _stable(healed) if healed.state == "dying" else healed
        case v.FirstAid():
            return _stable(vitals) if vitals.state == "dying" else vitals
        case v.Stabilizing():
            return _stable(vitals) if vitals.sinking else vitals
        case v.DyingCheck(_, face):
            if vitals.state == "last_chance":
                return _killed(game, vitals)
            return game.check(vitals, face) if vitals.state == "dying" else vitals
        case v.Succumbing():
            return _killed(game, vitals) if vitals.state == "last_chance" else vitals
        case v.Revival(hp):
            if vitals.state != "dead":
                return vitals
            return replace(vitals, state="well") if vitals.hp is None else _put_at(game, vitals, hp)
        case v.Declared(hp):
            if vitals.state == "dead":
                return vitals
            return game.at(replace(vitals, while_down=vitals.while_down or vitals.hp is None), hp)
        case v.Forgetting():
            return _back_on_paper(vitals)
        case v.Override():
            return _tallied(game, _overridden(game, vitals, step), step)
        case _:
            assert_never(step)


def _hurt(game: Game, vitals: Vitals, amount: int, critical: bool) -> Vitals:
    if vitals.hp is None:
        return vitals
    absorbed = min(vitals.temp_hp, amount)
    hp, vitals = vitals.hp, replace(vitals, temp_hp=vitals.temp_hp - absorbed)
    if not (amount := amount - absorbed):
        return vitals
    hurt = game.hurt(vitals, hp, amount, critical)
    if vitals.state in ("dead", "last_chance"):
        return replace(vitals, hp=hurt.hp, state="dead")
    return hurt


def _killed(game: Game, vitals: Vitals) -> Vitals:
    hp = None if vitals.hp is None else min(vitals.hp, game.death_hp(vitals))
    return replace(vitals, hp=hp, state="dead", temp_hp=0)


def _stable(vitals: Vitals) -> Vitals:
    return replace(vitals, state="stable", successes=0, failures=0)


def _put_at(game: Game, vitals: Vitals, hp: int) -> Vitals:
    return game.at(vitals, hp if vitals.max_hp is None else min(hp, vitals.max_hp))


def _overridden(game: Game, vitals: Vitals, step: v.Override) -> Vitals:
    body = replace(vitals, max_hp=step.max_hp or vitals.max_hp)
    if step.con is not None:
        body = replace(body, con=step.con or None, lifeless=step.con == v.NO_CON)
    if step.temp_hp is not None:
        body = replace(body, temp_hp=step.temp_hp)
    if body.max_hp is not None:
        body = replace(body, while_down=False)
    if step.hp is not None:
        return _put_at(game, body, step.hp)
    if body.hp is None:
        tracked = replace(body, hp=body.max_hp)
        return _killed(game, tracked) if body.state == "dead" else tracked
    # A new maximum or Constitution may cap hp or cross the line of death, but revives nobody.
    capped = _put_at(game, body, body.hp)
    return capped if capped.state == "dead" else replace(body, hp=capped.hp)


def _tallied(game: Game, vitals: Vitals, step: v.Override) -> Vitals:
    """Death saves that were made elsewhere."""
    if game.tally is None or vitals.state != "dying":
        return vitals
    successes = vitals.successes if step.successes is None else step.successes
    failures = vitals.failures if step.failures is None else step.failures
    if failures >= game.tally.failures:
        return _killed(game, vitals)
    if 0 < game.tally.successes <= successes:
        return _stable(vitals)
    return replace(vitals, successes=successes, failures=failures)


def take(
    decision: Decision, character: Character, step: Step, rolled: Amount | None = None
) -> None:
    before = decision.now(character).vitals
    changed = after(decision.state.game, before, step)
    how = (rolled.expression, rolled.dice, rolled.comment) if rolled else ("", (), "")
    decision.record(VitalsChanged(character.who, step, before, changed, *how))


def replay(game: Game, vitals: Vitals, steps: Iterable[Step]) -> tuple[Trail, Vitals]:
    trail = []
    for step in steps:
        trail.append(Moment(vitals, step))
        vitals = after(game, vitals, step)
    return tuple(trail), vitals


def revise(decision: Decision, character: Character, steps: list[Step]) -> None:
    """Leave the character as if these had been the steps of their trail all along."""
    if steps != [moment.step for moment in character.trail]:
        trail, vitals = replay(decision.state.game, character.trail[0].before, steps)
        decision.record(TrailRevised(character.who, trail, character.vitals, vitals))


def follow_roll(decision: Decision, roll: Roll) -> None:
    """Bring all that hangs on a roll into line with its new face or verdict."""
    for character in list(decision.state.characters.values()):
        revise(decision, character, steps_given(decision.state.game, character, roll))


def steps_given(game: Game, character: Character, roll: Roll) -> list[Step]:
    """Their steps, given this face or verdict."""
    return [
        _step_given(game, moment.step, roll) if moment.waits_on == roll.id else moment.step
        for moment in character.trail
    ]


def _step_given(game: Game, step: Step, roll: Roll) -> Step:
    if isinstance(step, v.DyingCheck):
        return replace(step, face=roll.dice[0].face)
    if not isinstance(step, v.Harm) or roll.success is None:
        return step
    if step.passed:
        return replace(step, question=None if roll.success else "failed")
    step = replace(step, averted=roll.success != step.when, regraded=False, question=None)
    if step.averted:
        # Format 1 did not record `told`.
        known = step.told or step.otherwise
        return step if known else replace(step, question=_unknown(game, step, roll))
    hit_again = roll.kind == "attack" and roll.success and roll.callers
    if hit_again and step.amount and not game.confirms_criticals:
        return _regraded(step, roll.natural == 20)
    return step


def _regraded(harm: v.Harm, twenty: bool) -> v.Harm:
    """A hit that still hits, where a natural 20 is a critical."""
    if harm.critical and not harm.natural:
        # It may have owed that to the old face, or to something that still holds.
        return harm if twenty else replace(harm, question="plain")
    if twenty == harm.natural:
        return harm
    question: v.Doubt = "critical" if twenty else "plain"
    return replace(harm, regraded=True, question=question if harm.regrade is None else None)


def _unknown(game: Game, harm: v.Harm, roll: Roll) -> v.Doubt | None:
    """Why averted harm might come to more than nothing."""
    if roll.kind == "save":
        return "saved" if roll.success else "failed"
    critical = harm.critical or roll.follows_threat
    return "plain" if roll.kind == "attack" and critical and game.confirms_criticals else None


def harm_is_fresh(character: Character) -> bool:
    """Whether they have made no dying check since their latest harm, which would close its roll."""
    since = character.trail[v.latest_harm(character.trail) :]
    return not any(isinstance(moment.step, v.DyingCheck) for moment in since)


def killed_by_latest_harm(character: Character) -> bool:
    trail = character.trail
    last = v.latest_harm(trail) == len(trail) - 1
    return character.dead and last and trail[-1].before.state != "dead"


def killed_by(game: Game, character: Character, roll: Roll) -> bool:
    """Whether a dead character would be alive but for this roll, with no dying check since."""
    steps = character.trail
    first = next((place for place, moment in enumerate(steps) if moment.roll == roll.id), None)
    if first is None or any(isinstance(moment.step, v.DyingCheck) for moment in steps[first + 1 :]):
        return False
    others = [moment.step for moment in steps if moment.roll != roll.id]
    return replay(game, character.trail[0].before, others)[1].state != "dead"
