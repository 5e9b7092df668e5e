"""Harm, and the roll that it hangs on."""

from msgspec import Struct

from . import amounts, dying, rolls, trail
from . import vitals as v
from .decision import Decision
from .games.base import Game
from .records import Roll
from .refusals import Choice, Next, Refusal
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


def at_risk(roll: Roll, victim: Character) -> bool:
    """An attack's target is, and whoever makes a save or describes one."""
    if roll.kind == "attack":
        return roll.target is not None and roll.target.id == victim.id
    return roll.kind == "save" and victim.id == (
        roll.roller.id if roll.roller else roll.described_by
    )


def could_harm(roll: Roll, victim: Character) -> bool:
    """An attack on them that has not missed, or a save of theirs that has not succeeded."""
    return at_risk(roll, victim) and _went_badly(roll)


def is_unaimed(roll: Roll) -> bool:
    """A foe's attack with no target, that has not missed, is on whoever is harmed first."""
    by_foe = roll.roller is not None and (roll.roller.npc or not roll.roller.id)
    return roll.kind == "attack" and not roll.target and by_foe and _went_badly(roll)


def _could_be_aimed_at(state: State, roll: Roll, victim: Character) -> bool:
    if not is_unaimed(roll) or (roll.roller and roll.roller.id == victim.id):
        return False
    return [harmed.id for harmed in waiting_on(state, roll)] in ([], [victim.id])


def waiting_on(state: State, roll: Roll) -> list[Character]:
    """Those whose health a new result of this roll could change."""
    return [
        victim
        for victim in state.roster
        if any(moment.waits_on == roll.id for moment in victim.trail)
    ]


def deal(decision: Decision, victim: Character, blow: Blow) -> None:
    state, dice = decision.state, decision.dice
    cause = _cause(state, victim, blow)
    amount = None
    if blow.amount is not None:
        state.require_host_game()
        dying.require_hp(victim)
        amount = amounts.rolled(blow.amount, dice)
    total = amount.total if amount else None
    harm = v.Harm(total, critical=blow.critical or blow.normal is not None, loose=blow.loose)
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
        raise Refusal("invalid", "Name the roll that caused it or call it loose, but not both.")
    if blow.loose or blow.roll:
        return rolls.named(state, blow.roll) if blow.roll else None
    if choices := second_blow_choices(state, victim):
        raise Refusal(
            "ambiguous_roll",
            f"The last d20 has already harmed {victim.name}. Did it cause this too?",
            choices=choices,
        )
    causes = _causes(state, victim)
    return rolls.only(state, causes) if causes else None


def _causes(state: State, victim: Character) -> list[Roll]:
    aimed = [roll for roll in state.open_rolls if could_harm(roll, victim)]
    unaimed = [roll for roll in state.open_rolls if _could_be_aimed_at(state, roll, victim)]
    passed = [roll for roll in state.open_rolls if roll.kind == "save" and at_risk(roll, victim)]
    return aimed or unaimed or passed[-1:]


def second_blow_choices(state: State, victim: Character) -> list[Choice]:
    """More harm on a roll that has harmed them may well be from another, made on paper."""
    causes, harmful = _causes(state, victim), {moment.waits_on for moment in victim.trail}
    if not any(roll.id in harmful for roll in causes):
        return []
    joining = [rolls.choice_of(state, roll) for roll in causes]
    return [*joining, Choice("Something else", {"loose": True})]


def unexplained(state: State, by_gm: bool) -> list[Character]:
    """Those whose latest harm a d20 on paper may have just caused, as far as the seat can tell."""
    found = []
    for id in state.just_harmed:
        victim = state.characters[id]
        place = v.latest_harm(victim.trail)
        if place is None or victim.retired or (victim.npc and not by_gm):
            continue
        harm = victim.trail[place].step
        causeless = isinstance(harm, v.Harm) and not (harm.waits_on or harm.loose)
        if causeless or (victim.veiled and not by_gm):
            found.append(victim)
    return found


def _with_normal(game: Game, harm: v.Harm, normal: int) -> v.Harm:
    """A critical that is confirmed falls back on a miss, and a natural 20 on a plain hit."""
    if not game.confirms_criticals:
        return replace(harm, regrade=normal)
    return harm if harm.told else replace(harm, otherwise=normal, told=True)


def _hung(game: Game, harm: v.Harm, roll: Roll, named: bool = False) -> v.Harm:
    harm = replace(harm, earlier_rerolls=len(roll.callers), loose=False)
    if roll.kind == "save" and roll.success and not (named or harm.told):
        # A failure could make damage worse, but not a death.
        return harm if harm.amount is None else replace(harm, passed=roll.id)
    when = harmful_result(roll) if roll.success is None else roll.success
    # A critical whose face nobody entered is taken for a natural 20.
    twenty = roll.natural == 20 if roll.dice else harm.is_critical
    natural = twenty and when and roll.kind == "attack" and not game.confirms_criticals
    return replace(harm, roll=roll.id, when=when, natural=natural)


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
            Next("harm_first"),
        )
    if roll.kind != "save" and not _went_badly(roll):
        raise Refusal(
            "invalid",
            f"By those numbers the roll did not harm {victim.name}. "
            "Check them, or say that it was a save.",
        )
    steps[place] = _hung(decision.state.game, replace(harm, roll=None), roll)
    trail.revise(decision, victim, steps)


def massive(game: Game, before: Character, now: Character) -> str | None:
    """The save that is due for a blow which they have just taken, or which has just grown."""
    if game.massive_damage is None or now.dead or now.vitals.lifeless:
        return None
    least, save = game.massive_damage
    return save if _survived(game, now, least) - _survived(game, before, least) else None


def _survived(game: Game, character: Character, least: int) -> set[int]:
    """The blows of at least this much that did not kill, each by its number among their harms."""
    harms = [
        (moment.before, moment.step)
        for moment in character.trail
        if isinstance(moment.step, v.Harm)
    ]
    return {
        character.harms - back
        for back, (before, harm) in enumerate(reversed(harms))
        if (harm.dealt or 0) >= least and trail.after(game, before, harm).state != "dead"
    }
