"""What the GM has yet to say about a fight. A question stays until it is answered."""

from typing import Literal

from msgspec import Struct

from .decision import Decision
from .events import Decided, Undecided
from .names import listed
from .records import Roll
from .refusals import Next, Refusal
from .state import Character, State
from .structs import replace
from .vitals import Harm


class Question(Struct, frozen=True):
    """A verdict or an amount that a reroll left owing, or the fate of someone dying on paper.

    A campaign of format 2 may have an amount whose `roll` it did not keep.
    """

    kind: Literal["verdict", "amount", "fate"]
    victim: Character
    harm: Harm | None = None
    roll: Roll | None = None

    @property
    def roll_id(self) -> int | None:
        return self.harm.waits_on if self.harm else None


def open_questions(state: State) -> list[Question]:
    """All that must be answered before the encounter can end."""
    found = []
    for character in state.roster:
        if owed := owed_for(state, character):
            found += owed
        elif character.vitals.while_down and character.vitals.state == "dying":
            found.append(Question("fate", character))
    return found


def owed_for(state: State, victim: Character) -> list[Question]:
    """The verdicts and amounts that leave them undecided: at most one for each roll."""
    if not victim.trail:
        return []
    rolls = {roll.id: roll for roll in (*victim.questioned, *state.open_rolls)}
    found: dict[int | None, Question] = {}
    for moment in victim.trail:
        harm = moment.step
        if not isinstance(harm, Harm):
            continue
        roll = rolls.get(harm.waits_on or 0)
        if roll and roll.success is None and len(roll.callers) > harm.earlier_rerolls:
            found[roll.id] = Question("verdict", victim, harm, roll)
        elif harm.question:
            found[harm.waits_on] = Question("amount", victim, harm, roll)
    return list(found.values())


def is_undecided(state: State, character: Character) -> bool:
    return bool(owed_for(state, character))


def awaiting_verdict(state: State, roll: Roll) -> list[Character]:
    owed = (question for question in open_questions(state) if question.kind == "verdict")
    return [question.victim for question in owed if question.roll_id == roll.id]


def require_decided(state: State, character: Character) -> None:
    """Its words give away nothing of a secret roll."""
    if is_undecided(state, character):
        raise Refusal(
            "question_open",
            f"{character.name}’s fate waits for the GM’s ruling on a reroll. That comes first.",
            Next("status"),
        )


def require_answered(state: State) -> None:
    if owed := open_questions(state):
        first = owed[0]
        raise Refusal(
            "question_open",
            f"First say {listed(_asked(question) for question in owed[:10])}.",
            Next(first.kind, first.victim.name, first.roll_id),
        )


def _asked(question: Question) -> str:
    name = question.victim.name
    if question.kind == "verdict":
        return f"how the reroll went for {name}"
    if question.kind == "amount":
        return f"how much damage {name} takes after the reroll"
    return f"what becomes of {name}, who is still dying"


def record_changes(decision: Decision, before: State) -> None:
    """Say who is undecided after an action, and keep the rolls that their questions are about."""
    for victim in decision.state.roster:
        was = before.characters.get(victim.id, victim)
        owed_before = owed_for(before, was)
        # Format 2 kept no rolls, so one that this action has closed may be in `before` alone.
        kept = (*_rolls(owed_before), *victim.questioned)
        owed = owed_for(decision.state, replace(victim, questioned=kept))
        if owed and (victim.trail != was.trail or _rolls(owed) != was.questioned):
            awaits: Literal["verdict", "amount"] = "amount"
            if any(question.kind == "verdict" for question in owed):
                awaits = "verdict"
            decision.record(Undecided(victim.who, awaits, _rolls(owed)))
        elif owed_before and not owed:
            decision.record(Decided(victim.who, victim.vitals))


def _rolls(questions: list[Question]) -> tuple[Roll, ...]:
    return tuple(question.roll for question in questions if question.roll)
