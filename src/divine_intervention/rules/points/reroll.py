"""Spending a point to throw the last d20 again."""

from .. import notation, questions, rolls, trail
from ..decision import Decision
from ..events import Rerolled
from ..names import listed
from ..records import Roll, Who
from ..refusals import Choice, Next, Refusal
from ..state import Character, State
from ..structs import replace
from . import invoke
from .invoke import Invocation


def choose(decision: Decision, caller: Character, id: int | None) -> Roll:
    """The roll named or else, of those made together, the caller's own."""
    state = decision.state
    if id is not None:
        return rolls.named(state, id)
    if state.prayer_was_last:
        raise Refusal(
            "prayer_is_final", "The last d20 was a prayer’s, and nothing can reroll a prayer."
        )
    own = [roll for roll in state.open_rolls if roll.roller and roll.roller.id == caller.id]
    roll = rolls.only(state, own if len(own) == 1 else state.open_rolls)
    if is_a_friends(state, caller, roll) and not rolls.made_lately(roll.time, decision.time):
        raise Refusal(
            "ambiguous_roll",
            "The last d20 here is a paper roll that a friend rerolled some time ago. "
            "Is it that one, or a new one?",
            choices=[Choice("A new one", {"paper": True}), rolls.choice_of(state, roll)],
        )
    return roll


def is_a_friends(state: State, caller: Character, roll: Roll) -> bool:
    """A paper roll that only allies have spent on, and which would keep their modifiers."""
    friends = [who for who in roll.callers if invoke.allied(state, caller.who, who)]
    return roll.paper and bool(friends) and caller.id not in (who.id for who in friends)


def require_allowed(state: State, caller: Character, roll: Roll) -> None:
    state.require("points")
    if caller.dead and not trail.killed_by(state.game, caller, roll):
        questions.require_decided(state, caller)
        raise Refusal(
            "dead",
            f"{caller.name} is dead, and can invoke only on a roll that has just killed them.",
            Next("paper_harm", caller.name),
        )
    invoke.require_point(state, caller)
    require_unbarred(state, caller, roll)


def require_unbarred(state: State, caller: Character, roll: Roll) -> None:
    if roll.callers and not any(invoke.allied(state, caller.who, who) for who in roll.callers):
        first = roll.callers[0]
        name = "Someone" if first.hidden or state.of(first).hidden else first.name
        raise Refusal(
            "no_counter",
            f"{name} already called on the gods for this roll, and nobody else may counter it.",
            Next("allies") if first.npc == caller.npc else "",
        )
    if caller.id in roll.unheard:
        raise Refusal(
            "already_asked",
            f"{caller.name} has already asked about this roll, and was not answered. "
            "Someone else may still ask.",
        )


def reroll(decision: Decision, invocation: Invocation, roll: Roll, die: int | None) -> bool:
    """Throw one d20 again if the god answers. The new result stands, better or worse."""
    caller = decision.now(invocation.caller)
    require_allowed(decision.state, caller, roll)
    # To a player, a secret roll's d20s are all alike, and their number is part of the secret.
    if rolls.is_secret(decision.state, roll) and not invocation.by_gm:
        die = next(iter(dice_by_help(caller, roll).values()), 1)
    place = _place_of(caller, roll, die)
    # Drawn before the Favor check, so that a bad face is refused whatever the god would say.
    face = decision.dice.roll(20)
    if not invoke.ask(decision, invocation, roll=roll.id):
        decision.dice.discard()
        return False
    old = roll.dice[place].face if roll.dice else None
    total, dice = notation.stored(roll.expression).rethrown(roll.dice, place, face)
    callers = (*roll.callers, caller.who)
    # With its modifiers unknown, a new face has no total to hold against the target number.
    vs = None if roll.paper and not roll.described else roll.vs
    rerolled = replace(roll, dice=dice, total=total, callers=callers, vs=vs)
    rerolled = rolls.decided(decision.state.game, rerolled)
    decision.record(Rerolled(rerolled, place, old))
    trail.follow_roll(decision, rerolled)
    invoke.pay(decision, caller)
    return True


def dice_by_help(caller: Character, roll: Roll) -> dict[int, int]:
    """Each face of its d20s and that die's number, with the most helpful to reroll first.

    With advantage or disadvantage alike, that is the lowest die of a roll that the caller wants
    high, and the highest of one that they want low.
    """
    faces = [die.face for die in roll.dice if die.sides == 20]
    by_help = sorted(faces, reverse=not _wants_it_high(caller, roll))
    return {face: faces.index(face) + 1 for face in by_help}


def _wants_it_high(caller: Character, roll: Roll) -> bool:
    if roll.target and roll.target.id == caller.id:
        return False
    if roll.roller:
        return _on_their_side(caller, roll.roller)
    if roll.target:
        return not _on_their_side(caller, roll.target)
    return not roll.success


def _on_their_side(caller: Character, who: Who) -> bool:
    """A monster is on the NPCs' side."""
    return caller.npc == (who.npc or not who.id)


def die_choices(caller: Character, roll: Roll) -> list[Choice]:
    """Empty for a roll with one d20."""
    if len(roll.d20s) < 2:
        return []
    dice = dice_by_help(caller, roll)
    return [Choice(f"Reroll the {face}", {"die": number}) for face, number in dice.items()]


def _place_of(caller: Character, roll: Roll, die: int | None) -> int:
    d20s = roll.d20s
    if die is None and len(d20s) > 1:
        faces = listed(str(roll.dice[place].face) for place in d20s[:10])
        best = next(iter(dice_by_help(caller, roll)))
        raise Refusal(
            "ambiguous_roll",
            f"That roll has more than one d20: {faces}. Choose which to throw again. "
            f"The {best} would help most.",
            choices=die_choices(caller, roll),
        )
    if die is not None and die > len(d20s):
        raise Refusal("invalid", f"That roll has no d20 number {die}. They count from 1.")
    return d20s[(die or 1) - 1]
