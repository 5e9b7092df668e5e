"""Pleas, prayers and debts."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from ...rules import dates, debts
from ...rules.records import Cause, Debt, DebtKind, DebtStatus, Outcome, Plea, Prayer
from ...rules.state import State
from ...rules.structs import replace
from ..seats import Seat
from ..text import phrases
from ..text.audience import Audience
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
    revealed: bool
    owed: str
    sentence: str
    secret: bool
    kind: DebtKind | None = None
    text: str | None = None
    due: str | None = None
    spared: bool | None = None
    due_in: int | None = None
    deadline: str = ""

    @property
    def nearness(self) -> tuple[bool, int, int]:
        """Its place in a list: by deadline, and then the newest."""
        return self.due_in is None, self.due_in or 0, -self.id

    @property
    def fallen_due(self) -> bool:
        return self.due_in is not None and self.due_in <= 0


@lru_cache(1024)
def _ends_in_a_span(due: str) -> bool:
    from ...rules.calendars.phrases import span, words

    said = words(due)
    return any(span(said[start:]) for start in range(len(said)))


def debt(state: State, each: Debt, seat: Seat) -> DebtView:
    told = seat.gm or each.revealed
    each = debts.as_now(state, each)
    # “In a week” is true only on the day that it is written, so its date stands for it.
    worded = replace(each, due=each.due_on) if each.due_on and _ends_in_a_span(each.due) else each
    known = DebtView(
        id=each.id,
        who=each.who.name,
        god=each.god,
        cause=each.cause,
        kinds=list(debts.KINDS[each.cause]),
        status=each.status,
        prayer=each.prayer,
        since=each.since,
        revealed=each.revealed,
        owed=phrases.owed(worded, told),
        sentence=phrases.owes(worded, told),
        secret=each.secret and not each.revealed,
    )
    if not told:
        return known
    left = dates.days_left(state, each)
    return replace(
        known,
        kind=each.kind,
        text=each.text,
        due=each.due,
        spared=each.spared,
        due_in=left,
        deadline=phrases.days_left(left),
    )


def known_debts(state: State, seat: Seat, among: Iterable[Debt] | None = None) -> list[DebtView]:
    """Those that the seat knows of, oldest first."""
    audience, found = Audience(state, seat), state.debts.values() if among is None else among
    return [debt(state, each, seat) for each in found if audience.sees_debt(each)]


def nearest_first(found: Iterable[DebtView]) -> list[DebtView]:
    """The open ones, as a screen lists them."""
    owing = (each for each in found if each.status == "open")
    return sorted(owing, key=lambda each: each.nearness)


class DebtsView(View, frozen=True):
    debts: list[DebtView]


class Idea(View, frozen=True):
    """An idea for a debt has a number, by which it can be taken."""

    number: int | None
    kind: Literal["aid", DebtKind]
    text: str


class PrayedView(View, frozen=True):
    prayer: PrayerView
    debt: DebtView | None
    ideas: list[Idea]
    # What the GM could do next, such as make the pledge a debt.
    offers: list[Offer]


class OwedView(View, frozen=True):
    debt: DebtView
    ideas: list[Idea]
    offers: list[Offer]
