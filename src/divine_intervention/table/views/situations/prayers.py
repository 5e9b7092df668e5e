"""What waits between the table and its gods: pleas, pledges and debts."""

from collections.abc import Iterator
from typing import Literal

from ....rules import dates, debts, questions
from ....rules.prayers import pantheon
from ....rules.records import Debt
from ....rules.state import State
from ...seats import GM
from ...text.audience import Audience
from .. import debt_offers, prayers
from ..offer import Arguments, Offer
from .situation import Situation

_MOST_DEBTS = 10


def pleas(audience: Audience) -> Iterator[Situation]:
    for plea in audience.state.pleas.values():
        pleader = audience.state.of(plea.who)
        if not audience.seat.acts_for(pleader):
            continue
        name = pleader.name
        given: Arguments = {"request": plea.id}
        if audience.gm:
            offers = [
                Offer("pray", "pray", f"Judge {name}’s plea", "Judge", given, needs=["worth"]),
                Offer("dismiss", "dismiss", f"Dismiss {name}’s plea", "Dismiss", given),
            ]
        else:
            label = f"Withdraw the plea to {plea.god}"
            offers = [Offer("withdraw", "withdraw", label, "Withdraw", given, name)]
        title = "A plea" if audience.gm else "Your plea waits for the GM"
        text = f"{name} to {plea.god}: “{plea.text}”"
        yield Situation("plea", title, text, offers, subject=name, number=plea.id)


def for_gm(state: State) -> Iterator[Situation]:
    yield from _pledges(state)
    yield from _debts(state)
    if state.options.prayers:
        if state.gods == ():
            yield _no_gods()
        yield from map(_unmade_god, pantheon.unmade(state))


def _pledges(state: State) -> Iterator[Situation]:
    for prayer in debts.waiting_pledges(state):
        offers = debt_offers.for_pledge(state, prayer)
        name = offers[0].subject
        text = f"{prayer.god} heard {name} promise, in prayer {prayer.id}: “{prayer.pledge}”"
        yield Situation("pledge", "A pledge", text, offers, subject=name, number=prayer.id)


def _debts(state: State) -> Iterator[Situation]:
    """None is brought up twice."""
    owing = [debt for debt in reversed(state.debts.values()) if debt.status == "open"]
    owing.sort(key=lambda debt: (debt.due_day is None, debt.due_day or 0))
    fallen = [body for body in state.roster if body.dead and not body.long_dead]
    dead = [body for body in fallen if not questions.is_undecided(state, body)]
    for body in dead:
        for debt in [debt for debt in owing if debt.who.id == body.id][:_MOST_DEBTS]:
            yield _about_debt(state, debt, "death")
    mourned = {body.id for body in dead}
    due = [debt for debt in owing if _has_fallen_due(state, debt) and debt.who.id not in mourned]
    for debt in due[:_MOST_DEBTS]:
        yield _about_debt(state, debt, "due")


def _has_fallen_due(state: State, debt: Debt) -> bool:
    left = dates.days_left(state, debt)
    return left is not None and left <= 0


def _about_debt(state: State, debt: Debt, kind: Literal["due", "death"]) -> Situation:
    shown = prayers.debt(state, debt, GM)
    title = f"{shown.who} died owing" if kind == "death" else shown.deadline.capitalize()
    offers = debt_offers.for_debt(debts.as_now(state, debt), due=shown.fallen_due)
    return Situation(kind, title, shown.sentence, offers, subject=shown.who, number=debt.id)


def _no_gods() -> Situation:
    load = Offer("pantheon", "pantheon", "Load the setting’s gods", "Load gods", {}, needs=["file"])
    text = "Your setting’s own table of gods will do, with only their names and domains."
    return Situation("god", "No gods yet", text, [load])


def _unmade_god(name: str) -> Situation:
    label = f"Make {name} a god to pray to"
    make = Offer("god", "god", label, f"Make {name}", {"name": name}, needs=["like"])
    text = f"Nobody can pray to {name} until you give that god some numbers."
    return Situation("god", "A god to make", text, [make], subject=name)
