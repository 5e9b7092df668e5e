"""What a seat may be told of the campaign as it now stands."""

from msgspec import Struct

from ...rules import rolls
from ...rules.records import Debt, Prayer, Roll, Who
from ...rules.state import State
from ..seats import Seat

SOMEONE = "someone"


class Audience(Struct, frozen=True):
    state: State
    seat: Seat

    @property
    def gm(self) -> bool:
        return self.seat.gm

    def knows(self, who: Who) -> bool:
        """Players get nothing of an NPC who was hidden then, or who is now."""
        now = self.state.characters.get(who.id)
        return self.gm or not (who.hidden or (now and now.hidden))

    def name(self, who: Who) -> str:
        return who.name if self.knows(who) else SOMEONE

    def sees_sheet(self, who: Who) -> bool:
        return self.seat.sees_sheet(who)

    def sees_roll(self, roll: Roll) -> bool:
        return self.gm or not rolls.is_secret(self.state, roll)

    def hears_of(self, who: Who | None, secret: bool) -> bool:
        """Of something that concerns `who`, or nobody."""
        return self.gm or not (secret or (who and not self.knows(who)))

    def sees_prayer(self, prayer: Prayer) -> bool:
        return self.hears_of(prayer.who, prayer.secret)

    def sees_debt(self, debt: Debt) -> bool:
        """As it stands now, though its debtor may have been hidden when it was opened."""
        return self.hears_of(self.state.of(debt.who).who, debt.secret and not debt.revealed)

    def knows_of(self, debt: Debt) -> bool:
        return self.knows(debt.who) and (not debt.secret or self.sees_terms(debt))

    def sees_terms(self, debt: Debt) -> bool:
        """A debt that has been hidden again takes its past terms with it."""
        now = self.state.debts.get(debt.id)
        return self.gm or bool(debt.revealed and now and now.revealed)
