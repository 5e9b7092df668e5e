"""What a point would buy and cost, said before the button that spends it."""

from collections.abc import Iterator, Mapping, Sequence

from ..rules import names
from ..rules.names import figure
from ..rules.refusals import Refusal
from ..table.text.line import Line, head
from ..table.views.offer import Offer, Withheld
from ..table.views.status import StatusView
from . import buttons, presses
from .messages import MOST, Answer, Request
from .presses import Press
from .session import Session

_WHICH = head("What do you ask of the gods?")
_WHO = head("Who calls on the gods?")


def terms_of(pressed: Mapping[str, object], session: Session, status: StatusView) -> Answer:
    """Someone has pressed the button that everyone shares, or one with a choice still to make."""
    for situation in status.situations:
        spends = [
            spend
            for spend in situation.spends
            if pressed in (buttons.unpaid(spend), spend.arguments)
        ]
        if spends:
            withheld = [barred for barred in situation.withheld if not barred.holds_for_all]
            return _terms(spends, withheld, session, status)
    about = (pressed.get("roll"), pressed.get("patient"))
    for barred in status.withheld:
        explains = barred.code == "no_points" or (barred.roll, barred.subject) == about
        if explains and not session.seat.gm:
            raise Refusal(barred.code, barred.reason)
    raise presses.stale()


def choose(request: Request, session: Session, status: StatusView) -> Answer:
    """/reroll or /stabilize has been told no more than who pays."""
    payer, situations = status.seat.who, status.situations
    if session.seat.gm and "who" in request.arguments:
        party = {character.name: character.name for character in status.characters}
        typed = str(request.arguments["who"])
        payer = names.match(typed, party)
        if payer is None:
            raise names.unknown("character", typed, party, "")
    if payer:
        situations = status.spends_of(payer)
    offered = (spend for situation in situations for spend in situation.spends)
    spends = [spend for spend in offered if spend.command == request.command]
    withheld = [
        barred
        for situation in situations
        for barred in situation.withheld
        if _explains(barred, request.command, bool(spends))
    ]
    if spends and payer:
        return _terms(spends, withheld, session, status)
    if spends:
        heading = _WHICH
    else:
        nobody = f"{payer} has no" if payer else "Nobody has a"
        heading = Line(f"{nobody} point that could buy that now.")
    lines = [heading, *buttons.reasons(withheld)]
    return session.whisper(lines, [*buttons.remedies(withheld), *buttons.to_terms(spends)])


def _explains(barred: Withheld, command: str, has_others: bool) -> bool:
    """Whether it says why a button is missing from this command's."""
    if barred.holds_for_all:
        return not has_others
    return barred.kind == command


def who_pays(request: Request, session: Session, status: StatusView) -> Answer:
    """The GM has said what to reroll, and not for whom."""
    spends = (spend for situation in status.situations for spend in situation.spends)
    payers = {spend.who: spend for spend in spends if spend.command == request.command}
    if not payers:
        raise Refusal("no_points", "Nobody has a point that could buy that now.")
    choices = [
        presses.again(request, buttons.priced(str(name), spend), {"who": name}, "primary")
        for name, spend in payers.items()
    ]
    return session.whisper([_WHO], choices)


def _terms(
    spends: Sequence[Offer], withheld: Sequence[Withheld], session: Session, status: StatusView
) -> Answer:
    remedies = buttons.remedies(withheld)
    spends = spends[: MOST - len(remedies)]
    stakes = {spend.label: _stakes(spend, status) for spend in spends}
    alone = len(stakes) == 1
    if alone:
        lines = [head(f"{spends[0].label}?"), *map(Line, stakes.values())]
    else:
        lines = [_WHICH, *(Line(text, label=label) for label, text in stakes.items())]
    if session.seat.gm:
        lines.append(_WHO)
    elif price := spends[0].price:
        lines.append(Line(f"{price.text}, paid by {spends[0].who}", label="Cost"))
    paying = list(_paying(spends, session.seat.gm, alone))
    return session.whisper([*lines, *buttons.reasons(withheld)], [*paying, *remedies])


def _paying(spends: Sequence[Offer], gm: bool, alone: bool) -> Iterator[Press]:
    """Each of the GM's buttons names its payer, and has that payer's cost."""
    for spend in spends:
        payer = f"{spend.who}: " if gm else ""
        label = payer + (spend.brief if alone else spend.label)
        if not spend.choices:
            yield buttons.offered(spend, label)
        elif len(spends) > 1:
            yield Press(buttons.priced(f"{label}…", spend), buttons.TERMS, spend.arguments)
        else:
            for choice in spend.choices:
                yield buttons.offered(buttons.chosen(spend, choice), payer + choice.label)


def _stakes(spend: Offer, status: StatusView) -> str:
    roll = status.open_roll(spend.roll)
    if roll is None or roll.total is None:
        return spend.stakes
    return f"It stands at {figure(roll.total)}. {spend.stakes}"
