"""Where points come from."""

from collections.abc import Sequence

from .. import artifacts
from ..decision import Decision
from ..dice import Dice
from ..events import PointGranted
from ..names import same
from ..records import Artifact, Devotion, Price
from ..refusals import Refusal
from ..state import Character, Gain, State


def npc_points(devotion: Devotion, level: int, dice: Dice) -> int:
    """Roll a key NPC's points, which never exceed half their level."""
    match devotion:
        case "devout":
            rolled = dice.roll(4) - 2
        case "casual":
            rolled = dice.roll(2) - 1
        case "undevoted":
            rolled = 0
    return max(0, min(rolled, level // 2))


def earned_by(character: Character, level: int, gain: Gain) -> int:
    """A PC earns a point for every second level, the first time that they reach it."""
    if character.npc or character.joining_level is None or character.highest_level is None:
        return 0
    start = character.joining_level if gain == "since-joining" else 0
    return sum((new - start) % 2 == 0 for new in range(character.highest_level + 1, level + 1))


def lenders(state: State, bearer: Character) -> list[Artifact]:
    """The artifacts that lend them a point."""
    borne = artifacts.borne_by(state, bearer)
    return [artifact for artifact in borne if artifacts.lends_point_to(artifact, bearer)]


def points(state: State, character: Character) -> int:
    """What the character can spend now."""
    return character.points + len(lenders(state, character))


def worshippers(state: State, god: str) -> list[Character]:
    """One who fell in this encounter shares in its reward, and one who died before does not."""
    living = [character for character in state.roster if not character.long_dead]
    faithful = [character for character in living if same(character.god, god)]
    if not faithful:
        raise Refusal(
            "no_worshippers", f"Nobody living here worships {god}. Name a character instead."
        )
    return faithful


def grant(decision: Decision, characters: Sequence[Character], reason: str) -> None:
    for character in characters:
        decision.record(PointGranted(character.who, reason))


def price(state: State, caller: Character) -> Price | None:
    """What a call costs besides its point, which is paid once an encounter. An NPC earns no XP."""
    cost = state.options.cost
    if cost == "xp" and not caller.npc and caller.id not in state.forfeits:
        return "xp"
    if cost == "debt" and caller.id not in state.indebted:
        return "debt"
    return None
