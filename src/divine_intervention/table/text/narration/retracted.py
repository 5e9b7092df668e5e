"""What players may still read of an action that was undone: never the words that were typed in it.

Undo is how the GM takes back a slip, such as a note that should have been secret.
"""

from ....rules import events as e
from ....rules.state import State
from ....rules.structs import replace
from ..line import Line

# These are made of words and names, so only their kind is told.
_KINDS: dict[type, str] = {
    e.Noted: "A note.",
    e.Rolled: "A roll.",
    e.Rerolled: "A reroll.",
    e.Judged: "A verdict.",
    e.Undecided: "A question for the GM.",
    e.AreaDealt: "Damage to an area.",
    e.Pleaded: "A plea.",
    e.Prayed: "A prayer.",
    e.Joined: "A new character.",
    e.Renamed: "A new name.",
    e.GodSet: "A change of faith.",
    e.PietySet: "A change of piety.",
    e.ArtifactGiven: "A change to what someone carries.",
    e.GodRenamed: "A change to a god’s name.",
    e.PantheonSet: "A change to the gods.",
}


def without_words(event: e.Event) -> e.Event:
    match event:
        case e.VitalsChanged() | e.Amended():
            return replace(event, comment="", expression="", dice=())
        case e.PointGranted():
            return replace(event, reason="")
        case e.Asked():
            return replace(event, why="")
        case e.XpAwarded():
            return replace(event, name="")
        case e.EncounterEnded(encounter):
            return replace(event, encounter=replace(encounter, name=""))
    return event


def told(event: e.Event, lines: list[Line], state: State) -> list[Line]:
    """`lines` are what they would have read of the event, had it stood."""
    kind = _KINDS.get(type(event))
    who = getattr(getattr(event, "debt", event), "who", None)
    if kind is None and who and who.id not in state.characters:
        kind = "A change to a character who is gone."
    return [Line(kind)] if kind and lines else lines
