"""Harm, and the roll that it hangs on."""

from msgspec import Struct

from . import amounts, dying, rolls, trail
from . import vitals as v
from .amounts import Amount
from .decision import Decision
from .events import AreaDealt
from .games.base import Game
from .records import Roll, Who
from .refusals import Refusal
from .state import Character, State
from .structs import replace


class Blow(Struct, frozen=True):
    """Harm as the GM enters it. With no `amount` it is a death effect."""

    amount: str | None
    otherwise: str | None = None
    critical: bool = False
    normal: str | None = None
    roll: int | None = None
    loose: bool = False


def harmful_result(roll: Roll) -> bool:
    """An attack does harm by succeeding, and any other roll by failing."""
    return roll.kind == "attack"


def _went_badly(roll: Roll) -> bool:
    return roll.success in (None, harmful_result(roll))


def _at_risk(roll: Roll, victim: Character) -> bool:
    """An attack's target is, and whoever makes a save or describes one."""
    if roll.kind == "attack":
        return roll.target is not None and roll.target.id == victim.id
    return roll.kind == "save" and victim.id == (
        roll.roller.id if roll.roller else roll.described_by
    )


def could_harm(roll: Roll, victim: Character) -> bool:
    """An attack on them that has not missed, or a save of theirs that has not succeeded."""
    return _at_risk(roll, victim) and _went_badly(roll)


def is_unaimed(roll: Roll) -> bool:
    """A foe's attack with no target, that has not missed, is on whoever is harmed first."""
    by_foe = roll.roller is not None and (roll.roller.npc or not roll.roller.id)
    return roll.kind == "attack" and not roll.target and by_foe and _went_badly(roll)


def _could_be_aimed_at(state: State, roll: Roll, victim: Character) -> bool:
    if not is_unaimed(roll) or (roll.roller and roll.roller.id == victim.id):
        return False
    return [each.id for each in waiting_on(state, roll)] in ([], [victim.id])


def waiting_on(state: State, roll: Roll) -> list[Character]:
    """Those whose health a new result of this roll could change."""
    return [each for each in state.roster if any(step.waits_on == roll.id for step in each.trail)]


def awaiting_verdict(state: State, roll: Roll) -> list[Character]:
    """Those whose harm stays as it is until the GM judges this reroll."""
    return waiting_on(state, roll) if roll.callers and roll.success is None else []


def deal(decision: Decision, victim: Character, blow: Blow) -> None:
    state, dice = decision.state, decision.dice
    cause = _cause(state, victim, blow)
    amount = None
    if blow.amount is not None:
        state.require_host_game()
        dying.require_hp(victim)
        amount = amounts.rolled(blow.amount, dice)
    total = amount.total if amount else None
    harm = v.Harm(total, critical=blow.critical or blow.normal is not None)
    if blow.otherwise is not None:
        harm = replace(
            harm, otherwise=amounts.relative(blow.otherwise, total, dice).total, told=True
        )
    if blow.normal is not None:
        harm = _with_normal(state.game, harm, amounts.relative(blow.normal, total, dice).total)
    if cause:
        harm = _hung(state.game, harm, cause, named=blow.roll is not None)
    trail.take(decision, victim, harm, amount)


def _cause(state: State, victim: Character, blow: Blow) -> Roll | None:
    """The roll named, or an attack that hit, their failed save, or at last one that they passed."""
    if blow.loose and blow.roll:
        raise Refusal("invalid", "Harm can hang on a roll or be loose, but not both.")
    if blow.loose or blow.roll:
        return rolls.named(state, blow.roll) if blow.roll else None
    causes = [roll for roll in state.open_rolls if could_harm(roll, victim)] or [
        roll for roll in state.open_rolls if _could_be_aimed_at(state, roll, victim)
    ]
    if causes:
        return rolls.only(causes)
    passed = [roll for roll in state.open_rolls if roll.kind == "save" and _at_risk(roll, victim)]
    return passed[-1] if passed else None


def _with_normal(game: Game, harm: v.Harm, normal: int) -> v.Harm:
    """A critical that is confirmed falls back on a miss, and a natural 20 on a plain hit."""
    if not game.confirms_criticals:
        return replace(harm, regrade=normal)
    return harm if harm.told else replace(harm, otherwise=normal, told=True)


