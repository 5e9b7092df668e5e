"""dnd5e, the fifth edition system, which usually leaves the maximum hp to be worked out."""

from .document import Node, Reading
from .effects import Effects, NotKnownError

MARKS = ("attributes.death", "details.bond", "attributes.exhaustion", "details.originalClass")


def read(actor: Node) -> Reading:
    sheet = actor.system
    classes = actor.items("class")
    level = sum(map(_levels, classes))
    if not classes and actor["type"].text == "character":
        level = sheet["details.level.value"].number or 0
    reading = Reading(
        level=level,
        hp=sheet["attributes.hp.value"].number,
        con=sheet["abilities.con.value"].number,
        god=sheet["details.faith"].text,
        temp_hp=sheet["attributes.hp.temp"].number,
        successes=sheet["attributes.death.success"].number,
        failures=sheet["attributes.death.failure"].number,
    )
    try:
        reading.max_hp = _max_hp(actor, classes, level)
    except NotKnownError as why:
        reading.notes.append(f"The maximum hp cannot be worked out: {why}.")
    return reading


def _levels(item: Node) -> int:
    levels = item.system["levels"].number
    return 1 if levels is None else levels


def _max_hp(actor: Node, classes: list[Node], level: int) -> int:
    facts = {"details.level": level, "prof": (level + 7) // 4, "attributes.prof": (level + 7) // 4}
    for item in classes:
        identifier = item.system["identifier"].text or "-".join(item["name"].text.lower().split())
        facts[f"classes.{identifier}.levels"] = _levels(item)
    effects = Effects(actor, facts)
    hp = actor.system["attributes.hp"]
    if (stored := hp["max"].number) is not None:
        if actor["type"].text == "npc" and any(map(_advancement, classes)):
            raise NotKnownError("the NPC has class levels on top of its own hit points")
        return effects.apply("attributes.hp.max", stored)
    if not classes:
        return 0
    if "attributes.hp.max" in effects.changes:
        raise NotKnownError("an effect changes it directly")
    per_level, overall = (
        effects.apply(f"attributes.hp.bonuses.{key}", effects.formula(hp["bonuses"][key].value))
        for key in ("level", "overall")
    )
    con = effects.modifier("con")
    gained = sum(max(1, gain + con) for item in classes for gain in _gains(item))
    return gained + per_level * level + overall


def _advancement(item: Node) -> Node | None:
    for step in item.system["advancement"].documents():
        if step["type"].text == "HitPoints" and step["value"].value:
            return step["value"]
    return None


def _gains(item: Node) -> list[int]:
    """What each level of a class gave, before Constitution."""
    chosen = _advancement(item) or Node(None)
    die = item.system["hd.denomination"].text or item.system["hitDice"].text
    gains = []
    for level in range(1, _levels(item) + 1):
        choice = chosen[str(level)]
        if choice.text in ("max", "avg"):
            sides = Node(die.removeprefix("d"), f"{item.path} hit die").number
            if not sides:
                raise NotKnownError("a class has no hit die")
            gains.append(sides if choice.text == "max" else sides // 2 + 1)
        elif rolled := choice.number:
            gains.append(rolled)
        else:
            raise NotKnownError(f"no hit points were chosen for level {level} of a class")
    return gains
