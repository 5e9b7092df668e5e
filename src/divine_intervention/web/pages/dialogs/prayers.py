"""Pleas, prayers and debts, and what the campaign remembers of them: standing and game time."""

from ....rules import debts
from ....rules.calendars import known
from ....rules.calendars.calendar import Calendar
from ....rules.names import same
from ....rules.prayers.call import CONCORD
from ....table.commands.debts import Debts, WriteDebt
from ....table.commands.gods import Gods
from ....table.commands.odds import OddsGods, OddsPray
from ....table.commands.standing import Standing
from ....table.views.gods import GodView
from ....table.views.standing import StandingView
from .request import DialogRequest, Facts, pick


def prayer_form(request: DialogRequest) -> Facts:
    id = request.query.get("request")
    plea = pick(request.status.pleas, lambda plea: str(plea.id) == id) if id else None
    return {"plea": plea, "concord": CONCORD}


def prayer_odds(request: DialogRequest) -> Facts:
    who = request.query.get("who") or None
    caller = {"for": who}
    if not request.query.get("to", "").strip():
        ranked = request.read(OddsGods, request.filled(OddsGods, caller))
        return {"odds": None, "ranked": ranked.data.gods}
    odds = request.read(OddsPray, request.filled(OddsPray, caller))
    counsel = request.read(Gods, {"god": odds.data.name}).data
    assert isinstance(counsel, GodView)
    pasts = _standing_of(request, who).gods if who and request.seat.gm else []
    line = (odds.data.name, *odds.data.masters)
    return {
        "odds": odds.data,
        "warnings": odds.warnings,
        "god": counsel.god,
        "pasts": [past for name in line for past in pasts if same(past.god, name)],
    }


def owe(request: DialogRequest) -> Facts:
    """A debt from a prayer whose pledge waits takes the place of that pledge."""
    asked = request.query.get("prayer")
    waiting = debts.waiting_pledges(request.state)
    pledge = next((prayer.pledge for prayer in waiting if str(prayer.id) == asked), "")
    return {"kinds": debts.KINDS["vow"], "pledge": pledge}


def _standing_of(request: DialogRequest, who: str) -> StandingView:
    return request.read(Standing, {"who": who}).data


def standing(request: DialogRequest) -> Facts:
    who = request.query.get("who") or request.status.seat.who
    return {"standing": _standing_of(request, who) if who else None}


def debt(request: DialogRequest) -> Facts:
    owed = request.read(WriteDebt, {"id": request.query.get("id")}).data
    return {"debt": owed.debt, "ideas": owed.ideas, "offers": owed.offers}


def ledger(request: DialogRequest) -> Facts:
    return {"debts": request.read(Debts, {"all": True}).data.debts}


def _example(calendar: Calendar) -> str:
    day = calendar.join(1000, calendar.months[0], 15) if calendar.months else 15
    return f"{calendar.title}, as in {calendar.date(day).text}"


def date(_: DialogRequest) -> Facts:
    return {"calendars": {name: _example(known.named(name)) for name in known.NAMES}}
