"""The same list in the shapes that the manual promises to programs."""

from collections.abc import Iterable, Iterator
from typing import Literal

from ..base import View
from ..offer import Offer, Withheld
from .situation import Situation

# Never one press, even with nothing to ask.
_CONFIRMED = ("slay", "paper_stabilize", "end")


class Prompt(View, frozen=True):
    """What the table should stop and look at."""

    kind: Literal["last_chance", "killed", "verdict", "amount"]
    who: str | None
    roll: int | None
    title: str
    text: str


class Reminder(View, frozen=True):
    """A debt that has fallen due or whose debtor has just died, or a pledge that was heard."""

    kind: Literal["due", "death", "pledge"]
    who: str
    debt: int | None
    title: str
    text: str
    offers: list[Offer]


def prompts(situations: Iterable[Situation]) -> Iterator[Prompt]:
    for situation in situations:
        if situation.question and not situation.offers:
            continue  # A player who only waits is not prompted.
        match situation:
            case Situation("last_chance" | "killed" | "verdict" | "amount" as kind, title, text):
                yield Prompt(kind, situation.subject, situation.roll, title, text)


def reminders(situations: Iterable[Situation]) -> Iterator[Reminder]:
    for situation in situations:
        match situation:
            case Situation("due" | "death" | "pledge" as kind, title, text, offers):
                debt = None if kind == "pledge" else situation.number
                yield Reminder(kind, situation.subject or "", debt, title, text, list(offers))


def offers(situations: Iterable[Situation]) -> tuple[list[Offer], list[Offer]]:
    """Those that can be sent as they are, and the forms. A reminder keeps its own."""
    ready, forms = [], []
    for situation in situations:
        if situation.kind in ("due", "death", "pledge"):
            continue
        for offer in situation.offers:
            if offer.needs or offer.kind in _CONFIRMED:
                forms.append(offer)
            else:
                ready.append(offer)
    return ready, forms


def withheld(situations: Iterable[Situation]) -> list[Withheld]:
    """Each once, though having no point bears on many situations."""
    found = (why for situation in situations for why in situation.withheld)
    return list({(why.kind, why.who, why.roll, why.subject): why for why in found}.values())
