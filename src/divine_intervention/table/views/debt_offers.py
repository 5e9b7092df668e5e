"""What the GM could do about a debt or a pledge."""

from typing import get_args

from ...rules import debts
from ...rules.records import Debt, Prayer, Settlement
from ...rules.state import State
from .offer import Arguments, Offer


def for_debt(debt: Debt, due: bool = False) -> list[Offer]:
    """How an open debt can be settled and, once it is `due`, put off."""
    if debt.status != "open":
        return []
    name = debt.who.name
    offers = []
    for how in get_args(Settlement):
        settle: Arguments = {"id": debt.id, "settle": how}
        label = f"{name}’s debt is {how}"
        offers.append(Offer("settle", "debt", label, how.title(), settle, subject=name))
    if due:
        week: Arguments = {"id": debt.id, "due": "in a week"}
        label = f"Give {name} another week"
        offers.append(Offer("more_time", "debt", label, "Another week", week, subject=name))
        label = f"Give {name} more time"
        offers.append(
            Offer(
                "more_time",
                "debt",
                label,
                "More time",
                {"id": debt.id},
                subject=name,
                needs=["due"],
            )
        )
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
