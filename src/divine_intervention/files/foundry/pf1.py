"""pf1, the Pathfinder system, which works out most totals and stores few."""

from ...rules import names
from ..text import quoted
from . import constitution
from .document import Node, Reading

MARKS = ("attributes.hpAbility", "attributes.hp.offset", "attributes.woundThresholds")


def read(actor: Node) -> Reading:
    sheet = actor.system
    reading = Reading(
        level=_level(actor),
        temp_hp=sheet["attributes.hp.temp"].number,
        god=sheet["details.deity"].text,
    )
    stored, maximum, offset = (
        sheet["attributes.hp"][key].number for key in ("value", "max", "offset")
    )
    if maximum:
        reading.max_hp = maximum
        reading.hp = stored if offset is None else maximum + offset
    elif stored is not None:
        reading.hp = stored
        reading.max_hp = None if offset is None else stored - offset
    else:
        wounds = f" They are {-offset} hp below it." if offset and offset < 0 else ""
        reading.notes.append(f"Foundry works out the maximum hp from the world's settings.{wounds}")
    _read_con(actor, reading)
    return reading


def _read_con(actor: Node, reading: Reading) -> None:
    con = actor.system["abilities.con"]
    base = con["value"].number
    if not base:
        emptied = isinstance(con.value, dict) and "value" in con.value
        reading.lacks_con = constitution.is_lifeless(actor) or (
            emptied and bool(reading.level or reading.hp)
        )
        return
    if constitution.is_lifeless(actor) and actor.system["attributes.hpAbility"].text != "con":
        reading.lacks_con = True  # The box still has the 10 that a new sheet starts with.
        return
    # In Pathfinder only drain lowers the score, and with it the hp at which they die.
    drain, damage = constitution.lost(actor, "drain"), constitution.lost(actor, "damage")
    constitution.settle(reading, base - drain, {"drain": drain})
    if reading.con and damage >= reading.con:
        reading.warnings.append(f"has {damage} Con damage, which is death. Slay them if so.")
    elif reading.con and damage:
        reading.notes.append(f"{damage} Con damage is left out: unlike drain, it lowers no score.")
    if reading.con and (sources := _changing_con(actor)):
        reading.notes.append(
            f"Con {base} is the base score, before {names.listed(sources[:5])}. "
            "It sets the hp at which they die."
        )


def _level(actor: Node) -> int:
    classes = [item.system for item in actor.items("class")]
    if not classes:
        return actor.system["details.level.value"].number or 0
    total = 0
    for taken in classes:
        if (taken["subType"].text or taken["classType"].text) not in ("racial", "mythic"):
            # `levels` is the oldest name, and lingers stale. Compendiums leave out a level of 1.
            level = taken["level" if taken.has("level") else "levels"].number
            total += 1 if level is None else level
    return total


def _changing_con(actor: Node) -> list[str]:
    return [
        quoted(item["name"].text)
        for item in actor["items"].documents()
        if item.system["active"].value is not False
        and item.system["equipped"].value is not False
        and any(
            "con" in (change["target"].text, change["subTarget"].text)
            for change in item.system["changes"].documents()
        )
    ]
