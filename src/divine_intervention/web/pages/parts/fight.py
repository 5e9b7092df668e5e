"""Rolls and harm."""

from ....table.commands.harm import Amend, Area, AreaView, Damage, Slay
from ....table.commands.rolls import MakeRoll, RolledView
from ....table.views.odds import DyingOdds, RerollOdds
from ..part import Dialog, DialogRequest, Facts, Part, pick


def _harm(request: DialogRequest) -> Facts:
    """The roll that caused it, if its button has said."""
    id = request.query.get("roll")
    rolls = request.status.open_rolls
    return {"roll": pick(rolls, lambda roll: str(roll.id) == id) if id else None}


PART = Part(
    "fight",
    dialogs={
        "dice": Dialog(MakeRoll),
        "damage": Dialog(Damage, _harm, (Damage,)),
        "slay": Dialog(Slay, _harm, (Slay,)),
        "amend": Dialog(Amend, replaces=(Amend,)),
        "area": Dialog(Area, replaces=(Area,)),
        "saves": Dialog(Area),
    },
    replies={RolledView: "rolled", AreaView: "area", RerollOdds: "odds", DyingOdds: "odds"},
)
