"""What undo and redo would do."""

from ...rules.state import State
from ...storage.action import Action
from ...storage.store import Store
from ..seats import GM
from ..text.line import Line
from ..text.narration import narrate
from .base import View


class Step(View, frozen=True):
    """An action in its own words, and the `stamp` that binds an undo or a redo to it."""

    stamp: int
    command: str
    lines: list[Line]


class StepsView(View, frozen=True):
    undo: Step | None
    redo: Step | None


def steps(store: Store, state: State) -> StepsView:
    def step(stamp: int, action: Action) -> Step:
        return Step(stamp, action.command, narrate(action.events, GM, state=state))

    standing, undone = store.latest_standing(), store.latest_undone()
    return StepsView(
        step(standing.seq, standing) if standing else None, step(*undone) if undone else None
    )
