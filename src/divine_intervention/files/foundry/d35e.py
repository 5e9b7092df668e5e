"""D35E, the 3.5 system, which stores every total."""

from .document import Node, Reading

MARKS = ("details.levelUpProgression", "attributes.turnUndeadUses", "attributes.prestigeCl")


def read(actor: Node) -> Reading:
    sheet = actor.system
    con = sheet["abilities.con.total"].number
    return Reading(
        level=sheet["details.level.value"].number,
        hp=sheet["attributes.hp.value"].number,
        max_hp=sheet["attributes.hp.max"].number,
        con=sheet["abilities.con.value"].number if con is None else con,
        god=sheet["details.deity"].text,
    )
