"""What players may still read of an action that was undone: never the words that were typed in it.

Undo is how the GM takes back a slip, such as a note that should have been secret.
"""

from collections.abc import Sequence

from ....rules import events as e
from ....rules.records import Who
from ....rules.state import State
from ....rules.structs import replace
from ..line import Line

# Only these are told in full, once `without_words` has been through them.
_OF_A_CHARACTER = (
    *(e.VitalsChanged, e.Amended, e.TrailRevised, e.Decided, e.Asked, e.PointSpent),
    *(e.PointGranted, e.PointsSet, e.XpSet, e.LevelSet, e.LevelCorrected, e.Retired),
)
_OF_THE_TABLE = (e.EncounterEnded, e.XpAwarded, e.OptionSet, e.GameSet, e.DateSet, e.FacesTyped)
# Of any other, only its kind is told.
_KINDS: dict[type, str] = {
    e.Noted: "A note.",
    e.Rolled: "A roll.",
    e.Rerolled: "A reroll.",
    e.Judged: "A verdict.",
    e.Undecided: "A question for the GM.",
    e.AreaDealt: "Damage to an area.",
    e.Pleaded: "A plea.",
    e.Prayed: "A prayer.",
    e.DebtOpened: "A debt.",
    e.Joined: "A new character.",
    e.Renamed: "A new name.",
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


def told(event: e.Event, action: Sequence[e.Event], lines: list[Line], state: State) -> list[Line]:
    """`lines` are what they would have read of the event, had it stood."""
    if not lines or isinstance(event, _OF_THE_TABLE):
        return lines
    renames = any(isinstance(other, e.Renamed) for other in action)
    if isinstance(event, _OF_A_CHARACTER) and not renames and _is_their_name(event.who, state):
        return lines
    return [Line(_KINDS.get(type(event), "A change."))]


def _is_their_name(who: Who, state: State) -> bool:
    """Not if the action that gave it was undone too."""
    character = state.characters.get(who.id)
    return character is not None and who.name in (character.name, *character.former_names)
