"""Pleas, prayers and debts."""

from collections.abc import Iterable
from typing import Literal

from ...rules import dates, debts
from ...rules.prayers import ideas
from ...rules.prayers.call import Answer
from ...rules.records import Cause, Debt, DebtKind, DebtStatus, Outcome, Plea, Prayer
from ...rules.state import State
from ...rules.structs import replace
from ..seats import GM, Seat
from ..text import debts as words
from ..text import phrases
from ..text.audience import Audience
from . import debt_offers
from .base import View
from .offer import Offer


class PleaView(View, frozen=True):
    id: int
    who: str
    god: str
    plea: str
    pledge: str


def plea(state: State, made: Plea) -> PleaView:
    return PleaView(made.id, state.of(made.who).name, made.god, made.text, made.pledge)


class PrayerView(View, frozen=True):
    """`outcome` is how the dice fell, and stays so when another god undoes the aid.

    `verdict` is one word for how it stands now, and `meaning` the words that follow it.
    """

    id: int | None
    who: str | None
    god: str
    plea: str
    outcome: Outcome
    countered_by: str | None
    heard: bool
    verdict: Literal[Outcome, "countered"]
    meaning: str
    modifier: int
    modifiers: dict[str, int]
    total: int | None
    target: int
    first: int | None
    second: int
    within: int
    pledge: str
    on_behalf: str
    why: str
    secret: bool


def prayer(state: State, made: Prayer) -> PrayerView:
    aid = state.aids.get(made.id or 0)
    countered_by = aid.countered_by if aid else None
    meaning = phrases.outcome(made.outcome, made.god)
    if countered_by:
        meaning = f"{countered_by} has undone the aid that {made.god} gave."
    return PrayerView(
        id=made.id,
        who=made.who.name if made.who else None,
        god=made.god,
        plea=made.plea,
        outcome=made.outcome,
        countered_by=countered_by,
        heard=made.aided,
        verdict="countered" if countered_by else made.outcome,
        meaning=meaning,
        modifier=made.modifier,
        modifiers=dict(made.modifiers),
        total=made.total,
        target=made.target,
        first=made.first,
        second=made.second,
        within=made.within,
        pledge=made.pledge,
        on_behalf=made.on_behalf,
        why=made.why,
        secret=made.secret,
    )


class DebtView(View, frozen=True):
    """`kinds` are those that a debt of its cause can be, and `sentence` says all that is known.

    `since` is the real date on which it was opened, and `began` the game's if there was one.
    `due_in` is the days left, negative when overdue, and `deadline` is that in words.
    """

    id: int
    who: str
    god: str
    cause: Cause
    kinds: list[DebtKind]
    status: DebtStatus
    prayer: int | None
    since: str
    began: str
    revealed: bool
    sentence: str
    secret: bool
    kind: DebtKind | None = None
    text: str | None = None
    due: str | None = None
    spared: bool | None = None
    due_in: int | None = None
    deadline: str = ""

    @property
    def fallen_due(self) -> bool:
        return self.due_in is not None and self.due_in <= 0

    @property
    def privacy(self) -> str:
        """How much of it the players cannot read. Empty if they have missed nothing."""
        if self.secret:
            return "secret"
        if self.revealed or self.status != "open":
            return ""
        return "not yet written" if self.text == "" and not self.due else "not revealed"


def debt(state: State, owed: Debt, seat: Seat) -> DebtView:
    told = seat.gm or owed.revealed
    owed = debts.as_now(state, owed)
    left = dates.days_left(state, owed)
    known = DebtView(
        id=owed.id,
        who=owed.who.name,
        god=owed.god,
        cause=owed.cause,
        kinds=list(debts.KINDS[owed.cause]),
        status=owed.status,
        prayer=owed.prayer,
        since=owed.since,
        began=owed.began or owed.since,
        revealed=owed.revealed,
        sentence=words.sentence(owed, told, left),
        secret=owed.secret and not owed.revealed,
    )
    if not told:
        return known
    return replace(
        known,
        kind=owed.kind,
        text=owed.text,
        due=owed.due,
        spared=owed.spared,
        due_in=left,
        deadline=words.days_left(owed, left),
    )


def known_debts(state: State, seat: Seat, among: Iterable[Debt] | None = None) -> list[DebtView]:
    """Those that the seat knows of, oldest first."""
    audience = Audience(state, seat)
    found = state.debts.values() if among is None else among
    return [debt(state, owed, seat) for owed in found if audience.sees_debt(owed)]


def nearest_first(found: Iterable[DebtView]) -> list[DebtView]:
    """The open ones, as a screen lists them: by deadline, and then the newest."""
    owing = (owed for owed in found if owed.status == "open")
    return sorted(owing, key=lambda owed: (owed.due_in is None, owed.due_in or 0, -owed.id))


class DebtsView(View, frozen=True):
    debts: list[DebtView]


class Idea(View, frozen=True):
    """An idea for a debt has a number, by which it can be taken."""

    number: int | None
    kind: Literal["aid", DebtKind]
    text: str


def _numbered(found: list[tuple[DebtKind, str]]) -> list[Idea]:
    return [Idea(number, kind, text) for number, (kind, text) in enumerate(found, 1)]


class PrayedView(View, frozen=True):
    """`offers` are the answers to its pledge, if that was heard."""

    prayer: PrayerView
    debt: DebtView | None
    ideas: list[Idea]
    offers: list[Offer]

    @property
    def first_ideas(self) -> list[Idea]:
        """The two to show unasked, of different kinds where there are several."""
        if not self.ideas:
            return []
        first, *rest = self.ideas
        unlike = [idea for idea in rest if idea.kind != first.kind]
        return [first, *(unlike or rest)[:1]]


def prayed(state: State, answer: Answer, seat: Seat) -> PrayedView:
    made, owed = answer.prayer, answer.debt
    aid = [Idea(None, "aid", text) for text in ideas.for_aid(state, made)]
    price = ideas.for_debt(state, owed) if owed else ideas.for_one_off(state, made)
    return PrayedView(
        prayer(state, made),
        debt(state, state.debts[owed.id], seat) if owed else None,
        aid + _numbered(price),
        debt_offers.for_pledge(state, made),
    )


class OwedView(View, frozen=True):
    debt: DebtView
    ideas: list[Idea]
    offers: list[Offer]


def in_full(state: State, id: int) -> OwedView:
    """A debt as the GM writes it."""
    owed = debts.find(state, id)
    shown = debt(state, owed, GM)
    offers = debt_offers.for_debt(owed, due=shown.fallen_due)
    return OwedView(shown, _numbered(ideas.for_debt(state, owed)), offers)
