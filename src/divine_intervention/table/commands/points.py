"""Spending points."""

from typing import Annotated

from ...rules import limits, questions, rolls, stamps
from ...rules.names import same, tidy
from ...rules.points import invoke, paper_rolls, reroll, stabilize
from ...rules.points.invoke import Invocation
from ...rules.points.paper_rolls import Paper
from ...rules.prayers import pantheon
from ...rules.records import Roll, RollKind
from ...rules.refusals import Choice, Refusal
from ...rules.state import Character, State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import DICE, DRY_RUN, ID, STAMP, Field
from ..catalog.reply import Reply
from ..seats import Seat
from ..text import cautions, phrases
from ..text import stakes as words
from ..text.audience import Audience
from ..text.line import Line, head
from ..views.base import View
from ..views.offer import PriceView
from ..views.rolls import RollView
from ..views.rolls import roll as roll_view
from ..views.situations.spends import price

PAYER = fields.character("Who pays.", positional=True)
FAVOR_ROLL = Field(
    "number", "The face of a real d100, for the Favor check.", (1, 100), gm_only=True
)
COMPELLED = fields.flag("Magic compels them to ask, which never works.")
TRICKED = Field("number", "The Bluff that tricks them into asking: 35 or more works.")


class Called(View, frozen=True):
    answered: bool


class RerolledView(Called, frozen=True):
    roll: RollView


def _invocation(command: "Reroll | Stabilize", context: Context) -> Invocation:
    caller = context.character(command.who)
    god = pantheon.of(context.state).exactly(caller.god)
    pronoun = god.pronoun if god else None
    invocation = Invocation(
        caller, command.favor_roll, command.compelled, command.tricked, context.seat.gm, pronoun
    )
    invoke.require_free_will(context.state, invocation)
    return invocation


class Foreseen(View, frozen=True):
    """What a reroll would be of, what it would cost and what it could change.

    `dice` are those to choose from, the most helpful first. `stamp` ties the real spend to this.
    """

    roll: RollView
    price: PriceView
    stakes: str
    dice: list[Choice]
    stamp: int


