"""Spending a point to throw the last d20 again."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from .. import harm, notation, questions, rolls, trail
from ..decision import Decision
from ..events import Rerolled
from ..names import listed
from ..records import Roll, RollKind, Who
from ..refusals import Choice, Next, Refusal
from ..state import Character, State
from ..structs import replace
from . import invoke
from .invoke import Invocation

if TYPE_CHECKING:
    from ..pasted import Pasted

NOBODY = "nobody"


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


def require_not_silenced(state: State, caller: Character) -> None:
    """Otherwise a player could call the same paper roll a new one until the god answered."""
    if caller.id in state.silenced:
        raise Refusal(
            "already_asked",
            f"{caller.name} has just asked in vain about a paper roll. "
            "If this is a new one, the GM can enter it.",
        )


def require_new_cause(state: State, caller: Character, harmed: Character) -> None:
    """Nor may a player pass off, as a paper roll, one that is closed or barred to them."""
    latest = harm.latest(harmed)
    if latest and latest.roll and not (harmed.veiled or harmed.npc):
        _require_unbarred(state, caller, rolls.named(state, latest.roll))


class Paper(Struct, frozen=True):
    """What is said of a d20 that nobody entered.

    `pick` is which of the rolls in `was` is meant, and `source` is where another tool showed it.
    """

    kind: RollKind | None = None
    harmed: Character | None = None
    harmed_nobody: bool = False
    was: str | None = None
    pick: int | None = None
    why: str = ""
    vs: int | None = None
    source: str = ""


def from_source(state: State, source: str) -> Roll | None:
    """One roll of one message is one roll, however many press on it. Its rolls close together."""
    fellows = [roll for roll in state.open_rolls if _same_message(source, roll.source)]
    if not fellows and any(_same_message(source, seen) for seen in state.sources):
        raise Refusal(
            "stale_roll", "That roll is no longer the last d20, so no point can change it."
        )
    return next((roll for roll in fellows if roll.source == source), None)


def _same_message(source: str, other: str) -> bool:
    return bool(source) and source.rsplit(":", 1)[0] == other.rsplit(":", 1)[0]


def enter_paper(decision: Decision, invocation: Invocation, paper: Paper) -> Roll:
    """Take on trust a d20 that was rolled at the table."""
    state, caller, harmed = decision.state, invocation.caller, paper.harmed
    if not invocation.by_gm:
        require_not_silenced(state, caller)
        if harmed:
            require_new_cause(state, caller, harmed)
    was = _read(paper)
    kind = paper.kind or (was.kind if was else None)
    roll = _described(paper, was, kind or ("attack" if harmed else "check"), caller)
    if not (harmed or paper.harmed_nobody or kind == "check"):
        _require_no_unexplained_harm(state, invocation)
    if harmed and roll.kind == "attack":
        roll = replace(roll, target=harmed.who)
    elif harmed:
        roll = replace(roll, roller=harmed.who)
    roll = replace(roll, source=paper.source, secret=caller.hidden)
    together = any(_same_message(paper.source, other.source) for other in state.open_rolls)
    roll = rolls.enter(decision, roll, together)
    # A refusal would tell a player whether an NPC has been hurt.
    if harmed and (invocation.by_gm or not harmed.npc or harm.latest(harmed)):
        harm.blame(decision, harmed, roll)
    return roll


def _read(paper: Paper) -> "Pasted | None":
    if paper.was is None:
        return None
    from .. import pasted

    if paper.pick is None:
        return pasted.read(paper.was)
    found = pasted.find(paper.was)
    if paper.pick > len(found):
        raise Refusal("invalid", f"That text has no d20 roll number {paper.pick}.")
    return found[paper.pick - 1]


def _described(paper: Paper, was: "Pasted | None", kind: RollKind, caller: Character) -> Roll:
    # One number alone could be the die or the total, so it tells nothing of the modifiers.
    numbers = re.findall(r"[0-9]+", paper.was or "")
    has_modifiers = len(numbers) > 1 or bool(was and paper.source)
    if paper.vs is not None and not has_modifiers:
        raise Refusal(
            "invalid",
            "An AC or DC needs the old roll as its die and then its modifier, not as a total. "
            "For example 11+8, or 11+0 if it had no modifier.",
            Next("was"),
        )
    if was is None:
        return Roll(0, kind, "d20", comment=paper.why, paper=True)
    return replace(
        rolls.described(kind, was),
        comment=paper.why or was.label,
        vs=was.vs if paper.vs is None else paper.vs,
        described=has_modifiers,
        described_by=caller.id,
    )


def harmed_choices(state: State, caller: Character, by_gm: bool) -> list[Choice]:
    """Whom a paper roll may have harmed. Empty if there is no need to ask."""
    victims = harm.unexplained(state, by_gm)
    if caller.dead:
        victims = [victim for victim in victims if victim.id == caller.id]
    choices = [Choice(f"It harmed {victim.name}", {"harmed": victim.name}) for victim in victims]
    if choices and not caller.dead:
        choices.append(Choice("It harmed nobody", {"harmed": NOBODY}))
    return choices


def _require_no_unexplained_harm(state: State, invocation: Invocation) -> None:
    if choices := harmed_choices(state, invocation.caller, invocation.by_gm):
        invoke.require_point(state, invocation.caller)
        victims = listed(
            (victim.name for victim in harm.unexplained(state, invocation.by_gm)), "or"
        )
        raise Refusal("ambiguous_harm", f"Is this the roll that harmed {victims}?", choices=choices)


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
    _require_unbarred(state, caller, roll)


def _require_unbarred(state: State, caller: Character, roll: Roll) -> None:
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
    rerolled = rolls.decided(
        decision.state.game, replace(roll, dice=dice, total=total, callers=callers)
    )
    decision.record(Rerolled(rerolled, place, old))
    trail.settle(decision, rerolled)
    invoke.pay(decision, caller)
    return True


def require_paper_is_an_option(state: State, caller: Character, by_gm: bool) -> None:
    """Not at a last chance, where a point spent on some other roll could be the death of them."""
    if caller.vitals.state == "last_chance":
        raise Refusal("last_chance", f"{caller.name} needs that point for their last chance.")
    if not by_gm:
        require_not_silenced(state, caller)


def paper_could_mend(caller: Character, victim: Character, by_gm: bool) -> bool:
    """Whether a paper reroll could take back harm of theirs, or of a fallen companion's."""
    own = victim.id == caller.id
    worth_it = own or (victim.vitals.state != "well" and victim.npc == caller.npc)
    able = not caller.dead or (own and trail.killed_by_latest_harm(victim))
    latest = harm.latest(victim)
    # For all that a player knows: a missing button would give away a secret roll's result.
    loose = latest is not None and (latest.roll is None or (victim.veiled and not by_gm))
    return worth_it and able and loose and trail.harm_is_fresh(victim)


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
