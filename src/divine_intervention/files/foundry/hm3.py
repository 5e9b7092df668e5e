"""hm3, the HârnMaster system, which has gods but no levels, hp or Constitution."""

import re

from ...rules import limits, names
from ..values import checked_god
from .document import Node, Reading

MARKS = ("sunsign", "shockIndex", "abilities.aura")

_LABELLED = re.compile(r"ritual\b\W*(.+?)\)?|(.+?)\W+ritual\)?", re.IGNORECASE)


def read(actor: Node) -> Reading:
    scores: dict[str, int | None] = {}
    for skill in actor.items("skill"):
        if skill.system["type"].text.lower() == "ritual" and (god := _god(skill)):
            scores[god] = skill.system["ritual.piety"].number
    low, high = limits.PIETY
    notes = [
        f"HârnMaster gives {score} piety points with {god}. "
        f"Piety here runs from {low} to {high}, so choose it yourself."
        for god, score in list(scores.items())[:20]
        if score
    ]
    if len(scores) > 1:
        gods = names.listed(list(scores)[:20])
        notes.append(f"They know the rituals of {gods}, so choose their god yourself.")
    return Reading(god=next(iter(scores)) if len(scores) == 1 else "", notes=notes)


def _god(skill: Node) -> str | None:
    """The skill is named for the god: `Peoni`, or `Ritual (Peoni)`."""
    name = checked_god(skill["name"].text) or "Ritual"
    if found := _LABELLED.fullmatch(name):
        return found[1] or found[2]
    return None if names.same(name, "Ritual") else name
