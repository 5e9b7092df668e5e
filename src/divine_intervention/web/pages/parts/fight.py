"""Rolls, prompts, harm and the spending of points."""

from ....rules import pasted
from ....rules.refusals import Refusal
from ....table.commands.harm import Amend, Area, AreaView, Damage, Slay
from ....table.commands.points import Reroll
from ....table.commands.rolls import MakeRoll, RolledView
from ....table.registry import find
from ....table.views.gm_offers import for_character
from ....table.views.odds import DyingOdds, RerollOdds
from ....table.views.offer import Offer
from ....table.views.rolls import RollView
from ...urls import fingerprint
from ..part import Dialog, DialogRequest, Facts, Part, pick
from . import fight_panels, fight_phone


def _offer(request: DialogRequest) -> Facts:
    """Any offer, by its key. Those on a character's own dialog also say whom they are `about`."""
    status, key = request.status, request.query.get("key")
    offers = [*status.offers, *status.forms]
    if request.seat.gm and (about := request.query.get("about")):
        offers += for_character(request.state, request.state.character(about))
    offer = pick(offers, lambda each: fingerprint(each) == key)
    # A spend or a check asks for the least that it can. Any other form shows all its options.
    brief = offer.price is not None or offer in status.offers
    return {"offer": offer, "command": find(offer.command), "brief": brief}


def _named_roll(request: DialogRequest) -> RollView | None:
    id = request.query.get("roll")
    return pick(request.status.open_rolls, lambda each: str(each.id) == id) if id else None


def _rerolls(request: DialogRequest, roll: RollView | None) -> list[Offer]:
    """The offers to reroll that roll or, with none, one that was rolled on paper."""
    id = roll.id if roll else None
    return [each for each in request.status.offers if each.command == "reroll" and each.roll == id]


def _spend(request: DialogRequest) -> Facts:
    """A reroll with something to choose or to tell. Its preview is drawn from the same facts."""
    query, roll = request.query, _named_roll(request)
    offers, who = _rerolls(request, roll), request.status.seat.who or query.get("who")
    wanted: dict[str, object] = {"who": who, "paper": not roll, "dry_run": True}
    found: list[pasted.Pasted] = []
    seen = refusal = None
    try:
        found = pasted.find(query.get("was", ""))
        if who and (len(found) < 2 or query.get("pick")):
            # A stamp that has gone stale is shown as such, beside what the spend would now do.
            asked = request.filled(Reroll, wanted | {"stamp": None, "dice": None})
            seen = request.read(Reroll, asked).data
    except Refusal as error:
        refusal = error
    return {
        "roll": roll,
        "who": who,
        "offers": offers,
        "warning": next((each.warning for each in offers if each.who == who), ""),
        "stamp": next((str(each.arguments["stamp"]) for each in offers), None),
        "stamps": query.getlist("stamp"),
        "found": found,
        "seen": seen,
        "refusal": refusal,
    }


def _harm(request: DialogRequest) -> Facts:
    return {"roll": _named_roll(request)}


PART = Part(
    "fight",
    gm_facts=fight_panels.facts,
    player_facts=fight_phone.facts,
    dialogs={
        "offer": Dialog(Reroll, _offer),
        "spend": Dialog(Reroll, _spend),
        "spend-preview": Dialog(Reroll, _spend),
        "dice": Dialog(MakeRoll),
        "on-paper": Dialog(Damage),
        "rescuers": Dialog(Damage),
        "damage": Dialog(Damage, _harm, (Damage,)),
        "slay": Dialog(Slay, _harm, (Slay,)),
        "amend": Dialog(Amend, replaces=(Amend,)),
        "area": Dialog(Area),
    },
    replies={RolledView: "rolled", AreaView: "area", RerollOdds: "odds", DyingOdds: "odds"},
    titles={
        "aid": "First aid",
        "amend": "Change the last harm",
        "area": "Area damage",
        "bleed": "Dying check",
        "judge": "Judge a roll",
        "odds dying": "Odds of surviving",
        "odds reroll": "Odds of a reroll",
        "stabilize": "Stabilise",
    },
    labels={
        "at": "Dying at hp",
        "dice": "Real dice",
        "expression": "Dice or number",
        "harmed": "Whom it harmed",
        "vs": "AC or DC",
        "was": "What it was",
        "reroll.why": "What it was for",
    },
)
