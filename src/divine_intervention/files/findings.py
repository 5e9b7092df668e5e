"""What a party's file turned out to hold, gathered as a spreadsheet or an actor is read."""

from msgspec import Struct, field

from ..rules.sheets import Sheet

# The game of a campaign that keeps no levels or hit points.
NO_GAME = "none"


class Findings(Struct):
    """`notes` says what was ignored or left untracked, and `warnings` what may be a mistake."""

    sheets: list[Sheet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
