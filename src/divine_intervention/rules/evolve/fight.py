"""What rolls, harm, points and encounters do to the state."""

from typing import assert_never

from .. import events as e
from ..names import key
from ..records import Ids, Roll
from ..state import Character, State
from ..structs import replace
from ..vitals import DyingCheck, Harm, Moment, Trail, Vitals, latest_harm
from . import frozen
from .changes import require_known, rolls_closed, with_character, with_ids, with_rolls, without

_SOURCES_KEPT = 100


def evolve(state: State, event: e.FightEvent) -> State:
    match event:
        case e.Rolled(roll, together):
            state = with_ids(state, Ids(roll=roll.id))
            if event.closes:
                return replace(rolls_closed(state), last_d20=roll.id)
            return _opened(state, roll, together) if roll.opens else state
        case e.VitalsChanged():
            return _stepped(state, event)
        case e.TrailRevised(who, trail, _, after):
            return with_character(
                state, _unveiled(state, _with_vitals(state.of(who), after, trail))
            )
        case e.Amended() | e.AreaDealt():
            return state
        case e.Undecided(who, _, rolls):
            return with_character(state, replace(state.of(who), questioned=rolls))
        case e.Decided(who):
            return with_character(state, replace(state.of(who), questioned=()))
        case e.Judged(roll):
            return _with_roll(state, roll)
        case e.Rerolled(roll):
            silenced = tuple(id for id in state.silenced if id in roll.unheard)
            return _with_roll(replace(state, silenced=silenced), roll)
        case e.Asked():
            return state if event.answered else _unheard(state, event)
        case e.PointSpent(who, _, artifact, cost):
            if cost == "xp" and who.id not in state.forfeits:
                state = replace(state, forfeits=(*state.forfeits, who.id))
            if artifact is None:
                payer = state.of(who)
                return with_character(state, replace(payer, points=payer.points - 1))
            spent = replace(state.artifacts[key(artifact)], spent=True)
            return replace(state, artifacts={**state.artifacts, key(artifact): spent})
        case e.EncounterEnded(encounter, _, awaits_pay):
            require_known(state, *encounter.present, *encounter.forfeits)
            return replace(
                rolls_closed(with_ids(state, Ids(encounter=encounter.id))),
                characters={id: _rested(character) for id, character in state.characters.items()},
                forfeits=(),
                indebted=(),
                unpaid={**state.unpaid, encounter.id: encounter} if awaits_pay else state.unpaid,
            )
        case e.XpAwarded(encounter, _, _, paid):
            for who in paid:
                earner = state.of(who)
                state = with_character(state, replace(earner, xp=earner.xp + event.share_of(who)))
            unpaid = without(state.unpaid, encounter)
            return replace(state, unpaid=unpaid, paid=(*state.paid, encounter))
        case _:
            assert_never(event)


def _opened(state: State, roll: Roll, together: bool) -> State:
    return replace(
        state,
        open_rolls=(*state.open_rolls, roll) if together else (roll,),
        last_d20=roll.id,
        just_harmed=(),
        silenced=state.silenced if roll.paper else (),
        prayer_was_last=False,
        sources=(*state.sources, roll.source)[-_SOURCES_KEPT:] if roll.source else state.sources,
    )


def _stepped(state: State, event: e.VitalsChanged) -> State:
    character, step = state.of(event.who), event.step
    trail = (*character.trail, Moment(event.before, step))
    trail = frozen.still_revisable(trail, state, character.questioned)
    character = _with_vitals(character, event.after, trail)
    if character.unheard and frozen.ends_silence(event):
        character = replace(character, unheard=())
    if isinstance(step, Harm):
        character = replace(character, veiled=frozen.veils_harm(state), harms=character.harms + 1)
        character = _unveiled(state, character)
        if character.id not in state.just_harmed:
            state = replace(state, just_harmed=(*state.just_harmed, character.id))
    elif isinstance(step, DyingCheck) and not step.roll:
        state = rolls_closed(state)
    return with_character(state, character)


def _unveiled(state: State, character: Character) -> Character:
    """Harm that hangs on a roll in plain view is no secret, whatever else is open."""
    place = latest_harm(character.trail)
    harm = None if place is None else character.trail[place].step
    in_view = [roll.id for roll in state.open_rolls if not roll.secret]
    seen = isinstance(harm, Harm) and harm.roll in in_view
    return replace(character, veiled=False) if seen else character


def _with_vitals(character: Character, vitals: Vitals, trail: Trail) -> Character:
    falls = vitals.sinking and not character.vitals.sinking
    return replace(
        character,
        vitals=vitals,
        trail=trail,
        falls=character.falls + 1 if falls else character.falls,
        long_dead=character.long_dead and vitals.state == "dead",
    )


def _rested(character: Character) -> Character:
    unheard = frozen.unheard_after_encounter(character)
    # Only someone who has retired can still be in question, and it waits for their return.
    trail = character.trail if character.questioned else ()
    return replace(character, trail=trail, unheard=unheard, long_dead=character.dead)


def _with_roll(state: State, roll: Roll) -> State:
    return with_rolls(state, lambda old: roll if old.id == roll.id else old)


def _unheard(state: State, asked: e.Asked) -> State:
    if asked.patient:
        patient = state.of(asked.patient)
        return with_character(state, replace(patient, unheard=(*patient.unheard, asked.who.id)))
    roll = {roll.id: roll for roll in state.open_rolls}[asked.roll or 0]
    if roll.paper:
        state = replace(state, silenced=(*state.silenced, asked.who.id))
    return _with_roll(state, replace(roll, unheard=(*roll.unheard, asked.who.id)))
