"""A button carries a stamp of what it was made for, so a late or second press is known as one."""

from zlib import crc32

from . import questions
from .records import Roll
from .refusals import Refusal
from .state import Character, State

_MOVED_ON = "The table has moved on since that button was made. Nothing has changed."


def _of(*facts: object) -> int:
    """Players get stamps, so the facts are never ones that a secret could be guessed from."""
    return crc32(repr(facts).encode()) // 2


def of_reroll(roll: Roll) -> int:
    return _of(len(roll.callers))


def of_paper(state: State) -> int:
    return _of(state.last_d20)


def of_verdict(roll: Roll) -> int:
    return _of(len(roll.callers), roll.success)


def of_amount(state: State, victim: Character, roll: int | None) -> int:
    owed = questions.owed_for(state, victim)
    return _of([question.harm for question in owed if question.roll_id == roll])


def of_saves(state: State) -> int:
    return _of([(roll.id, roll.success) for roll in state.open_rolls if roll.kind == "save"])


def of_fall(patient: Character) -> int:
    return _of(patient.falls)


def of_dying_check(patient: Character) -> int:
    return _of(patient.falls, patient.vitals)


def of_encounter(state: State) -> int:
    return _of(state.ids.encounter)


def require_fresh(given: int | None, current: int, message: str = _MOVED_ON) -> None:
    if given is not None and given != current:
        raise Refusal("stale_roll", message)
