"""Making rolls, and knowing which are still open."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import limits, questions, trail
from .decision import Decision
from .events import Judged, Rolled
from .expression import Expression
from .games import Game
from .names import listed
from .records import Roll, RollKind, Who
from .refusals import Choice, Next, Refusal
from .state import State
from .structs import replace

if TYPE_CHECKING:
    from .pasted import Pasted

# Of the common weapons' threat ranges.
_LEAST_THREAT = 18
_LATELY_SECONDS = 30 * 60


def decided(game: Game, roll: Roll) -> Roll:
    """With the verdict of its target number, or with none."""
    if roll.vs is None or roll.total is None:
        return replace(roll, success=None)
    return replace(roll, success=game.succeeds(roll.kind, roll.natural, roll.total, roll.vs))


def make(
    decision: Decision,
    roller: Who,
    expression: Expression,
    kind: RollKind,
    *,
    vs: int | None = None,
    target: Who | None = None,
    together: bool = False,
    secret: bool = False,
) -> Roll:
    thrown = expression.throw(decision.dice)
    roll = Roll(
        0,
        kind,
        expression.text,
        roller,
        target,
        expression.comment,
        thrown.dice,
        thrown.total,
        vs,
        secret=secret,
    )
    return enter(decision, roll, together, thrown.replaced)


def described(kind: RollKind, was: "Pasted") -> Roll:
    """A roll that was made at the table or by another tool, yet to be entered."""
    return Roll(
        0,
        kind,
        was.expression.text,
        comment=was.label,
        dice=was.dice,
        total=was.total,
        paper=True,
        described=True,
    )


def enter(
    decision: Decision, roll: Roll, together: bool, replaced: tuple[tuple[int, int], ...] = ()
) -> Roll:
    """Number a roll and record it. A hidden NPC's are all secret."""
    state = decision.state
    if together and len(state.open_rolls) >= limits.ROLLS_TOGETHER:
        raise Refusal(
            "too_large",
            f"At most {limits.ROLLS_TOGETHER} rolls can be made at the same moment. Roll it alone.",
        )
    secret = roll.secret or bool(roll.roller and roll.roller.hidden)
    roll = decided(state.game, replace(roll, id=state.ids.roll + 1, secret=secret))
    roll = replace(roll, follows_threat=_follows_threat(state, roll), time=decision.time)
    bare_total = roll.kind != "damage" and not (roll.dice or roll.paper)
    decision.record(Rolled(roll, together, replaced, closes=bare_total and not together))
    return roll


def made_lately(made: int, now: int) -> bool:
    """An older roll is still open, but a table with real dice has likely rolled others since."""
    return now - made < _LATELY_SECONDS


def _follows_threat(state: State, roll: Roll) -> bool:
    """Whether the last d20 was the same attack, high enough to threaten, and has done no harm."""
    if not (state.game.confirms_criticals and state.open_rolls and roll.kind == "attack"):
        return False
    last = state.open_rolls[-1]
    same = (last.kind, last.roller, last.target) == (roll.kind, roll.roller, roll.target)
    harmed = any(step.roll == last.id for victim in state.roster for step in victim.trail)
    threat = (last.natural or 0) >= _LEAST_THREAT and last.success is not False
    return same and threat and not harmed


def is_secret(state: State, roll: Roll) -> bool:
    """Made behind the screen, or by an NPC who has since been hidden."""
    roller = state.characters.get(roll.roller.id) if roll.roller else None
    return roll.secret or bool(roller and roller.hidden)


def named(state: State, id: int) -> Roll:
    for roll in state.open_rolls:
        if roll.id == id:
            return roll
    raise Refusal(
        "stale_roll",
        f"Roll {id} is not the last d20, and only that can be changed.",
        Next("status"),
    )


def only(state: State, rolls: Sequence[Roll]) -> Roll:
    if not rolls:
        raise Refusal(
            "no_open_roll",
            "There is no last d20 for that.",
            Next("paper"),
        )
    if len(rolls) > 1:
        raise Refusal(
            "ambiguous_roll",
            f"That could be roll {listed((str(roll.id) for roll in rolls), 'or')}. Choose one.",
            choices=[choice_of(state, roll) for roll in rolls],
        )
    return rolls[0]


def choice_of(state: State, roll: Roll) -> Choice:
    """A secret roll is known by its number alone."""
    label = f"Roll {roll.id}"
    if roll.roller and not is_secret(state, roll):
        label = f"{roll.roller.name}’s {roll.kind.replace('_', ' ')} (roll {roll.id})"
    return Choice(label, {"roll": roll.id})


def to_judge(state: State, id: int | None) -> Roll:
    """An open roll, or one that has closed with a question about it."""
    owed = questions.open_questions(state)
    in_question = {question.roll.id: question.roll for question in owed if question.roll}
    if id is not None:
        return in_question.get(id) or named(state, id)
    due = [roll for roll in in_question.values() if roll.success is None]
    free = [roll for roll in state.open_rolls if roll.vs is None]
    unjudged = [roll for roll in free if roll.success is None]
    rerolled = [roll for roll in unjudged if roll.callers]
    closed = [roll for roll in due if roll not in state.open_rolls]
    return only(state, [*closed, *(rerolled or unjudged)] or free or state.open_rolls)


def judge(decision: Decision, roll: Roll, success: bool) -> Roll:
    """Give the GM's verdict on a roll that has no target number."""
    require_judgeable(roll)
    judged = replace(roll, success=success)
    decision.record(Judged(judged))
    trail.follow_roll(decision, judged)
    return judged


def require_judgeable(roll: Roll) -> None:
    if roll.vs is not None:
        raise Refusal(
            "has_target",
            f"Roll {roll.id} has a target number, which has already decided it.",
            Next("undo"),
        )
