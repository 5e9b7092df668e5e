"""Decisions that format 1 did not record, and so are made again whenever a log is played.

They are part of the file format: changing one would change old campaigns. To rule otherwise,
record the ruling in a new event or field.
"""

from ..events import VitalsChanged
from ..records import Roll
from ..state import Character, State
from ..vitals import Declared, DyingCheck, Forgetting, Trail, latest_harm


def veils_harm(state: State) -> bool:
    """While a secret roll is open, whether harm hangs on a roll is a secret too."""
    return any(roll.secret for roll in state.open_rolls)


def ends_silence(event: VitalsChanged) -> bool:
    """A dying check does, and so does recovery. A death that a reroll takes back does not."""
    before, step = event.before, event.step
    # Where hp are kept on paper, lower hp mean that a dying check has been failed there.
    on_paper = isinstance(step, Declared) and before.while_down and step.hp < (before.hp or 0)
    recovered = not before.sinking and before.state != "dead"
    return on_paper or recovered or isinstance(step, DyingCheck | Forgetting)


def unheard_after_encounter(character: Character) -> tuple[int, ...]:
    """Where hp are kept on paper, so were the checks made before the encounter ended."""
    return () if character.vitals.while_down else character.unheard


def still_revisable(trail: Trail, state: State, questioned: tuple[Roll, ...] = ()) -> Trail:
    """From the first step that waits on an open roll or on the GM, or else the latest harm."""
    open_ids = {roll.id for roll in (*state.open_rolls, *questioned)}
    latest = latest_harm(trail)
    for place, moment in enumerate(trail):
        if place == latest or moment.waits_on in open_ids or moment.in_question:
            return trail[place:]
    return ()
