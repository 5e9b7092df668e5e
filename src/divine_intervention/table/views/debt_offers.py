"""What the GM could do about a debt or a pledge."""

from typing import get_args

from ...rules import debts
from ...rules.records import Debt, Prayer, Settlement
from ...rules.state import State
from .offer import Arguments, Offer, OfferKind


def for_debt(debt: Debt, due: bool = False) -> list[Offer]:
    """How an open debt can be settled and, once it is `due`, put off."""
    if debt.status != "open":
        return []
    name = debt.who.name

    def offer(kind: OfferKind, label: str, brief: str, **given: str) -> Offer:
        needs = [] if given else ["due"]
        return Offer(
            kind, "debt", label, brief, {"id": debt.id, **given}, subject=name, needs=needs
        )

    if debt.kind == "curse":
        offers = [offer("settle", f"Lift {name}’s curse", "Lift it", settle="fulfilled")]
        week, longer = f"Leave {name} cursed another week", f"Leave {name} cursed for longer"
    else:
        offers = [
            offer("settle", f"{name}’s debt is {how}", how.title(), settle=how)
            for how in get_args(Settlement)
        ]
        week, longer = f"Give {name} another week", f"Give {name} more time"
    if due:
        offers.append(offer("more_time", week, "Another week", due="in a week"))
        offers.append(offer("more_time", longer, "Longer" if debt.kind == "curse" else "More time"))
    return offers


def for_pledge(state: State, prayer: Prayer) -> list[Offer]:
    """Make it a debt, or set it aside. There is neither once it has been answered."""
    if not (prayer.id and prayer.who and debts.pledge_waits(state, prayer.id)):
        return []
    name = state.of(prayer.who).name
    hold: Arguments = {"who": name, "prayer": prayer.id, "pledge": True}
    if not prayer.secret:
        # The player made it, so it is no secret from them.
        hold["reveal"] = True
    free: Arguments = {"prayer": prayer.id}
    return [
        Offer("owe", "owe", f"Hold {name} to the pledge", "Make it a debt", hold, subject=name),
        Offer("dismiss", "dismiss", f"Set {name}’s pledge aside", "Set aside", free, subject=name),
    ]
