"""A roll."""

from ...rules import harm, questions, rolls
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
    time: int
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
    def mention(self) -> str:
        """Its title, for the middle of a sentence."""
        return "the " + self.title[4:] if self.title.startswith("The ") else self.title

    @property
    def d20s(self) -> list[DieView]:
        return [die for die in self.dice or () if die.sides == 20]


def roll(state: State, made: Roll, seat: Seat) -> RollView:
    audience = Audience(state, seat)
    known = RollView(
        id=made.id,
        title=phrases.sentence(phrases.roll_title(made, audience)),
        vs=made.vs if seat.gm else None,
        secret=rolls.is_secret(state, made),
        paper=made.paper,
        time=made.time,
        rerolled_by=[audience.name(who) for who in made.callers],
    )
    if not audience.sees_roll(made):
        return known
    return replace(
        known,
        described=made.described,
        total=made.total,
        success=made.success,
        result=phrases.result(made),
        verdict=phrases.verdict(made),
        awaits_verdict=any(map(seat.sees_sheet, questions.awaiting_verdict(state, made))),
        who=made.roller.name if made.roller else None,
        target=audience.name(made.target) if made.target else None,
        unaimed=harm.is_unaimed(made),
        kind=made.kind,
        expression=made.expression,
        dice=[DieView(die.sides, die.face, die.kept) for die in made.dice],
    )
