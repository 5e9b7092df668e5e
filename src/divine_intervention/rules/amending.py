"""Changing harm after the fact, and the amounts that the GM has yet to give."""

from . import amounts, trail
from .decision import Decision
from .events import Amended
from .games.base import Game
from .refusals import Choice, Next, Refusal
from .state import Character
from .structs import replace
from .vitals import Doubt, Harm


def likely_amounts(game: Game, harm: Harm) -> list[int]:
    """The usual answers to its question, the likeliest first. What stands now is among them."""
    whole = harm.first_entered
    if whole is None:
        return [0]
    usual: dict[Doubt | None, list[int]] = {
        "saved": [whole // 2],
        "failed": [whole * 2],
        "critical": [whole * 2],
        "plain": [harm.regrade or whole // 2],
    }
    if game.confirms_criticals:
        usual["plain"].append(whole // 3)  # Many weapons triple there.
    return list(dict.fromkeys([*usual[harm.question], harm.dealt or 0]))


def amend(decision: Decision, victim: Character, typed: str, roll: int | None) -> None:
    """Leave them as if their latest harm, or the latest on that roll, had always been this."""
    steps = [moment.step for moment in victim.trail]
    place, harm = _find(victim, roll)
    amount = amounts.relative(typed, harm.first_entered, decision.dice)
    steps[place] = _amended(harm, amount.total)
    if steps[place] != harm:
        decision.record(
            Amended(
                victim.who, harm.dealt, amount.total, amount.expression, amount.dice, amount.comment
            )
        )
        trail.revise(decision, victim, steps)


def _find(victim: Character, roll: int | None) -> tuple[int, Harm]:
    found = [
        (place, moment.step)
        for place, moment in enumerate(victim.trail)
        if isinstance(moment.step, Harm) and roll in (None, moment.waits_on)
    ]
    if not found:
        which = f"from roll {roll}" if roll else "from this encounter"
        raise Refusal(
            "no_harm",
            f"{victim.name} has no harm {which} to change.",
            Next("set_hp", victim.name),
        )
    asked = [(place, harm) for place, harm in found if harm.question]
    if roll is None and asked not in ([], found[-1:]):
        meant = dict.fromkeys(harm.waits_on for _, harm in (*asked, found[-1]) if harm.waits_on)
        raise Refusal(
            "ambiguous_roll",
            f"An earlier harm to {victim.name} still waits for its amount. Which is this for?",
            choices=[Choice(f"The harm from roll {id}", {"roll": id}) for id in meant],
        )
    return (asked or found)[-1]


def _amended(harm: Harm, amount: int) -> Harm:
    """The amount is for the roll's present result. Those for its other results stay."""
    question, harm = harm.question, replace(harm, question=None)
    if harm.passed and question:
        harm = replace(harm, roll=harm.passed, passed=None, when=True, averted=True)
    if harm.averted:
        return replace(harm, otherwise=amount, told=True)
    if harm.regraded or (question and amount != harm.amount):
        return replace(harm, regraded=True, regrade=amount)
    if amount == harm.amount:
        return harm
    return replace(harm, amount=amount, entered=harm.first_entered)
