"""A roll."""

from functools import lru_cache

from ...rules import harm, questions, rolls
from ...rules.expression import Die
from ...rules.records import Roll, RollKind
from ...rules.state import State
from ...rules.structs import replace
from ..seats import Seat
from ..text import phrases
from ..text.audience import Audience
from .base import View


class DieView(View, frozen=True):
    sides: int
    face: int
    kept: bool


class RollView(View, frozen=True):
    """`result` is the total and the `verdict` in words, such as “23, a hit”.

    An `unaimed` attack is on whoever is harmed first.
    """

    id: int
    title: str
    vs: int | None
    secret: bool
    paper: bool
    rerolled_by: list[str]
    time: str
    # Whether a paper roll's modifiers are known, so that its total is the real one.
    described: bool = False
    total: int | None = None
    success: bool | None = None
    result: str | None = None
    verdict: str | None = None
    awaits_verdict: bool = False
    who: str | None = None
    target: str | None = None
    kind: RollKind | None = None
    expression: str | None = None
    dice: list[DieView] | None = None
    unaimed: bool = False

    @property
    def d20s(self) -> list[DieView]:
        return [die for die in self.dice or () if die.sides == 20]

    @property
    def faces(self) -> dict[int, int]:
        """Each face that a d20 shows, and which d20 a reroll of it names, counting from 1."""
        return {die.face: place for place, die in enumerate(self.d20s, 1)}


# The open rolls may hold 100,000 dice, but few that differ.
@lru_cache(1024)
def _die(die: Die) -> DieView:
    return DieView(die.sides, die.face, die.kept)


def roll(state: State, each: Roll, seat: Seat) -> RollView:
    audience = Audience(state, seat)
    known = RollView(
        id=each.id,
        title=phrases.sentence(phrases.roll_title(each, audience)),
        vs=each.vs if seat.gm else None,
        secret=rolls.is_secret(state, each),
        paper=each.paper,
        time=each.time,
        rerolled_by=[audience.name(who) for who in each.callers],
    )
    if not audience.sees_roll(each):
        return known
    return replace(
        known,
        described=each.described,
        total=each.total,
        success=each.success,
        result=phrases.result(each),
        verdict=phrases.verdict(each),
        awaits_verdict=any(map(seat.sees_sheet, questions.awaiting_verdict(state, each))),
        who=each.roller.name if each.roller else None,
        target=audience.name(each.target) if each.target else None,
        unaimed=harm.is_unaimed(each),
        kind=each.kind,
        expression=each.expression,
        dice=list(map(_die, each.dice)),
    )
