"""One item of the list of what a seat can do now."""

from collections.abc import Sequence
from typing import Literal

from ....rules.structs import replace
from ..base import View
from ..offer import Offer, Withheld

# The most urgent first.
Kind = Literal[
    "last_chance",
    "verdict",  # This and an amount may undo a death, so they come before another point is spent.
    "amount",
    "killed",
    "dying",
    "felled",  # By harm that no entered roll caused.
    "plea",
    "pledge",
    "death",  # Of someone in debt.
    "due",
    "unpaid",
    "god",
    "encounter",
    "saves",
    "roll",
    "paper",
    "harmed",
]


class Situation(View, frozen=True):
    """Something at the table, and what the seat can do about it.

    One that `waits` stays in sight until it is answered. The others are there to be asked for.
    `offers` are in the order to draw them, and `withheld` says why a spend is missing. `stakes` is
    what a point could change. `subject` is whom it is about, and `number` is that of its plea,
    prayer, debt or encounter. A `question` must be answered before the encounter can end.
    """

    kind: Kind
    title: str
    text: str
    offers: Sequence[Offer] = ()
    withheld: Sequence[Withheld] = ()
    waits: bool = True
    subject: str | None = None
    roll: int | None = None
    number: int | None = None
    question: bool = False

    @property
    def key(self) -> str:
        """It stays the same for as long as the situation lasts."""
        return f"{self.kind}-{self.roll}-{self.number}-{self.subject}"

    @property
    def spends(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.price]

    @property
    def answers(self) -> list[Offer]:
        """The offers that cost no point."""
        return [offer for offer in self.offers if not offer.price]

    @property
    def stakes(self) -> str:
        return next((offer.stakes for offer in self.spends), "")

    def for_payer(self, name: str) -> "Situation":
        """With only what this character's point could buy, or why it could not."""
        return replace(
            self,
            offers=[offer for offer in self.spends if offer.who == name],
            withheld=[barred for barred in self.withheld if barred.who == name],
        )
