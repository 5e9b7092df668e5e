"""Spending points."""

from typing import Annotated

from ...rules import limits, rolls
from ...rules.names import tidy
from ...rules.points import invoke, reroll, stabilize
from ...rules.points.invoke import Invocation
from ...rules.points.reroll import Paper
from ...rules.prayers import pantheon
from ...rules.records import Roll, RollKind
from ...rules.refusals import Refusal
from ...rules.stamps import require_fresh
from ...rules.state import Character
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import CAREFUL, DICE, DRY_RUN, ID, STAMP, Field
from ..catalog.reply import Reply
from ..seats import Seat
from ..text import phrases
from ..text.audience import Audience
from ..text.line import Line, head
from ..text.stakes import of_reroll
from ..views.base import View
from ..views.offer import Cost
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
    """What a reroll would be of, what it would cost and what it could change."""

    roll: RollView
    price: Cost
    stakes: str


class Reroll(Command, frozen=True):
    """Spend a point to throw the last d20 again, whoever rolled it.

    For a roll that was never entered, say what it was: the die and then its modifiers, such as 7+4,
    or the line that Avrae, Roll20 or rpg-dice-roller printed.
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
        str | None, fields.character("The paper roll caused this character’s latest harm.")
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
    careful: Annotated[bool, CAREFUL] = False

    def run(self, context: Context) -> Reply[RerolledView | Foreseen]:
        self._require_one_roll(context.seat)
        invocation = _invocation(self, context)
        roll = self._chosen(context, invocation)
        if self.dry_run:
            return self._foreseen(context, invocation.caller, roll)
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
        if not self._on_paper and (self.harmed or self.kind or self.source):
            raise Refusal(
                "invalid", "“harmed” and “kind” are for a paper roll.", "Add --paper or --was."
            )
        if self.vs is not None and not self.was:
            raise Refusal(
                "invalid",
                "An AC or DC needs the roll’s modifiers. Say what the roll was.",
                "For example: --was 7+4",
            )
        if not (seat.gm or self._on_paper or self.roll):
            raise Refusal("invalid", "Name the roll by its number, or say that it was on paper.")

    def _chosen(self, context: Context, invocation: Invocation) -> Roll:
        state = context.state
        roll = reroll.from_source(state, self.source or "")
        if roll is None and self._on_paper:
            if not self.source:
                require_fresh(self.stamp, state, "paper")
            harmed, (was, label) = context.maybe(self.harmed), self._picked()
            why = tidy(self.why) or label
            paper = Paper(self.kind, harmed, was, why, self.vs, self.source or "")
            return reroll.enter_paper(context.decision, invocation, paper)
        roll = roll or reroll.choose(state, invocation.caller, self.roll)
        require_fresh(self.stamp, state, "reroll", roll)
        return roll

    def _picked(self) -> tuple[str | None, str]:
        """What the roll was and, if it is one of several in that text, its label there."""
        if not (self.was and self.pick):
            return self.was or None, ""
        from ...rules import pasted

        for found in pasted.find(self.was)[self.pick - 1 :]:
            return found.text, found.label
        raise Refusal("invalid", f"That text has no d20 roll number {self.pick}.")

    def _foreseen(self, context: Context, caller: Character, roll: Roll) -> Reply[Foreseen]:
        """Throws no die and makes no Favor check, so a preview tells nothing of either."""
        state, audience = context.state, Audience(context.state, context.seat)
        reroll.require_allowed(state, context.decision.now(caller), roll)
        for _ in self.dice[:1]:
            context.decision.dice.roll(20)
        seen = Foreseen(
            roll_view(state, roll, context.seat), price(state, caller), of_reroll(roll, audience)
        )
        title = phrases.roll_title(roll, audience)
        now = f": {seen.roll.result}" if roll.dice and seen.roll.result else ""
        lines = [
            head(f"{caller.name} would reroll {title}{now}."),
            Line(seen.stakes),
            Line(f"It costs {seen.price.text}."),
        ]
        return Reply(seen, lines)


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
            require_fresh(self.stamp, context.state, "stabilize", patient)
        return Reply(Called(stabilize.stabilize(context.decision, invocation, patient, self.at)))
