"""What the rules add to every action."""

from . import questions
from .decision import Decision
from .points.stabilize import end_hopeless_chances
from .state import State


def conclude(decision: Decision, before: State) -> None:
    end_hopeless_chances(decision)
    questions.record_changes(decision, before)