def _hung(game: Game, harm: v.Harm, roll: Roll, named: bool = False) -> v.Harm:
    if roll.kind == "save" and roll.success and not (named or harm.told):
        # A failure could make damage worse, but not a death.
        return harm if harm.amount is None else replace(harm, passed=roll.id)
    when = harmful_result(roll) if roll.success is None else roll.success
    # A critical whose face nobody entered is taken for a natural 20.
    twenty = roll.natural == 20 if roll.dice else harm.is_critical
    natural = twenty and when and roll.kind == "attack" and not game.confirms_criticals
    return replace(harm, roll=roll.id, when=when, natural=natural)


def judged_saves(state: State) -> list[Roll]:
    return [roll for roll in state.open_rolls if roll.kind == "save" and roll.success is not None]


def area(decision: Decision, damage: Amount, otherwise: int) -> list[tuple[Roll, int]]:
    """All of it for each failed save and `otherwise` for each success. Gives what each takes."""
    state = decision.state
    state.require_host_game()
    # A character is caught once, by their latest save. Monsters may share a name.
    saves = {(saver(state, roll).id or -roll.id): roll for roll in judged_saves(state)}
    if not saves:
        raise Refusal(
            "no_open_roll",
            "No save with a result is open. Roll the saves together, with their DC, first.",
            "Or in one line: divine area 8d6 --vs 15 --save Ann=+2 --save Bob=14+3",
        )
    shares = {id: (roll, otherwise if roll.success else damage.total) for id, roll in saves.items()}
    monsters = tuple(share for id, share in shares.items() if id < 0)
    decision.record(
        AreaDealt(damage.total, otherwise, damage.expression, damage.dice, damage.comment, monsters)
    )
    for id, roll in saves.items():
        if id > 0:
            harm = v.Harm(
                damage.total,
                otherwise,
                roll=roll.id,
                when=False,
                averted=bool(roll.success),
                told=True,
            )
            trail.take(decision, state.characters[id], harm)
    return list(shares.values())


def saver(state: State, save: Roll) -> Who:
    at_risk = (each.who for each in state.roster if _at_risk(save, each))
    return next(at_risk, Who(save.roller.name if save.roller else "Whoever saved"))


def latest(victim: Character) -> v.Harm | None:
    """Their latest harm of this encounter as it now stands, unless it has all been taken back."""
    place = v.latest_harm(victim.trail)
    harm = None if place is None else victim.trail[place].step
    if not isinstance(harm, v.Harm) or (harm.averted and not harm.otherwise):
        return None
    if harm.averted or harm.regraded:
        return v.Harm(harm.dealt, critical=harm.is_critical, roll=harm.roll)
    return replace(harm, passed=None, question=None)


def blame(decision: Decision, victim: Character, roll: Roll) -> None:
    """Name a paper roll as the cause of the victim's latest harm."""
    steps = [moment.step for moment in victim.trail]
    place, harm = v.latest_harm(victim.trail), latest(victim)
    if place is None or harm is None:
        raise Refusal(
            "no_harm",
            f"{victim.name} has no harm from this encounter for that roll to have caused.",
            "Enter it first, or leave out --harmed.",
        )
    if roll.kind != "save" and not _went_badly(roll):
        raise Refusal(
            "invalid", f"By those numbers the roll did not harm {victim.name}. Check them."
        )
    steps[place] = _hung(decision.state.game, replace(harm, roll=None), roll)
    trail.revise(decision, victim, steps)


def massive(game: Game, before: Character, now: Character) -> str | None:
    """The save that is due for a blow which they have just taken, or which has just grown."""
    if game.massive_damage is None or now.dead:
        return None
    least, save = game.massive_damage
    return save if _survived(game, now, least) - _survived(game, before, least) else None


def _survived(game: Game, character: Character, least: int) -> set[int]:
    """The blows of at least this much that did not kill, each by its number among their harms."""
    harms = [(m.before, m.step) for m in character.trail if isinstance(m.step, v.Harm)]
    return {
        character.harms - back
        for back, (before, harm) in enumerate(reversed(harms))
        if (harm.dealt or 0) >= least and trail.after(game, before, harm).state != "dead"
    }
