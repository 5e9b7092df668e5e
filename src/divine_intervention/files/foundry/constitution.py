"""What 3.5 and Pathfinder share: Con that can be drained or damaged, or be missing altogether."""

from .document import Node, Reading

_LIFELESS = ("undead", "construct")


def is_lifeless(actor: Node) -> bool:
    """By creature type, or by racial hit dice or an item that take the score away."""
    kinds = [actor.system["attributes.creatureType"].text]
    for item in actor["items"].documents():
        state = item.system
        if state["changeFlags.noCon"].value is True and state["active"].value is not False:
            return True
        if item["type"].text == "race":
            listed = state["creatureTypes.value"].value or state["creatureTypes"].value
            kinds += [state["creatureType"].text, *(listed if isinstance(listed, list) else [])]
        elif (
            "racial" in (state["subType"].text, state["classType"].text)
            and item["type"].text == "class"
        ):
            kinds.append(item["name"].text.lower())
    return any(kind in _LIFELESS for kind in kinds)


def lost(actor: Node, how: str) -> int:
    """Points of `drain` or `damage`, which players enter with either sign."""
    return abs(actor.system["abilities.con"][how].number or 0)


def settle(reading: Reading, score: int, taken: dict[str, int]) -> None:
    """Give the score that is left, and say what has gone from it."""
    causes = " and ".join(f"{points} {how}" for how, points in taken.items() if points)
    reading.con = score if score > 0 else None
    if causes and score > 0:
        reading.notes.append(f"Con is {score}, after {causes}.")
    elif causes:
        reading.warnings.append(f"has no Con left after {causes}, which is death. Slay them if so.")
