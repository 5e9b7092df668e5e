"""Judging a plea: all that the GM should know before the dice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..rules import names
from ..rules.prayers.modifiers import MODIFIERS
from ..rules.records import Worth
from ..rules.refusals import Refusal
from ..table import service
from ..table.commands.gods import Gods
from ..table.commands.odds import OddsPray
from ..table.commands.standing import Standing
from ..table.reporting import reports
from ..table.seats import forbidden
from ..table.text import phrases
from ..table.text.line import Line, head, percent
from ..table.views.gods import GodView
from ..table.views.odds import PrayerOdds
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
_LABELS = {"for": "For", "against": "Against"}
_PAST_SHOWN = 3


def weigh(session: Session, status: StatusView, given: Mapping[str, Any]) -> Answer:
    """`given` is the plea's number, and whatever the GM has said in the optional step."""
    if not session.seat.gm:
        raise forbidden("Only the GM can judge a plea.")
    plea = next((plea for plea in status.pleas if plea.id == given["request"]), None)
    if plea is None:
        raise Refusal(
            "unknown_request", f"Plea {given['request']} has already been judged or set aside."
        )
    odds = {}
    for worth in _WEIGHED:
        asked = {"to": plea.god, "for": plea.who, "worth": worth}
        asked |= {name: given[name] for name in ("other", "against") if name in given}
        reply = service.run(session.table, OddsPray, asked, session.seat)
        odds[worth] = reply.data
    lines = [*_background(session, plea, odds["neutral"].masters), *_chances(plea, odds, given)]
    if warning := " ".join(reply.warnings):
        lines.append(Line(f"⚠ {warning}", "bad"))
        given = {**given, "warned": warning}
    lines.append(head(f"How does {plea.god} see it?"))
    choices = []
    for worth, label in phrases.WORTHS.items():
        form = Form(f"Plea {plea.id} is {worth}", "pray", (), _asked(worth, odds["neutral"]))
        choices.append(Press(label, "pray", {**given, "worth": worth}, _STYLES[worth], form))
    others = Form(f"Plea {plea.id}", "pray", (), ["for", "against", "other", "why", "secret"])
    more = Press("More: for, against, other, secret…", WEIGH, {"request": plea.id}, form=others)
    return session.whisper(lines, [*choices, more])


def _asked(worth: Worth, odds: PrayerOdds) -> list[str]:
    """What the caller bears counts by itself, so the form can only leave it out."""
    if worth == "forbidden":
        return ["dice", "spare"]
    counted = {name for label in odds.modifiers for name in label.split(" and ")}
    asked = []
    for modifier in MODIFIERS:
        if modifier.name in counted and not modifier.bounds:
            asked.append(f"no_{modifier.name}")
        elif modifier.name != "other":
            asked.append(modifier.name)
    return [*asked, "dice", "spare"]


def _background(session: Session, plea: PleaView, masters: Sequence[str]) -> Iterator[Line]:
    yield head(f"{plea.who} pleads with {plea.god}: “{clip(plea.plea, 300)}”")
    if plea.pledge:
        yield Line(f"“{clip(plea.pledge, 200)}”", label="Pledge")
    god = service.run(session.table, Gods, {"god": plea.god}).data
    assert isinstance(god, GodView)
    yield from reports.counsel(god)
    for past in service.run(session.table, Standing, {"who": plea.who}).data.gods:
        if any(names.same(past.god, honoured) for honoured in (plea.god, *masters)):
            yield from reports.with_god(plea.who, past, _PAST_SHOWN)


def _chances(
    plea: PleaView, odds: Mapping[Worth, PrayerOdds], given: Mapping[str, Any]
) -> Iterator[Line]:
    secret = "secret" in given
    yield head("This prayer, which the players will not see" if secret else "This prayer")
    yield from (Line(given[name], label=label) for name, label in _LABELS.items() if name in given)
    if relics := odds["neutral"].relics:
        yield Line(names.listed(relics), label=f"{plea.who} bears")
    held = tuple(odds["neutral"].modifiers.items())
    yield Line(phrases.modifiers(held, given.get("why", "")), label="Modifiers so far")
    chances = ", ".join(f"{percent(chance.aid)} if {worth}" for worth, chance in odds.items())
    yield Line(chances, label="Chance of aid")
