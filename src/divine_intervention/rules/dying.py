"""Healing, dying and death."""

from . import amounts, notation, questions, rolls, trail
from . import vitals as v
from .decision import Decision
from .records import Roll
from .refusals import Next, Refusal
from .state import Character, State


def heal(decision: Decision, patient: Character, typed: str) -> None:
    decision.state.require_host_game()
    require_healable(decision.state, patient)
    amount = amounts.rolled(typed, decision.dice)
    trail.take(decision, patient, v.Healing(amount.total), amount)


def aid(decision: Decision, patient: Character) -> None:
    require_aidable(decision.state, patient)
    trail.take(decision, patient, v.FirstAid())


def revive(decision: Decision, character: Character, hp: int) -> None:
    require_dead(decision.state, character)
    trail.take(decision, character, v.Revival(hp))


def bleed(decision: Decision, character: Character) -> Roll | None:
    """Make one dying check, which becomes the open roll if it is a d20."""
    require_dying(decision.state, character)
    game = decision.state.game
    if game.check_die != 20 or character.vitals.state == "last_chance":
        trail.take(
            decision, character, v.DyingCheck(game.check_die, decision.dice.roll(game.check_die))
        )
        return None
    modifier = game.check_modifier(character.vitals)
    expression = notation.parse(f"d20{modifier:+}" if modifier else "d20")
    target = game.check_target(character.vitals)
    # An NPC's check would give away their hp.
    roll = rolls.make(
        decision, character.who, expression, game.check_kind, vs=target, secret=character.npc
    )
    trail.take(decision, character, v.DyingCheck(20, roll.dice[0].face, roll.id))
    return roll


def require_alive(state: State, character: Character) -> None:
    if character.dead:
        questions.require_decided(state, character)
        raise Refusal("dead", f"{character.name} is dead.", Next("revive", character.name))


def require_dying(state: State, character: Character) -> None:
    require_alive(state, character)
    if not character.vitals.sinking:
        questions.require_decided(state, character)
        raise Refusal(
            "not_dying",
            f"{character.name} is {character.vitals.state}, not dying.",
            Next("stabilize_at", character.name) if character.vitals.hp is None else "",
        )


def require_dead(state: State, character: Character) -> None:
    if not character.dead:
        questions.require_decided(state, character)
        raise Refusal("not_dead", f"{character.name} is not dead.", Next("heal", character.name))


def require_healable(state: State, patient: Character) -> None:
    _require_mortal_help(state, patient)
    require_hp(patient)


def require_aidable(state: State, patient: Character) -> None:
    _require_mortal_help(state, patient)
    require_dying(state, patient)


def _require_mortal_help(state: State, patient: Character) -> None:
    require_alive(state, patient)
    if patient.vitals.state == "last_chance":
        questions.require_decided(state, patient)
        raise Refusal(
            "last_chance",
            f"{patient.name} has failed the last check, and only a point can help now.",
            Next("stabilize", patient.name),
        )


def require_hp(character: Character) -> None:
    if character.vitals.hp is None:
        raise Refusal(
            "hp_not_tracked",
            f"Nobody is tracking {character.name}’s hp.",
            Next("set_hp", character.name),
        )
