"""A character's past with each god. It is read from the log, and kept out of the state."""

from collections.abc import Iterable, Iterator

from ...rules import events as e
from ...rules import roster
from ...rules.names import key, same
from ...rules.records import Prayer, Who
from ...rules.state import Character, State
from ...rules.structs import replace
from ...storage.action import Action
from ..seats import Seat
from ..text.audience import Audience
from ..text.narration import date_of
from . import debt_offers
from .base import View
from .offer import Offer
from .prayers import DebtView, PrayerView, known_debts, prayer

# All that a standing is read from.
EVENTS = (e.Prayed, e.Countered, e.Noted, e.PietySet, e.GodSet, e.FavorSet, e.PointGranted)


class PastPrayer(View, frozen=True):
    """`when` is the game's date if there was one, or else the real one."""

    when: str
    prayer: PrayerView
    countered_by: str | None
    notes: list[str]
    offers: list[Offer]


class PastChange(View, frozen=True):
    """A change of piety, faith or Favor, or a point granted, with any reason given."""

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
    favor: int | None
    favor_changes: list[PastChange] | None


class Pasts:
    """What a seat may know of everyone's dealings with the gods, from one reading of the log."""

    def __init__(self, actions: Iterable[Action], state: State, seat: Seat) -> None:
        self._state, self._audience = state, Audience(state, seat)
        self._events: dict[int, list[tuple[str, e.Event]]] = {}
        for action in actions:
            when = date_of(action.events) or action.time[:10]
            for event in action.events:
                if isinstance(event, EVENTS) and (who := self._concerns(event)):
                    self._events.setdefault(who.id, []).append((when, event))

    def _concerns(
        self,
        event: e.Prayed
        | e.Countered
        | e.Noted
        | e.PietySet
        | e.GodSet
        | e.FavorSet
        | e.PointGranted,
    ) -> Who | None:
        told = event.prayer if isinstance(event, e.Prayed) else event
        secret = (
            told.secret
            if isinstance(told, Prayer | e.Countered | e.Noted)
            else isinstance(told, e.FavorSet)
        )
        return told.who if self._audience.hears_of(told.who, secret) else None

    def of(self, character: Character) -> StandingView:
        state, seat = self._state, self._audience.seat
        events = self._events.get(character.id, [])
        made = self._prayers(events)
        owed = known_debts(
            state, seat, (d for d in state.debts.values() if d.who.id == character.id)
        )
        sheet = seat.sees_sheet(character)
        carried = [
            each for each in state.artifacts.values() if sheet and each.bearer == character.id
        ]
        changes = list(_changes(events))
        gods = (
            character.god,
            *(god for god, held in character.piety.items() if held),
            *(each.prayer.god for each in made),
            *(each.god for each in owed),
            *(each.god for each in carried),
            *(god for god, _ in changes),
        )
        return StandingView(
            who=character.name,
            gods=[
                WithGod(
                    god=god,
                    worshipped=same(god, character.god),
                    piety=roster.piety_towards(character, god),
                    prayers=[each for each in made if same(each.prayer.god, god)],
                    debts=[each for each in owed if same(each.god, god)],
                    relics=[each.name for each in carried if same(each.god, god)],
                    changes=[change for whose, change in changes if same(whose, god)],
                )
                for god in {key(god): god for god in gods if god}.values()
            ],
            granted=[
                PastChange(when, "a point", x.reason)
                for when, x in events
                if sheet and isinstance(x, e.PointGranted)
            ],
            favor=character.favor if seat.gm else None,
            favor_changes=[
                PastChange(when, "no rating" if x.favor is None else f"{x.favor}%", x.reason)
                for when, x in events
                if isinstance(x, e.FavorSet)
            ]
            if seat.gm
            else None,
        )

    def _prayers(self, events: list[tuple[str, e.Event]]) -> list[PastPrayer]:
        made: dict[int | None, PastPrayer] = {}
        for when, event in events:
            if isinstance(event, e.Prayed):
                offers = (
                    debt_offers.for_pledge(self._state, event.prayer) if self._audience.gm else ()
                )
                made[event.prayer.id] = PastPrayer(
                    when, prayer(self._state, event.prayer), None, [], list(offers)
                )
            elif isinstance(event, e.Countered) and event.prayer in made:
                made[event.prayer] = replace(made[event.prayer], countered_by=event.by)
            elif isinstance(event, e.Noted) and event.prayer in made:
                made[event.prayer].notes.append(event.text)
        return list(made.values())


def _changes(events: list[tuple[str, e.Event]]) -> Iterator[tuple[str, PastChange]]:
    for when, event in events:
        if isinstance(event, e.PietySet):
            yield (
                event.god,
                PastChange(
                    when, f"piety +{event.piety}" if event.piety else "no piety", event.reason
                ),
            )
        elif isinstance(event, e.GodSet):
            if event.former:
                yield (
                    event.former,
                    PastChange(
                        when, f"left for {event.god}" if event.god else "renounced", event.reason
                    ),
                )
            if event.god:
                yield event.god, PastChange(when, "began to worship", event.reason)
