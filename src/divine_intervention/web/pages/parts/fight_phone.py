"""What a player's phone offers in a fight, and in which order."""

from typing import Literal

from msgspec import Struct

from ....table.views.offer import Offer, Withheld
from ....table.views.rolls import RollView
from ....table.views.status import StatusView
from ...urls import fingerprint, query
from ..part import Facts
from .fight_panels import MOST_ROLLS

Style = Literal["", "spend", "primary", "lesser"]
_MOST_IN_FULL = 3


class Button(Struct, frozen=True):
    """`dialog` is the one that it opens, with its query."""

    key: str
    style: Style
    label: str
    dialog: str
    cost: str
    warning: str


class RollPanel(Struct, frozen=True):
    roll: RollView
    stakes: str
    buttons: list[Button]
    withheld: list[Withheld]


class DyingPanel(Struct, frozen=True):
    name: str
    own: bool
    buttons: list[Button]
    withheld: list[Withheld]


class Actions(Struct, frozen=True):
    """From the top down. What could save a life is first, so that the button under a killing blow
    is that blow's. Each of the `more_rolls` gets one line, which leads to a spend if `spendable`.
    """

    fatal_rolls: list[RollPanel]
    dying: list[DyingPanel]
    fatal_paper: list[Button]
    rolls: list[RollPanel]
    more_rolls: list[RollView]
    spendable: bool
    withheld: list[Withheld]
    paper: list[Button]


def facts(status: StatusView) -> Facts:
    return {"offered": _actions(status)}


def _actions(status: StatusView) -> Actions:
    fatal = [each.roll for each in status.prompts if each.roll][:MOST_ROLLS]
    others = [each for each in status.open_rolls if each.id not in fatal]
    others.sort(key=lambda each: each.who != status.seat.who)
    in_full = len(others) if len(others) <= _MOST_IN_FULL else 1
    harms = [each for each in status.offers if each.kind == "paper_harm"][:MOST_ROLLS]
    # While a secret roll is open, that is the likelier cause, and comes first.
    veiled = any(each.secret for each in status.open_rolls)
    fallen = [each.name for each in status.characters if each.condition and not veiled]
    return Actions(
        fatal_rolls=[_roll(status, each) for each in status.open_rolls if each.id in fatal],
        dying=_dying(status),
        fatal_paper=[_paper(each, "spend") for each in harms if each.subject in fallen],
        rolls=[_roll(status, each) for each in others[:in_full]],
        more_rolls=others[in_full:],
        spendable=any(each.kind == "reroll" for each in status.offers),
        withheld=[each for each in status.withheld if each.holds_for_all],
        paper=[
            *(_paper(each) for each in harms if each.subject not in fallen),
            *(_paper(each) for each in status.offers if each.kind == "paper"),
            *(
                _button(each, _unless_warned(each, ""), "I am dying: stabilise me")
                for each in status.forms
                if each.kind == "paper_stabilize"
            ),
        ],
    )


def _roll(status: StatusView, roll: RollView) -> RollPanel:
    spends = [each for each in status.offers if each.kind == "reroll" and each.roll == roll.id]
    if len(spends) > 2:
        buttons = [_button(spends[0], "spend", "Reroll one of its d20s", f"spend?roll={roll.id}")]
    else:
        buttons = [_button(each, _unless_warned(each, "spend")) for each in spends]
    withheld = [each for each in status.withheld if each.roll == roll.id]
    return RollPanel(roll, spends[0].stakes if spends else "", buttons, withheld)


def _dying(status: StatusView) -> list[DyingPanel]:
    kinds = ("stabilize", "bleed") if status.uses.hp else ("stabilize",)
    rescues = [each for each in status.offers if each.kind in kinds]
    # The dead need no telling that they cannot help.
    withheld = [each for each in status.withheld if each.code != "dead"]
    names = [*(each.subject for each in rescues), *(each.subject for each in withheld)]
    return [
        DyingPanel(
            name,
            own=name == status.seat.who,
            buttons=[
                _button(each, "spend" if each.price else "primary")
                for each in rescues
                if each.subject == name
            ],
            withheld=[each for each in withheld if each.subject == name],
        )
        for name in dict.fromkeys(names)
        if name
    ]


def _paper(offer: Offer, style: Style = "") -> Button:
    dialog = f"spend{query({'harmed': offer.subject})}"
    return _button(offer, _unless_warned(offer, style), dialog=dialog)


def _unless_warned(offer: Offer, style: Style) -> Style:
    """A spend with a warning is seldom the one that is wanted, so it is drawn small."""
    return "lesser" if offer.warning else style


def _button(offer: Offer, style: Style, label: str = "", dialog: str = "") -> Button:
    key = fingerprint(offer)
    dialog = dialog or f"offer?key={key}"
    return Button(key, style, label or offer.label, dialog, offer.cost, offer.warning)
