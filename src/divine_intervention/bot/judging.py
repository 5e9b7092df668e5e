"""Judging a plea: all that the GM should know before the dice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..rules import names
from ..rules.records import Worth
from ..rules.refusals import Refusal
from ..table import service
from ..table.commands.gods import Gods
from ..table.commands.standing import Standing
from ..table.seats import forbidden
from ..table.text import phrases, reports
from ..table.text.line import Line, head, percent
from ..table.views.gods import GodView
from ..table.views.odds import PrayerOdds
from ..table.views.offer import Arguments
from ..table.views.prayers import PleaView
from ..table.views.status import StatusView
from .buttons import WEIGH
from .markdown import clip
from .messages import Answer, Form, Style
from .presses import Press
from .session import Session

_WEIGHED: tuple[Worth, ...] = ("worthy", "neutral", "unworthy")
_STYLES: dict[Worth, Style] = {
    "worthy": "success",
    "neutral": "primary",
    "unworthy": "secondary",
    "forbidden": "danger",
}
_IN_ODDS = ("worth", "piety", "ceremony", "relic", "amulet", "other", "against")
_LABELS = {"for": "For", "against": "Against"}
_PAST_SHOWN = 3


def weigh(session: Session, status: StatusView, given: Mapping[str, Any]) -> Answer:
    """`given` is the plea's number, and whatever the GM has said in the optional step."""
    if not session.seat.gm:
        raise forbidden("Only the GM can judge a plea.")
    more = {name: value for name, value in given.items() if name != "request"}
    plea = next((each for each in status.requests if each.id == given["request"]), None)
    if plea is None:
        raise Refusal(
            "unknown_request", f"Plea {given['request']} has already been judged or set aside."
        )
    relic: Arguments = {"relic": True} if _odds(session, plea.god, plea.who, {})[0].relics else {}
    weighed = {
        worth: _odds(session, plea.god, plea.who, {**more, **relic, "worth": worth})
        for worth in _WEIGHED
    }
    odds, warnings = {worth: each[0] for worth, each in weighed.items()}, weighed["worthy"][1]
    lines = [*_background(session, plea, odds["neutral"].masters), *_chances(plea, odds, more)]
    lines += (Line(f"⚠ {text}", "bad") for text in warnings)
    lines.append(head(f"How does {plea.god} see it?"))
    request = {"request": plea.id}
    choices = [
        Press(label, "pray", request | more | {"worth": worth}, _STYLES[worth], _form(plea, worth))
        for worth, label in phrases.WORTHS.items()
    ]
    others = Form(f"Plea {plea.id}", "pray", (), ["for", "against", "other", "why", "secret"])
    choices.append(Press("More: for, against, other, secret…", WEIGH, request, form=others))
    return session.whisper(lines, choices)


def _form(plea: PleaView, worth: Worth) -> Form:
    asked = ["dice", "spare"]
    if worth != "forbidden":
        asked = ["ceremony", "piety", "dice", "relic", "amulet", "spare"]
    return Form(f"Plea {plea.id} is {worth}", "pray", (), asked)


def _odds(
    session: Session, god: object, who: object, given: Mapping[str, object]
) -> tuple[PrayerOdds, list[str]]:
    asked = {"to": god, "for": who} | {name: given.get(name) for name in _IN_ODDS}
    reply = service.run(session.table, "odds pray", asked, session.seat)
    assert isinstance(reply.data, PrayerOdds)
    return reply.data, list(reply.warnings)


def _background(session: Session, plea: PleaView, masters: Sequence[str]) -> Iterator[Line]:
    yield head(f"{plea.who} pleads with {plea.god}: “{clip(plea.plea, 300)}”")
    if plea.pledge:
        yield Line(f"“{clip(plea.pledge, 200)}”", label="Pledge")
    god = service.run(session.table, Gods, {"god": plea.god}).data
    assert isinstance(god, GodView)
    yield from reports.counsel(god)
    for past in service.run(session.table, Standing, {"who": plea.who}).data.gods:
        if any(names.same(past.god, each) for each in (plea.god, *masters)):
            yield from reports.with_god(plea.who, past, _PAST_SHOWN)


def _chances(plea: PleaView, odds: Mapping[Worth, PrayerOdds], more: Arguments) -> Iterator[Line]:
    yield head("This prayer" + ", which the players will not see" * ("secret" in more))
    yield from (
        Line(str(more[name]), label=label) for name, label in _LABELS.items() if name in more
    )
    if relics := odds["neutral"].relics:
        yield Line(f"{plea.who} carries {names.listed(relics)}, so the form has the relic ticked.")
    held = tuple(odds["neutral"].modifiers.items())
    yield Line(phrases.modifiers(held, str(more.get("why", ""))), label="Modifiers so far")
    chances = ", ".join(f"{percent(each.aid)} if {worth}" for worth, each in odds.items())
    yield Line(chances, label="Chance of aid")
