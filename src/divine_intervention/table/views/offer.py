"""What a button is made from."""

from collections.abc import Sequence
from typing import Literal

from ...rules.records import Price
from ...rules.refusals import Choice, Code
from .base import View

OfferKind = Literal[
    "reroll",
    "paper",
    "paper_harm",
    "stabilize",
    "paper_stabilize",
    "bleed",
    "succumb",
    "aid",
    "judge",
    "damage",
    "slay",
    "heal",
    "revive",
    "allies",
    "grant",
    "artifact",
    "piety",
    "pray",
    "retire",
    "amend",
    "area",
    "withdraw",
    "owe",
    "settle",
    "more_time",
    "standing",
    "god",
    "pantheon",
    "dismiss",
    "end",
    "award",
]
Arguments = dict[str, str | int | bool]


class PriceView(View, frozen=True):
    """`price` is what is paid besides the point, and `brief` fits a small button."""

    points: int
    price: Price | None
    text: str
    brief: str


class Offer(View, frozen=True):
    """A command that the seat could run now, with its arguments filled in.

    `label` stands alone, and `brief` serves beside the roll or character that it is about.
    `who` acts or pays, `roll` is the roll concerned, and `subject` whom it would harm or help.
    `needs` names the arguments that the user must still give. With `choices`, they must pick one,
    whose arguments are added, and none may be picked for them.
    `stakes` says what a spend could change.
    """

    kind: OfferKind
    command: str
    label: str
    brief: str
    arguments: Arguments
    who: str | None = None
    roll: int | None = None
    subject: str | None = None
    needs: Sequence[str] = ()
    choices: Sequence[Choice] = ()
    price: PriceView | None = None
    stakes: str = ""


class Withheld(View, frozen=True):
    """Why `who` has no such offer. With no `roll` or `subject`, it holds for them all."""

    kind: OfferKind
    who: str
    roll: int | None
    subject: str | None
    code: Code
    reason: str
    remedy: Offer | None = None

    @property
    def holds_for_all(self) -> bool:
        return self.roll is None and self.subject is None
