"""Spend a point."""

from ....rules import pasted
from ....rules.refusals import Refusal
from ....table.commands.points import Reroll, RerolledView
from ....table.commands.status import Status
from ....table.views.offer import Offer
from ..part import Dialog, DialogRequest, Facts, Part


def _spend(request: DialogRequest) -> Facts:
    """The payer's spends, and the `offer` that the dialog is open on. Its preview has the same."""
    status, query = request.status, request.query
    who = status.seat.who or query.get("who")
    situations = status.spends_of(who) if who else status.situations
    offers = [offer for situation in situations for offer in situation.spends]
    asked_for = [offer for offer in offers if _is_asked_for(offer, request)]
    offer = next(iter(asked_for), None)
    facts: dict[str, object] = {
        "who": who,
        "offer": offer,
        "offers": offers if who else asked_for,
        "withheld": [barred for situation in situations for barred in situation.withheld],
        "stamps": query.getlist("stamp"),
        "found": [],
        "seen": None,
        "refusal": None,
    }
    if who and offer and "paper" in offer.arguments:
        facts |= _paper_roll(request, who)
    return facts


def _is_asked_for(offer: Offer, request: DialogRequest) -> bool:
    named = {"offer": offer.kind, "roll": str(offer.roll), "subject": offer.subject}
    return all(request.query.get(name, value) == value for name, value in named.items())


def _paper_roll(request: DialogRequest, who: str) -> Facts:
    """What is made of the old roll, and of whom it harmed, as far as the form has said."""
    query = request.query
    found: list[pasted.Pasted] = []
    # A stamp that has gone stale is shown as such, beside what the spend would now do.
    preview = {"who": who, "paper": True, "dry_run": True, "stamp": None, "dice": None}
    try:
        found = pasted.find(query.get("was", ""))
        if len(found) > 1 and not query.get("pick"):
            return {"found": found}
        seen = request.read(Reroll, request.filled(Reroll, preview)).data
    except Refusal as refusal:
        return {"found": found, "refusal": refusal}
    return {"found": found, "seen": seen}


PART = Part(
    "fight",
    dialogs={
        "spend": Dialog(Reroll, _spend),
        "spend-preview": Dialog(Reroll, _spend),
        "questions": Dialog(Status),
    },
    replies={RerolledView: "rerolled"},
)
