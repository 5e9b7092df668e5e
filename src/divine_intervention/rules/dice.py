"""Where faces come from."""

from collections.abc import Callable, Sequence

from .refusals import Refusal

Roller = Callable[[int], int]
"""Given a die's sides, gives a face."""


class Dice:
    """The dice of one action: the faces typed from real dice first, then the roller's."""

    def __init__(self, roller: Roller, typed: Sequence[int] = ()) -> None:
        self.typed = tuple(typed)
        self._roller = roller
        self._rolled = 0
        self.counted = True

    def roll(self, sides: int) -> int:
        self._rolled += 1
        if self._rolled > len(self.typed):
            return self.roll_behind_screen(sides)
        return _on_die(self.typed[self._rolled - 1], sides)

    def roll_behind_screen(self, sides: int) -> int:
        """Roll a die of the GM's, which never takes a typed face."""
        return _on_die(self._roller(sides), sides)

    def discard(self) -> None:
        """The faces drawn so far decide nothing, and stay out of the log."""
        self.counted = False

    def finish(self) -> None:
        if len(self.typed) > self._rolled:
            needed = {0: "no dice", 1: "one die"}.get(self._rolled, f"{self._rolled} dice")
            raise Refusal(
                "bad_dice",
                f"That is too many faces: this rolls {needed}, and you gave {len(self.typed)}.",
            )


def _on_die(face: int, sides: int) -> int:
    if not isinstance(face, int) or not 1 <= face <= sides:
        zero = f" Its 0 counts as {sides}." if face == 0 and sides in (10, 100) else ""
        raise Refusal("bad_dice", f"A d{sides} has no {face}. Give a face from 1 to {sides}.{zero}")
    return face