class Reroll(Command, frozen=True):
    """Spend a point to throw the last d20 again, whoever rolled it.

    For a roll that was never entered, say what it was: the die and then its modifiers, such as 7+4,
    or the line that a dice roller printed.
    """

    about = About(
        "reroll", "Points", 'reroll Mira --was 7+4 --why "Reflex against the breath"', "own"
    )
    who: Annotated[str, PAYER]
    roll: Annotated[int | None, Field("number", "Which roll. Players must name it.", ID)] = None
    die: Annotated[int | None, Field("number", "Which of its d20s, counting from 1.", ID)] = None
    paper: Annotated[bool, fields.flag("It was rolled at the table, and never entered.")] = False
    was: Annotated[str | None, Field("text", "What that roll was, such as 7+4.")] = None
    why: Annotated[str, Field("text", "What the roll was for.")] = ""
    harmed: Annotated[
        str | None, fields.character("Whose latest harm the paper roll caused, or “nobody”.")
    ] = None
    kind: Annotated[
        RollKind | None,
        Field("choice", "What the paper roll was.", choices=("check", "attack", "save")),
    ] = None
    vs: Annotated[
        int | None, Field("number", "The AC or DC that it had to reach.", gm_only=True)
    ] = None
    favor_roll: Annotated[int | None, FAVOR_ROLL] = None
    compelled: Annotated[bool, COMPELLED] = False
    tricked: Annotated[int | None, TRICKED] = None
    dice: Annotated[tuple[int, ...], DICE] = ()
    dry_run: Annotated[bool, DRY_RUN] = False
    source: Annotated[
        str | None,
        Field("name", "Where another tool showed the roll, as MESSAGE:PLACE.", hidden=True),
    ] = None
    pick: Annotated[
        int | None, Field("number", "Which d20 roll in “was”, counting from 1.", ID, hidden=True)
    ] = None
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[RerolledView | Foreseen]:
        self._require_one_roll(context.seat)
        invocation = _invocation(self, context)
        before = context.state
        paper = self._paper(context) if self._on_paper else None
        roll = paper_rolls.roll_meant(context.decision, invocation, self.roll, paper, self.stamp)
        if self.dry_run:
            return self._foreseen(context, invocation.caller, roll, before)
        context.cautions += _cautions(context, before, invocation.caller, roll)
        if roll.comment != tidy(self.why):
            invocation = replace(invocation, why=tidy(self.why))
        answered = reroll.reroll(context.decision, invocation, roll, self.die)
        after = rolls.named(context.state, roll.id)
        return Reply(RerolledView(answered, roll_view(context.state, after, context.seat)))

    @property
    def _on_paper(self) -> bool:
        return self.paper or bool(self.was)

    def _require_one_roll(self, seat: Seat) -> None:
        if self._on_paper and self.roll:
            raise Refusal(
                "invalid", "A paper roll is a new one. Name a roll or say paper, not both."
            )
        if not self._on_paper and (self.harmed or self.kind or self.source or self.vs is not None):
            raise Refusal(
                "invalid",
                "“harmed”, “kind” and “vs” are for a paper roll.",
                "Add --paper or --was.",
            )
        if not (seat.gm or self._on_paper or self.roll):
            raise Refusal("invalid", "Name the roll by its number, or say that it was on paper.")

    def _paper(self, context: Context) -> Paper:
        # A character who is called Nobody has a capital letter.
        nobody = self.harmed == paper_rolls.NOBODY or (
            same(self.harmed, paper_rolls.NOBODY) and not context.known.named(paper_rolls.NOBODY)
        )
        return Paper(
            kind=self.kind,
            harmed=None if nobody else context.maybe(self.harmed),
            harmed_nobody=nobody,
            was=self.was or None,
            pick=self.pick,
            why=tidy(self.why),
            vs=self.vs,
            source=self.source or "",
        )

    def _foreseen(
        self, context: Context, caller: Character, roll: Roll, before: State
    ) -> Reply[Foreseen]:
        """Throws no die and makes no Favor check, so a preview tells nothing of either."""
        state, audience = context.state, Audience(context.state, context.seat)
        reroll.require_allowed(state, context.decision.now(caller), roll)
        if self.dice:
            # A typed face is checked now, as the real spend would check it.
            context.decision.dice.roll(20)
        is_new = self._on_paper and not self.source
        seen = Foreseen(
            roll_view(state, roll, context.seat),
            price(state, caller),
            words.of_reroll(roll, audience),
            reroll.die_choices(caller, roll) if audience.sees_roll(roll) else [],
            stamps.of_paper(before) if is_new else stamps.of_reroll(roll),
        )
        title = phrases.roll_title(roll, audience)
        now = f": {seen.roll.result}" if roll.dice and seen.roll.result else ""
        lines = [
            head(f"{caller.name} would reroll {title}{now}."),
            Line(seen.stakes),
            Line(f"It costs {seen.price.text}."),
        ]
        return Reply(seen, lines)


def _cautions(context: Context, before: State, caller: Character, roll: Roll) -> list[str]:
    audience = Audience(before, context.seat)
    if roll in before.open_rolls:
        return [cautions.before_reroll(caller, roll, audience)]
    same_die = cautions.before_paper(caller, audience, context.decision.time)
    return [same_die, cautions.no_rescue(audience)]


class Stabilize(Command, frozen=True):
    """Spend a point to stop dying, even after the last check has failed. It heals nothing."""

    about = About("stabilize", "Points", "stabilize Rannos --at -7", "own")
    who: Annotated[str, PAYER]
    patient: Annotated[str | None, fields.character("An ally to save, if allies are on.")] = None
    at: Annotated[int | None, Field("number", "The hp that they are dying at.", limits.HP)] = None
    favor_roll: Annotated[int | None, FAVOR_ROLL] = None
    compelled: Annotated[bool, COMPELLED] = False
    tricked: Annotated[int | None, TRICKED] = None
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[Called]:
        invocation = _invocation(self, context)
        patient = context.maybe(self.patient) or invocation.caller
        if context.seat.sees_sheet(patient):
            stamps.require_fresh(self.stamp, stamps.of_fall(patient))
            if questions.is_undecided(context.state, patient):
                early = f"{patient.name} may not need it: the GM has yet to rule on a reroll."
                context.cautions.append(early)
            elif patient.vitals.while_down and patient.vitals.state == "stable":
                again = f"{patient.name} is already stable. Spend only for a new fall."
                context.cautions.append(again)
        return Reply(Called(stabilize.stabilize(context.decision, invocation, patient, self.at)))
