"""What is owed to the gods."""

from typing import Annotated, get_args

from ...rules import debts
from ...rules.prayers import ideas, pantheon
from ...rules.records import Debt, DebtKind, Settlement
from ...rules.refusals import Refusal
from ...rules.state import State
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import ID, VIEWER, WHO, Field
from ..catalog.reply import Reply
from ..reporting.debt_line import debt_line, idea_lines
from ..text.line import Line
from ..views import prayers
from ..views.prayers import DebtsView, DebtView, OwedView
from .lookups import anyone, past_prayer

KIND = Field("choice", "What sort it is.", choices=get_args(DebtKind))
TEXT = Field("text", "What is owed.")
DUE = Field("text", "By when, or for how long: a date, a span, or any words.")
REVEAL = fields.flag("Let the players see its details.")


class Debts(Command, frozen=True):
    """List what is owed, by whom, since when and by when."""

    about = About("debts", "The table", "debts Davion --all", "anyone", writes=False)
    who: Annotated[str | None, fields.character("Only this character’s.", positional=True)] = None
    all: Annotated[bool, fields.flag("Include those that are settled.")] = False
    as_: Annotated[str | None, VIEWER] = None

    def run(self, context: Context) -> Reply[DebtsView]:
        state, seat = context.state, context.viewer(self.as_)
        debtor = anyone(state, seat, self.who) if self.who else None
        wanted = (
            debt
            for debt in state.debts.values()
            if (self.all or debt.status == "open") and (not debtor or debt.who.id == debtor.id)
        )
        return Reply(DebtsView(prayers.known_debts(state, seat, wanted)))


class WriteDebt(Command, frozen=True):
    """Write, reveal or settle a debt. Given only its number, show it and our ideas for it."""

    about = About("debt", "Prayers", 'debt 1 --kind minor --text "Mend the murals" --reveal')
    id: Annotated[int, Field("number", "The debt’s number.", ID, positional=True)]
    kind: Annotated[DebtKind | None, KIND] = None
    text: Annotated[str | None, TEXT] = None
    idea: Annotated[int | None, Field("number", "Take this idea as its kind and text.", ID)] = None
    due: Annotated[str | None, DUE] = None
    spare: Annotated[bool, fields.flag("The god saves them now, to punish them later.")] = False
    reveal: Annotated[bool, REVEAL] = False
    hide: Annotated[bool, fields.flag("Hide its details from the players again.")] = False
    settle: Annotated[
        Settlement | None,
        Field("choice", "Close it. Refusing opens a retribution.", choices=get_args(Settlement)),
    ] = None

    @property
    def writes(self) -> bool:
        return self != WriteDebt(id=self.id)

    def run(self, context: Context) -> Reply[OwedView]:
        debts.require_in_use(context.state)
        debt = debts.find(context.state, self.id)
        debt = debts.write(context.decision, debt, self._terms(context.state, debt))
        if self.settle:
            debts.settle(context.decision, debt, self.settle)
        reply = _owed(context.state, debt.id, self.due)
        if self.settle == "refused":
            return replace(reply, tips=[f"For ideas: divine debt {context.state.ids.debt}"])
        if context.decision.events:
            return replace(reply, tips=_to_reveal(reply.data.debt))
        lines = [debt_line(reply.data.debt)]
        if debt.status != "open":
            return replace(reply, lines=lines)
        tips = [
            f"To take one: divine debt {debt.id} --idea N",
            f"To write your own: divine debt {debt.id} --text TEXT --reveal",
        ]
        return replace(reply, lines=lines + idea_lines(reply.data.ideas), tips=tips)

    def _terms(self, state: State, debt: Debt) -> debts.Terms:
        if self.reveal and self.hide:
            raise Refusal("invalid", "Reveal it or hide it, but not both.")
        kind, text = ideas.take(state, debt, self.idea) if self.idea else (None, None)
        return debts.Terms(
            kind=self.kind or kind,
            text=text if self.text is None else self.text,
            due=self.due,
            spare=self.spare,
            revealed=self.reveal if self.reveal or self.hide else None,
        )


def _owed(state: State, id: int, due: str | None) -> Reply[OwedView]:
    view = prayers.in_full(state, id)
    lines = []
    if due and state.calendar and state.debts[id].due_day is None:
        lines.append(Line(f"“{due}” names no day, so it stays as words.", "quiet"))
    return Reply(view, lines)


def _to_reveal(debt: DebtView) -> list[str]:
    if debt.revealed or debt.status != "open":
        return []
    return [f"To let the players read it: divine debt {debt.id} --reveal"]


class Owe(Command, frozen=True):
    """Open a debt yourself: a geas, a second condition, or a pledge that now binds.

    With a prayer, its god and its pledge are the defaults, and a counter cancels this debt too.
    """

    about = About(
        "owe", "Prayers", 'owe Davion --to Morgath --text "His soul" --due "when he dies"'
    )
    who: Annotated[str, WHO]
    to: Annotated[str | None, fields.god("The god who is owed: their own unless told.")] = None
    kind: Annotated[DebtKind | None, KIND] = None
    text: Annotated[str | None, TEXT] = None
    due: Annotated[str | None, DUE] = None
    prayer: Annotated[int | None, Field("number", "The prayer that it belongs to.", ID)] = None
    reveal: Annotated[bool, REVEAL] = False
    pledge: Annotated[
        bool, Field("flag", "Only if the prayer’s pledge still waits.", hidden=True)
    ] = False

    def run(self, context: Context) -> Reply[OwedView]:
        state, debtor = context.state, context.character(self.who)
        debts.require_in_use(state)
        if self.pledge:
            debts.require_pledge_waits(state, self.prayer)
        prayer = past_prayer(context, self.prayer) if self.prayer else None
        god = None
        if self.to:
            god = pantheon.worshipped(state, self.to) or pantheon.of(state).find(self.to).name
        terms = debts.Terms(self.kind, self.text or "", self.due, revealed=self.reveal)
        debt = debts.vow(context.decision, debtor, god, prayer, terms)
        reply = _owed(context.state, debt.id, self.due)
        return replace(reply, tips=_to_reveal(reply.data.debt))
