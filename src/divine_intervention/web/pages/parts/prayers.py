"""Pleas, prayers and debts, and what the campaign remembers of them: standing and game time."""

from ....rules import debts
from ....rules.calendars import known
from ....rules.calendars.calendar import Calendar
from ....rules.names import same
from ....rules.prayers.call import CONCORD
from ....table.commands.artifacts import GiveArtifact
from ....table.commands.dates import GameDate
from ....table.commands.debts import Debts, Owe, WriteDebt
from ....table.commands.gods import Gods
from ....table.commands.notes import Note
from ....table.commands.odds import OddsGods, OddsPray
from ....table.commands.party import Piety
from ....table.commands.prayers import Plead, Pray
from ....table.commands.standing import Standing
from ....table.views.gods import GodView
from ....table.views.odds import PrayerOdds, RankedGods
from ....table.views.prayers import DebtsView, PrayedView
from ....table.views.standing import StandingView
from ..part import Dialog, DialogRequest, Facts, Part, pick


def _prayer(request: DialogRequest) -> Facts:
    id = request.query.get("request")
    plea = pick(request.status.pleas, lambda plea: str(plea.id) == id) if id else None
    return {"plea": plea, "concord": CONCORD}


def _prayer_odds(request: DialogRequest) -> Facts:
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


def _owe(request: DialogRequest) -> Facts:
    """A debt from a prayer whose pledge waits takes the place of that pledge."""
    asked = request.query.get("prayer")
    waiting = debts.waiting_pledges(request.state)
    pledge = next((prayer.pledge for prayer in waiting if str(prayer.id) == asked), "")
    return {"kinds": debts.KINDS["vow"], "pledge": pledge}


def _standing_of(request: DialogRequest, who: str) -> StandingView:
    return request.read(Standing, {"who": who}).data


def _standing(request: DialogRequest) -> Facts:
    who = request.query.get("who") or request.status.seat.who
    return {"standing": _standing_of(request, who) if who else None}


def _debt(request: DialogRequest) -> Facts:
    owed = request.read(WriteDebt, {"id": request.query.get("id")}).data
    return {"debt": owed.debt, "ideas": owed.ideas, "offers": owed.offers}


def _ledger(request: DialogRequest) -> Facts:
    return {"debts": request.read(Debts, {"all": True}).data.debts}


def _example(calendar: Calendar) -> str:
    day = calendar.join(1000, calendar.months[0], 15) if calendar.months else 15
    return f"{calendar.title}, as in {calendar.date(day).text}"


def _date(_: DialogRequest) -> Facts:
    return {"calendars": {name: _example(known.named(name)) for name in known.NAMES}}


PART = Part(
    "prayers",
    dialogs={
        "plea": Dialog(Plead),
        "prayer": Dialog(Pray, _prayer, replaces=(Pray,)),
        "prayer-odds": Dialog(OddsPray, _prayer_odds),
        "piety": Dialog(Piety, replaces=(Piety,)),
        "standing": Dialog(Standing, _standing, replaces=(Standing,)),
        "artifact": Dialog(GiveArtifact, replaces=(GiveArtifact,)),
        "note": Dialog(Note, replaces=(Note,)),
        "owe": Dialog(Owe, _owe, replaces=(Owe,)),
        "debt": Dialog(WriteDebt, _debt),
        "more-time": Dialog(WriteDebt, _debt),
        "ledger": Dialog(WriteDebt, _ledger, replaces=(WriteDebt,)),
        "date": Dialog(GameDate, _date, replaces=(GameDate,)),
    },
    replies={
        PrayedView: "prayed",
        PrayerOdds: "odds",
        RankedGods: "ranked",
        DebtsView: "debts",
    },
)
