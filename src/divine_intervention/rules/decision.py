"""One action being decided."""

from .dice import Dice
from .events import Event
from .evolve import evolve
from .state import Character, State


class Decision:
    """Rules read `state`, roll `dice` and `record` events. A refusal discards them all."""

    def __init__(self, state: State, dice: Dice, today: str = "", time: int = 0) -> None:
        self.state = state
        self.dice = dice
        self.today = today
        self.time = time  # In seconds since 1970.
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def now(self, character: Character) -> Character:
        """The character as the events so far have left them."""
        return self.state.characters[character.id]
