"""One damage roll for everyone who is caught, each by their own save."""

import re
from collections.abc import Sequence

from . import amounts, harm, notation, rolls, trail
from .decision import Decision
from .dice import Dice
from .events import AreaDealt
from .records import Roll, Who
from .refusals import Next, Refusal
from .state import State
from .structs import replace
from .vitals import Harm

# The faces of real d20s, such as 14 or 14,6, and then whatever is added to them.
_REAL_DICE = r"([0-9]{1,9}(?:\s*[,/]\s*[0-9]{1,9})?)(?![0-9]|\s*[dD][0-9%]|\s*[,/])(.*)"
_SAID_IN_FULL = r"[0-9][-+−–=0-9 ]*"


def deal(
    decision: Decision,
    typed: str,
    on_success: str,
    saves: Sequence[tuple[Who, str]] = (),
    vs: int | None = None,
) -> tuple[int, list[tuple[Roll, int]]]:
    """The damage, and each save with what it takes. Given no `saves`, it is for the open ones."""
    decision.state.require_host_game()
    if bool(saves) != (vs is not None):
        raise Refusal(
            "invalid", "To make the saves here, give both the DC and who is caught.", Next("area")
        )
    damage = amounts.rolled(typed, decision.dice)
    otherwise = amounts.relative(on_success, damage.total, decision.dice).total
    for place, (who, save) in enumerate(saves):
        _make_save(decision, who, save, vs, together=place > 0)
    shares = {
        id: (roll, otherwise if roll.success else damage.total)
        for id, roll in _latest_saves(decision.state).items()
    }
    monsters = tuple(share for id, share in shares.items() if id < 0)
    decision.record(
        AreaDealt(damage.total, otherwise, damage.expression, damage.dice, damage.comment, monsters)
    )
    for id, (roll, _) in shares.items():
        if id > 0:
            blow = Harm(damage.total, otherwise, roll=roll.id, when=False, told=True)
            blow = replace(blow, averted=bool(roll.success), earlier_rerolls=len(roll.callers))
            trail.take(decision, decision.state.characters[id], blow)
    return damage.total, list(shares.values())


def _latest_saves(state: State) -> dict[int, Roll]:
    """By character's id, since each is caught once. Monsters share names, and get negative keys."""
    saves = {(saver(state, roll).id or -roll.id): roll for roll in judged_saves(state)}
    if not saves:
        raise Refusal(
            "no_open_roll",
            "Roll the saves first, with their DC, and all at the same moment.",
            Next("area"),
        )
    return saves


def _make_save(decision: Decision, who: Who, typed: str, vs: int | None, together: bool) -> None:
    if was := _rolled_at_the_table(decision, typed):
        rolls.enter(decision, replace(was, roller=who, vs=vs), together)
        return
    expression = notation.parse_d20(typed or "d20")
    if not rolls.make(decision, who, expression, "save", vs=vs, together=together).opens:
        raise Refusal("bad_expression", f"{who.name}’s save, “{expression.text}”, has no d20.")


def _rolled_at_the_table(decision: Decision, typed: str) -> Roll | None:
    """Real faces and then what is added to them, of which any dice are rolled here."""
    from . import pasted

    if re.fullmatch(_SAID_IN_FULL, typed):
        # One number alone may be a total, so its modifiers are unknown.
        return replace(rolls.described("save", pasted.read(typed)), described=not typed.isdigit())
    said = re.fullmatch(_REAL_DICE, typed)
    if said is None:
        return None
    faces = [int(face) for face in re.findall(r"[0-9]+", said[1])]
    expression = notation.parse(f"d20{said[2]}")
    if sum(pool.count for pool in expression.pools if pool.sides == 20) != len(faces):
        raise Refusal(
            "bad_expression",
            f"“{typed}” needs a face for each d20. With advantage give both, as in 14,6+3 adv.",
        )
    total, dice = expression.roll(Dice(decision.dice.roll, faces))
    return Roll(0, "save", expression.text, dice=dice, total=total, paper=True, described=True)


def judged_saves(state: State) -> list[Roll]:
    return [roll for roll in state.open_rolls if roll.kind == "save" and roll.success is not None]


def saver(state: State, save: Roll) -> Who:
    savers = (character.who for character in state.roster if harm.at_risk(save, character))
    return next(savers, Who(save.roller.name if save.roller else "Whoever saved"))
