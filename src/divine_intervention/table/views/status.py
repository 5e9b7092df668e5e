"""The whole table, at a glance."""

from datetime import datetime

from msgspec import field

from ...rules.calendars.calendar import Date
from ...rules.rolls import made_lately
from ...rules.state import Options, State
from ..seats import Seat
from ..text.audience import Audience
from . import party, prayers, rolls
from .base import View
from .offer import Offer, Withheld
from .situations import Situation, documented, situations
from .situations.documented import Prompt, Reminder
from .uses import Uses, uses

_UNPAID_SHOWN = 20


class SeatView(View, frozen=True):
    gm: bool
    who: str | None


class StatusView(View, frozen=True):
    """`situations` is the list of what the seat can do now, the most urgent first. `prompts`,
    `reminders`, `withheld`, `offers` and `forms` are read off it. `offers` can be sent as they
    are, and `forms` ask for something first.

    `today` is the game's date and moon in words. `last_prayer` is that of the seat's character.
    """

    game: str
    seat: SeatView
    options: Options
    characters: list[party.CharacterView]
    open_rolls: list[rolls.RollView]
    debts: list[prayers.DebtView]
    pleas: list[prayers.PleaView] = field(name="requests")
    artifacts: list[party.ArtifactView]
    unpaid_encounters: list[party.EncounterView]
    situations: list[Situation]
    prompts: list[Prompt]
    offers: list[Offer]
    forms: list[Offer]
    withheld: list[Withheld]
    uses: Uses
    date: Date | None
    today: str
    reminders: list[Reminder]
    last_prayer: prayers.PrayerView | None

    @property
    def waiting(self) -> list[Situation]:
        return [situation for situation in self.situations if situation.waits]

    @property
    def questions(self) -> list[Situation]:
        """What the GM must answer before the encounter can end."""
        return [situation for situation in self.situations if situation.question]

    def spends_of(self, name: str, now: datetime | None = None) -> list[Situation]:
        """What this character's point could buy or is barred from, the likeliest first."""
        theirs = (situation.for_payer(name) for situation in self.situations)
        found = [situation for situation in theirs if situation.offers or situation.withheld]
        time = int((now or datetime.now()).timestamp())

        def rank(situation: Situation) -> tuple[bool, bool]:
            theirs_or_urgent = situation.waits or self._is_own_roll(situation, name)
            return self._is_unlikely(situation, name, time), not theirs_or_urgent

        return sorted(found, key=rank)

    def _is_own_roll(self, situation: Situation, payer: str) -> bool:
        roll = self.open_roll(situation.roll)
        return roll is not None and payer in (roll.who, roll.target)

    def _is_unlikely(self, situation: Situation, payer: str, now: int) -> bool:
        """An old roll, a friend's affair or a guess at some harm comes after a die on the table."""
        if situation.kind == "dying":
            return situation.subject != payer
        roll = self.open_roll(situation.roll)
        if situation.kind != "roll" or roll is None:
            return situation.kind in ("felled", "harmed")
        anothers = roll.paper and bool(roll.rerolled_by) and payer not in roll.rerolled_by
        return anothers or not situation.spends or not made_lately(roll.time, now)

    def open_roll(self, id: int | None) -> rolls.RollView | None:
        return next((roll for roll in self.open_rolls if roll.id == id), None)


def status(state: State, seat: Seat) -> StatusView:
    """A function of the state alone, so an undo or a restore gives the very same answer."""
    audience = Audience(state, seat)
    unpaid = list(state.unpaid.values())[-_UNPAID_SHOWN:]
    own = state.characters.get(seat.character or 0)
    now = situations(audience)
    ready, forms = documented.offers(now)
    return StatusView(
        game=state.game_name,
        seat=SeatView(seat.gm, own.name if own and not own.retired else None),
        options=state.options,
        characters=party.characters(state, seat),
        open_rolls=[rolls.roll(state, roll, seat) for roll in state.open_rolls],
        debts=prayers.known_debts(state, seat),
        pleas=[
            prayers.plea(state, plea) for plea in state.pleas.values() if audience.knows(plea.who)
        ],
        artifacts=party.artifacts(state, seat),
        unpaid_encounters=[party.encounter(state, encounter) for encounter in unpaid],
        situations=now,
        prompts=list(documented.prompts(now)),
        offers=ready,
        forms=forms,
        withheld=documented.withheld(now),
        uses=uses(state),
        date=state.date,
        today=_today(state),
        reminders=list(documented.reminders(now)),
        last_prayer=prayers.prayer(state, own.last_prayer) if own and own.last_prayer else None,
    )


def _today(state: State) -> str:
    if state.calendar is None:
        return ""
    date, moon = state.calendar.date(state.day), state.calendar.moon(state.day)
    return f"{date.text}, the {moon} moon" if moon else date.text
