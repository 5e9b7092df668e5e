"""The buttons that draw a situation's offers."""

from collections.abc import Iterable, Iterator

from ..rules.debts import KINDS
from ..rules.refusals import Choice
from ..rules.structs import replace
from ..table.text.line import Line
from ..table.views.offer import Arguments, Offer, OfferKind, Withheld
from ..table.views.prayers import DebtView, Idea
from ..table.views.situations import Situation
from ..table.views.status import StatusView
from .messages import MOST, Form, Style
from .presses import Press

# The buttons that run no command of the catalog's.
TERMS, WEIGH, SHARE = "terms", "weigh", "share"
_MOST_REASONS = 5
_STYLES: dict[OfferKind, Style] = {
    "reroll": "primary",
    "stabilize": "success",
    "paper_stabilize": "success",
    "paper_harm": "primary",
    "pray": "primary",
    "owe": "primary",
    "god": "primary",
    "succumb": "danger",
}
# What a form takes besides what its offer needs.
_OPTIONAL: dict[OfferKind, list[str]] = {
    "god": ["concerns", "target", "conditions", "retribution"],
    "end": ["name"],
}


def offered(offer: Offer, label: str = "") -> Press:
    """An offer as it stands. One that takes more opens a form."""
    label, style = label or offer.label, _STYLES.get(offer.kind, "secondary")
    if offer.kind == "pray":
        return Press(label, WEIGH, offer.arguments, style)
    if offer.needs or offer.kind in _OPTIONAL:
        form = Form(offer.label, offer.command, offer.needs, _OPTIONAL.get(offer.kind, ()))
        return Press(priced(f"{label}…", offer), offer.command, offer.arguments, style, form)
    return Press(priced(label, offer), offer.command, offer.arguments, style)


def chosen(offer: Offer, choice: Choice) -> Offer:
    needs = [name for name in offer.needs if name not in choice.arguments]
    return replace(offer, arguments=offer.arguments | choice.arguments, needs=needs, choices=())


def priced(label: str, offer: Offer) -> str:
    return f"{label} · {offer.price.brief}" if offer.price else label


def unpaid(spend: Offer) -> Arguments:
    return {name: value for name, value in spend.arguments.items() if name != "who"}


def to_terms(spends: Iterable[Offer]) -> list[Press]:
    """One button for a spend, whoever would pay. It spends nothing, and leads to the terms."""
    found: dict[str, Press] = {}
    for spend in spends:
        style = _STYLES.get(spend.kind, "secondary")
        press = Press(priced(spend.label, spend), TERMS, unpaid(spend), style)
        # Those who already forfeit the XP pay less. Show the full price.
        if press.key not in found or (spend.price and spend.price.price):
            found[press.key] = press
    return list(found.values())


def of(situation: Situation) -> list[Press]:
    """Its spends, and its answers if it waits for one."""
    found = to_terms(situation.spends)
    if situation.waits:
        answers = (offer for offer in situation.answers if not _is_harm(offer))
        found += (offered(offer, _label(situation, offer)) for offer in answers)
    return [*found, *remedies(situation.withheld)]


def _is_harm(offer: Offer) -> bool:
    """Harm for a roll is quicker typed, and its buttons would crowd out the rest."""
    return offer.kind in ("damage", "slay") and offer.roll is not None


def _label(situation: Situation, offer: Offer) -> str:
    """One character may have several pleas or debts."""
    if situation.kind in ("verdict", "amount"):
        return f"GM: {offer.label}"
    if situation.kind == "plea":
        return f"{offer.brief} plea {situation.number}"
    if offer.command == "debt":
        return f"Debt {situation.number}: {offer.brief}"
    return offer.label


def for_status(status: StatusView) -> list[Press]:
    """The GM has no button for a paper roll or fall, which any character could have at any time."""
    gm, who = status.seat.gm, status.seat.who
    drawn = (situation for situation in status.situations if not (gm and situation.kind == "paper"))
    found = [press for situation in drawn for press in of(situation)]
    if who and status.uses.debts:
        found.append(Press("My standing", "standing", {"who": who}))
    return [*found[: MOST - 1], Press("Show the channel", SHARE, {})]


def remedies(withheld: Iterable[Withheld]) -> list[Press]:
    found = {barred.remedy.label: barred.remedy for barred in withheld if barred.remedy}
    return [offered(remedy, f"GM: {label}") for label, remedy in found.items()]


def reasons(withheld: Iterable[Withheld]) -> list[Line]:
    """Why these have no button."""
    found = dict.fromkeys(barred.reason for barred in withheld)
    return [Line(reason, "quiet") for reason in found][:_MOST_REASONS]


def for_debt(debt: DebtView, ideas: list[Idea], offers: Iterable[Offer] = ()) -> Iterator[Press]:
    """The next steps for a debt that the GM has just opened, written or looked at."""
    if debt.status != "open":
        return
    id: Arguments = {"id": debt.id}
    if not debt.text:
        for idea in ideas:
            if idea.number:
                yield Press(f"Take idea {idea.number}", "debt", id | {"idea": idea.number})
    label = "Change it…" if debt.text else "Write the debt…"
    yield Press(label, "debt", id, "primary", _debt_form(debt))
    if debt.revealed:
        yield Press("Hide it", "debt", id | {"hide": True})
    elif debt.text:
        yield Press("Reveal it", "debt", id | {"reveal": True}, "success")
    yield from (offered(offer, offer.brief) for offer in offers)


def _debt_form(debt: DebtView) -> Form:
    asked = ["text", "kind", "due", "reveal"]
    if debt.cause == "retribution":
        asked.append("spare")
    return Form(f"Debt {debt.id}", "debt", (), asked, choices={"kind": list(KINDS[debt.cause])})
