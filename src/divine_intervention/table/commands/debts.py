"""What is owed to the gods."""

from typing import Annotated, get_args

from ...rules import debts
from ...rules.prayers import ideas, pantheon
from ...rules.records import Debt, DebtKind, Settlement
from ...rules.refusals import Refusal
from ...rules.structs import replace
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import ID, VIEWER, WHO, Field
from ..catalog.reply import Reply
from ..text.debt_line import debt_line
from ..text.line import Line, head
from ..views import debt_offers, prayers
from ..views.prayers import DebtsView, Idea, OwedView
from .lookups import anyone, past_prayer

KIND = Field("choice", "What sort it is.", choices=get_args(DebtKind))
TEXT = Field("text", "What is owed.")
DUE = Field("text", "By when: a date or a span once the campaign has one, or any words.")
REVEAL = fields.flag("Let the players see its details.")


def numbered(found: list[tuple[DebtKind, str]]) -> list[Idea]:
    return [Idea(number, kind, text) for number, (kind, text) in enumerate(found, 1)]


def idea_lines(found: list[Idea]) -> list[Line]:
    lines = [Line(each.text, "quiet", f"{each.number or ''} {each.kind}".strip()) for each in found]
    return [head("Ideas of ours, to take, edit or ignore"), *lines] if lines else []


def writing_tips(debt: Debt | None, owed: list[tuple[DebtKind, str]]) -> list[str]:
    if debt is None:
        return []
    take = [f"To take one: divine debt {debt.id} --idea N"] if owed else []
    return [*take, f"To write your own: divine debt {debt.id} --text TEXT --reveal"]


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
    """Write, reveal or settle a debt. With no options, show it and our ideas for it."""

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
        decision, state = context.decision, context.state
        debts.require_in_use(state)
        if self.reveal and self.hide:
            raise Refusal("invalid", "Reveal it or hide it, but not both.")
        debt = debts.find(state, self.id)
        owed = ideas.for_debt(state, debt)
        if self.idea and self.idea > len(owed):
            raise Refusal(
                "invalid", f"There is no idea {self.idea}.", f"To see them: divine debt {debt.id}"
            )
        kind, text = owed[self.idea - 1] if self.idea else (None, None)
        revealed = self.reveal if self.reveal or self.hide else None
        text = text if self.text is None else self.text
        debt = debts.write(
            decision, debt, debts.Terms(self.kind or kind, text, self.due, self.spare, revealed)
        )
        if self.settle:
            debts.settle(decision, debt, self.settle)
        reply = _owed(context, debt.id, self.due)
        if self.settle == "refused":
            return replace(reply, tips=[f"For ideas: divine debt {context.state.ids.debt}"])
        if decision.events:
            return reply
        lines = [debt_line(reply.data.debt)]
        if debt.status != "open":
            return replace(reply, lines=lines)
        return replace(
            reply, lines=lines + idea_lines(reply.data.ideas), tips=writing_tips(debt, owed)
        )


def _owed(context: Context, id: int, due: str | None) -> Reply[OwedView]:
    state = context.state
    debt = debts.find(state, id)
    shown = prayers.debt(state, debt, context.seat)
    offers = debt_offers.for_debt(debt, due=shown.fallen_due)
    unread = due and state.calendar and debt.due_day is None
    return Reply(
        OwedView(shown, numbered(ideas.for_debt(state, debt)), list(offers)),
        [Line(f"“{due}” names no day, so it stays as words.", "quiet")] if unread else [],
    )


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
        if self.to:
            god = pantheon.worshipped(state, self.to) or pantheon.of(state).find(self.to).name
        elif not (god := prayer.god if prayer else debtor.god or ""):
            raise Refusal(
                "invalid",
                f"{debtor.name} worships no god. Name the one who is owed.",
                "Add --to GOD.",
            )
        terms = debts.Terms(self.kind, self.text or "", self.due, revealed=self.reveal)
        debt = debts.vow(context.decision, debtor.who, god, prayer, terms)
        hidden = (
            [] if self.reveal else [f"To let the players read it: divine debt {debt.id} --reveal"]
        )
        return replace(_owed(context, debt.id, self.due), tips=hidden)
