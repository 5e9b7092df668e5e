"""Changes to the state that several kinds of event make."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import astuple

from ..records import Ids, Roll
from ..state import Character, State
from ..structs import replace

T = TypeVar("T")


def with_character(state: State, character: Character) -> State:
    return replace(state, characters={**state.characters, character.id: character})


def with_ids(state: State, given: Ids) -> State:
    """Never lowers one, since a redo brings back ids that are older than the highest."""
    return replace(state, ids=Ids(*map(max, astuple(given), astuple(state.ids))))


def with_rolls(state: State, change: Callable[[Roll], Roll]) -> State:
    """Change every roll that the state holds: those that are open, and those in question."""
    for character in state.characters.values():
        if character.questioned:
            questioned = tuple(map(change, character.questioned))
            state = with_character(state, replace(character, questioned=questioned))
    return replace(state, open_rolls=tuple(map(change, state.open_rolls)))


def rolls_closed(state: State) -> State:
    return replace(state, open_rolls=(), just_harmed=(), silenced=(), prayer_was_last=False)


def without(items: dict[int, T], id: int | None) -> dict[int, T]:
    return {other: item for other, item in items.items() if other != id}


def require_known(state: State, *characters: int) -> None:
    """A log that names someone who never joined fails here, not later in some view."""
    if unknown := set(characters) - state.characters.keys():
        raise KeyError(unknown)
