"""Spend a point."""

from ....rules import pasted
from ....rules.points.paper_rolls import NOBODY
from ....rules.refusals import Refusal
from ....table.commands.points import Reroll
from ....table.views.offer import Offer
from .request import DialogRequest, Facts


def spend(request: DialogRequest) -> Facts:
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
        "offers": offers,
        "asked_for": asked_for,
        "others": [other for other in offers if offer and _name(other) != _name(offer)],
        "barred": [situation for situation in situations if situation.withheld],
        "stamps": query.getlist("stamp"),
        "found": [],
        "kinds": [],
        "seen": None,
        "refusal": None,
    }
    if offer and who and "paper" in offer.arguments:
        facts |= _paper_roll(request, offer)
    return facts


def _name(offer: Offer) -> dict[str, str]:
    """What a link to it says."""
    return {"offer": offer.kind, "roll": str(offer.roll), "subject": offer.subject or ""}


def _is_asked_for(offer: Offer, request: DialogRequest) -> bool:
    return all(request.query.get(key, value) == value for key, value in _name(offer).items())


def _paper_roll(request: DialogRequest, offer: Offer) -> Facts:
    """What is made of the old roll so far, and the `kinds` that it may be, if that matters."""
    query = request.query
    # A stamp that has gone stale is shown as such, beside what the spend would now do.
    preview = {**offer.arguments, "dry_run": True, "stamp": None, "dice": None}
    given = request.filled(Reroll, preview)
    try:
        found = pasted.find(query.get("was", ""))
    except Refusal as refusal:
        return {"refusal": refusal}
    kinds: list[str] = []
    if not any(roll.kind for roll in found):
        if given.get("harmed", NOBODY) != NOBODY:
            kinds = ["attack", "save"]
        elif "vs" in given:
            kinds = ["attack", "save", "check"]
    facts = {"found": found, "kinds": kinds}
    unsaid = [
        offer.choices and "harmed" not in given,
        found[1:] and "pick" not in given,
        kinds and "kind" not in given,
    ]
    if any(unsaid) or not (query.get("was") or kinds):
        return facts
    try:
        return facts | {"seen": request.read(Reroll, given).data}
    except Refusal as refusal:
        return facts | {"refusal": refusal}
