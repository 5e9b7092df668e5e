"""The whole table, at a glance."""

from ...rules.calendars.calendar import Date
from ...rules.state import Options, State
from ...rules.structs import replace
from ..seats import GM, ONLOOKER, Seat
from ..text.audience import Audience
from ..text.line import Line
from . import party, prayers, rolls
from .base import View
from .offer import Offer, Withheld
from .offers import Offering
from .prompts import Prompt, prompts
from .reminders import Reminder, briefing, reminders
from .uses import Uses, uses

_UNPAID_SHOWN = 20


class SeatView(View, frozen=True):
    gm: bool
    who: str | None


class StatusView(View, frozen=True):
    """`offers` can be sent as they are. `forms` are offers that ask for something first.

    `at_stake` warns of what a new d20 would close. `last_prayer` is that of the seat's character.
    """

    game: str
    seat: SeatView
    options: Options
    characters: list[party.CharacterView]
    open_rolls: list[rolls.RollView]
    debts: list[prayers.DebtView]
    requests: list[prayers.PleaView]
    artifacts: list[party.ArtifactView]
    unpaid_encounters: list[party.EncounterView]
    prompts: list[Prompt]
    offers: list[Offer]
    forms: list[Offer]
    withheld: list[Withheld]
    at_stake: str
    uses: Uses
    date: Date | None
    briefing: list[Line]
    reminders: list[Reminder]
    last_prayer: prayers.PrayerView | None

    @property
    def today(self) -> str:
        """The date and the moon, as the briefing opens with them."""
        return self.briefing[0].text if self.date else ""

    @property
    def outlook(self) -> list[Line]:
        """The rest of the briefing, but for the debts that have fallen due and are `reminders`."""
        return [each for each in self.briefing[bool(self.date) :] if each.tone != "bad"]


def status(state: State, seat: Seat) -> StatusView:
    """A function of the state alone, so an undo or a restore gives the very same answer."""
    return Statuses(state, seat.gm).of(seat)


class Statuses:
    """The GM's status, or any number of players'. Theirs differ only in what is their own."""

    def __init__(self, state: State, gm: bool) -> None:
        self._state, seat = state, GM if gm else ONLOOKER
        audience = Audience(state, seat)
        self._offering = Offering(audience)
        debts = prayers.known_debts(state, seat)
        owing = prayers.nearest_first(debts)
        self._shared = StatusView(
            game=state.game_name,
            seat=SeatView(gm, None),
            options=state.options,
            characters=party.characters(state, seat),
            open_rolls=[rolls.roll(state, each, seat) for each in state.open_rolls],
            debts=debts,
            requests=[
                prayers.plea(state, each)
                for each in state.pleas.values()
                if audience.knows(each.who)
            ],
            artifacts=party.artifacts(state, seat),
            unpaid_encounters=[
                party.encounter(state, each)
                for each in list(state.unpaid.values())[-_UNPAID_SHOWN:]
            ],
            prompts=list(prompts(state, seat)),
            offers=[],
            forms=[],
            withheld=[],
            at_stake=self._offering.at_stake,
            uses=uses(state),
            date=state.date,
            briefing=list(briefing(state, owing)),
            reminders=list(reminders(state, owing)) if gm else [],
            last_prayer=None,
        )

    def of(self, seat: Seat) -> StatusView:
        own, offers = self._state.characters.get(seat.character or 0), self._offering.to(seat)
        return replace(
            self._shared,
            seat=SeatView(seat.gm, own.name if own and not own.retired else None),
            offers=offers.ready,
            forms=offers.forms,
            withheld=offers.withheld,
            last_prayer=prayers.prayer(own.last_prayer) if own and own.last_prayer else None,
        )
