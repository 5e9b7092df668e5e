"""What is owed to the gods, for a prayer, a point or a vow."""

from msgspec import Struct

from . import dates
from .decision import Decision
from .events import DebtOpened, DebtSettled, DebtWritten, PledgeSetAside
from .names import listed, same
from .records import Cause, Debt, DebtKind, Outcome, Prayer, Settlement, Who
from .refusals import Next, Refusal
from .state import Character, State
from .structs import replace

CAUSES: dict[Outcome, Cause] = {"conditional": "condition", "retribution": "retribution"}
KINDS: dict[Cause, tuple[DebtKind, ...]] = {
    "condition": ("minor", "major"),
    "retribution": ("curse", "quest", "penance"),
    "price": ("minor", "major"),
    "vow": ("minor", "major", "curse", "quest", "penance"),
}


class Terms(Struct, frozen=True):
    """What the GM writes in a debt. None leaves that part as it is."""

    kind: DebtKind | None = None
    text: str | None = None
    due: str | None = None
    spare: bool = False
    revealed: bool | None = None


def in_use(state: State) -> bool:
    priced = state.options.points and state.options.cost == "debt"
    unprayed = (debt.prayer is None for debt in state.debts.values())
    return state.options.prayers or priced or any(unprayed)


def require_in_use(state: State) -> None:
    if not in_use(state):
        state.require("prayers")


def incur(
    decision: Decision,
    who: Who,
    god: str,
    cause: Cause,
    prayer: int | None = None,
    *,
    terms: Terms | None = None,
    secret: bool = False,
) -> Debt:
    """The players do not hear of a hidden NPC's, or of a `secret` one until it is revealed."""
    state = decision.state
    debt = Debt(
        state.ids.debt + 1, who, god, cause, prayer, decision.today, secret=secret or who.hidden
    )
    debt = _with_terms(state, debt, terms) if terms else debt
    decision.record(DebtOpened(debt))
    return debt


def vow(
    decision: Decision, debtor: Character, god: str | None, prayer: Prayer | None, terms: Terms
) -> Debt:
    """One that comes of a prayer is its pledge, unless told, and is as secret as it was."""
    if prayer:
        terms = replace(terms, text=terms.text or prayer.pledge)
        god = god or prayer.god
        return incur(decision, debtor.who, god, "vow", prayer.id, terms=terms, secret=prayer.secret)
    god = god or debtor.god
    if god is None:
        raise Refusal(
            "invalid", f"{debtor.name} worships no god. Name the one who is owed.", Next("to")
        )
    return incur(decision, debtor.who, god, "vow", terms=terms)


def find(state: State, id: int) -> Debt:
    if id not in state.debts:
        raise Refusal("unknown_debt", f"There is no debt {id}.", Next("debts"))
    return as_now(state, state.debts[id])


def as_now(state: State, debt: Debt) -> Debt:
    """The debtor may have been renamed, and the calendar changed."""
    calendar, day = state.calendar, debt.due_day
    due_on = calendar.date(day).text if calendar and day is not None else ""
    return replace(debt, who=state.of(debt.who).who, due_on=due_on)


def write(decision: Decision, debt: Debt, terms: Terms) -> Debt:
    written = _with_terms(decision.state, debt, terms)
    if written != debt:
        decision.record(DebtWritten(written))
    return written


def _with_terms(state: State, debt: Debt, terms: Terms) -> Debt:
    if terms.kind and terms.kind not in KINDS[debt.cause]:
        kinds = listed(KINDS[debt.cause], "or")
        raise Refusal("invalid", f"Debt {debt.id} is a {debt.cause}, so its kind is {kinds}.")
    if terms.spare and debt.cause != "retribution":
        raise Refusal(
            "invalid", f"Debt {debt.id} is a {debt.cause}. A god spares only to punish later."
        )
    return replace(
        debt if terms.due is None else dates.with_deadline(state, debt, terms.due),
        kind=terms.kind or debt.kind,
        text=debt.text if terms.text is None else terms.text,
        spared=debt.spared or terms.spare,
        revealed=debt.revealed if terms.revealed is None else terms.revealed,
    )


def settle(decision: Decision, debt: Debt, how: Settlement) -> None:
    """Close a debt. Refusing one opens a retribution for the GM to fill in."""
    if debt.status != "open":
        raise Refusal(
            "already_settled",
            f"Debt {debt.id} was already {debt.status}.",
            Next("undo"),
        )
    decision.record(DebtSettled(replace(debt, status=how)))
    if how == "refused":
        incur(
            decision,
            debt.who,
            debt.god,
            "retribution",
            debt.prayer,
            secret=debt.secret and not debt.revealed,
        )


def cancel_for_counter(decision: Decision, prayer: int) -> None:
    """Its condition and vows fall with the aid. Retribution for refusing one stays."""
    for debt in list(decision.state.debts.values()):
        if debt.prayer == prayer and debt.status == "open" and debt.cause != "retribution":
            decision.record(DebtSettled(replace(find(decision.state, debt.id), status="countered")))


def open_to(state: State, who: int, god: str | None = None) -> list[Debt]:
    theirs = (debt for debt in state.debts.values() if debt.who.id == who and debt.status == "open")
    return [as_now(state, debt) for debt in theirs if god is None or same(debt.god, god)]


def waiting_pledges(state: State) -> list[Prayer]:
    """Prayers whose pledge was heard, oldest first. It binds only when the GM says so."""
    at_table = {character.id for character in state.roster}
    return [
        prayer
        for prayer in state.pledges.values()
        if prayer.who and prayer.who.id in at_table
        if prayer.pledge_waits or state.prayer_was_last
    ]


def pledge_waits(state: State, prayer: int | None) -> bool:
    return any(waiting.id == prayer for waiting in waiting_pledges(state))


def require_pledge_waits(state: State, prayer: int | None) -> None:
    if not pledge_waits(state, prayer):
        raise Refusal(
            "stale_roll",
            f"No pledge of prayer {prayer} is waiting. It may already have been answered.",
            Next("status"),
        )


def set_pledge_aside(decision: Decision, id: int) -> Prayer:
    require_pledge_waits(decision.state, id)
    prayer = decision.state.pledges[id]
    decision.record(PledgeSetAside(prayer))
    return prayer
