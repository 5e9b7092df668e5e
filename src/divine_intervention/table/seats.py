"""Who is looking, or acting."""

from msgspec import Struct

from ..rules.records import Who
from ..rules.refusals import Refusal
from ..rules.state import Character


class Seat(Struct, frozen=True):
    """The GM, the player of the character with this id or, with neither, an onlooker."""

    gm: bool = False
    character: int | None = None

    @property
    def number(self) -> int:
        """As the log stores it."""
        return 0 if self.gm else self.character or -1

    def acts_for(self, character: Character) -> bool:
        return self.gm or character.id == self.character

    def sees_sheet(self, character: Character | Who) -> bool:
        """Whether their points, hp and health may be shown."""
        return self.gm or not character.npc


GM = Seat(gm=True)
ONLOOKER = Seat()


def forbidden(reason: str) -> Refusal:
    return Refusal("forbidden", reason)
