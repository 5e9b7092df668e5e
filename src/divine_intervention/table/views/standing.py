"""A character's past with each god. It is read from the log, and kept out of the state."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from ...rules import artifacts, roster
from ...rules import events as e
from ...rules.names import key, same
from ...rules.records import Prayer, Who
from ...rules.state import Character, State
from ...rules.structs import replace
from ...storage.action import Action
from ..seats import Seat
from ..text import phrases
from ..text.audience import Audience
from ..text.narration import date_of
from .base import View
from .prayers import DebtView, PrayerView, known_debts, prayer

# All that a standing is read from.
EVENTS = (
    *(e.Prayed, e.Noted, e.PietySet, e.GodSet, e.GodRenamed),
    *(e.FavorSet, e.PointGranted, e.PointSpent),
)


class PastPrayer(View, frozen=True):
    """`when` is the game's date if there was one, or else the real one."""

    when: str
    prayer: PrayerView
    countered_by: str | None
    notes: list[str]


class PastChange(View, frozen=True):
    """A change of piety, faith or Favor, or a point granted or spent, with any reason given."""

    when: str
    what: str
    reason: str


class WithGod(View, frozen=True):
    god: str
    worshipped: bool
    piety: int
    prayers: list[PastPrayer]
    debts: list[DebtView]
    relics: list[str]
    changes: list[PastChange]


class StandingView(View, frozen=True):
    """Each list is oldest first. Their own god comes first, and Favor is the GM's secret."""

    who: str
    gods: list[WithGod]
    granted: list[PastChange]
    spent: list[PastChange]
    favor: int | None
    favor_changes: list[PastChange] | None


class _Past(Struct):
    """What the log has said of one character so far. Each change of faith has its god."""

    prayers: list[tuple[str, Prayer]] = []
    notes: dict[int | None, list[str]] = {}
    faith: list[tuple[str, PastChange]] = []
    granted: list[PastChange] = []
    spent: list[PastChange] = []
    favor: list[PastChange] = []

    def rename(self, old: str, new: str) -> None:
        self.faith = [(new if same(god, old) else god, change) for god, change in self.faith]
        self.prayers = [
            (when, replace(made, god=new) if same(made.god, old) else made)
            for when, made in self.prayers
        ]


class Pasts:
    """What a seat may know of everyone's dealings with the gods, from one reading of the log."""

    def __init__(self, actions: Iterable[Action], state: State, seat: Seat) -> None:
        self._state, self._audience = state, Audience(state, seat)
        self._pasts: defaultdict[int, _Past] = defaultdict(_Past)
        for action in actions:
            when = date_of(action.events) or action.time[:10]
            for event in action.events:
                self._read(event, when, action)

    def _read(self, event: e.Event, when: str, action: Action) -> None:
        audience, pasts = self._audience, self._pasts
        match event:
            case e.Prayed(made) if made.who and audience.sees_prayer(made):
                pasts[made.who.id].prayers.append((when, made))
            case e.Noted(text, id, secret, Who() as who) if audience.hears_of(who, secret):
                pasts[who.id].notes.setdefault(id, []).append(text)
            case e.PietySet(who, god, piety, reason) if audience.knows(who):
                held = f"piety +{piety}" if piety else "no piety"
                pasts[who.id].faith.append((god, PastChange(when, held, reason)))
            case e.GodSet(who, new, reason, former) if audience.knows(who):
                if former:
                    left = f"left for {new}" if new else "renounced"
                    pasts[who.id].faith.append((former, PastChange(when, left, reason)))
                if new:
                    pasts[who.id].faith.append((new, PastChange(when, "began to worship", reason)))
            case e.GodRenamed(old, name):
                for past in pasts.values():
                    past.rename(old, name)
            case e.FavorSet(who, favor, reason) if audience.gm:
                rating = "no rating" if favor is None else f"{favor}%"
                pasts[who.id].favor.append(PastChange(when, rating, reason))
            case e.PointGranted(who, reason) if audience.sees_sheet(who):
                pasts[who.id].granted.append(PastChange(when, "a point", reason))
            case e.PointSpent(who) if audience.sees_sheet(who):
                pasts[who.id].spent.append(_spending(when, event, action, audience))

    def of(self, character: Character) -> StandingView:
        state, seat = self._state, self._audience.seat
        past = self._pasts[character.id]
        made = []
        for when, prayed in past.prayers:
            shown = prayer(state, prayed)
            made.append(PastPrayer(when, shown, shown.countered_by, past.notes.get(prayed.id, [])))
        theirs = (debt for debt in state.debts.values() if debt.who.id == character.id)
        owed = known_debts(state, seat, theirs)
        borne = artifacts.borne_by(state, character) if seat.sees_sheet(character) else []
        gods = (
            character.god,
            *(god for god, held in character.piety.items() if held),
            *(earlier.prayer.god for earlier in made),
            *(debt.god for debt in owed),
            *(thing.god for thing in borne),
            *(god for god, _ in past.faith),
        )
        return StandingView(
            who=character.name,
            gods=[
                WithGod(
                    god=god,
                    worshipped=same(god, character.god),
                    piety=roster.piety_towards(character, god),
                    prayers=[earlier for earlier in made if same(earlier.prayer.god, god)],
                    debts=[debt for debt in owed if same(debt.god, god)],
                    relics=[thing.name for thing in borne if thing.amulet or same(thing.god, god)],
                    changes=[change for whose, change in past.faith if same(whose, god)],
                )
                for god in {key(god): god for god in gods if god}.values()
            ],
            granted=past.granted,
            spent=past.spent,
            favor=character.favor if seat.gm else None,
            favor_changes=past.favor if seat.gm else None,
        )


def _spending(when: str, spent: e.PointSpent, action: Action, audience: Audience) -> PastChange:
    """What a point bought is told by the other events of its action."""
    point = f"the point of {spent.artifact}" if spent.artifact else "a point"
    bought, why = "", ""
    for event in action.events:
        if isinstance(event, e.Asked):
            why = event.why
            if event.patient:
                own = event.patient.id == spent.who.id
                bought = "to stop dying" if own else f"to stabilise {audience.name(event.patient)}"
        elif isinstance(event, e.Rerolled):
            bought = f"to reroll {phrases.roll_title(event.roll, audience)}"
            if audience.sees_roll(event.roll):
                face = event.roll.dice[event.place].face
                bought += f", from {event.old} to {face}" if event.old else f", to {face}"
    return PastChange(when, f"{point} {bought}", why)
