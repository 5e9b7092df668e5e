"""A d20 that was rolled at the table or by another tool, and is entered to be rerolled."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from .. import harm, rolls, stamps, trail
from ..decision import Decision
from ..names import listed
from ..records import Roll, RollKind
from ..refusals import Choice, Next, Refusal
from ..state import Character, State
from ..structs import replace
from . import invoke, reroll
from .invoke import Invocation

if TYPE_CHECKING:
    from ..pasted import Pasted

NOBODY = "nobody"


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


def roll_meant(
    decision: Decision,
    invocation: Invocation,
    id: int | None,
    paper: Paper | None,
    stamp: int | None = None,
) -> Roll:
    """An open roll, or else a paper one, which is entered unless its message already has been."""
    if paper is None:
        roll = reroll.choose(decision, invocation.caller, id)
    elif entered := _from_source(decision.state, paper.source):
        roll = entered
    else:
        if not paper.source:
            stamps.require_fresh(stamp, stamps.of_paper(decision.state))
        return _enter(decision, invocation, paper)
    stamps.require_fresh(stamp, stamps.of_reroll(roll))
    return roll


def _from_source(state: State, source: str) -> Roll | None:
    """One roll of one message is one roll, however many press on it. Its rolls close together."""
    fellows = [roll for roll in state.open_rolls if _same_message(source, roll.source)]
    if not fellows and any(_same_message(source, seen) for seen in state.sources):
        raise Refusal(
            "stale_roll", "That roll is no longer the last d20, so no point can change it."
        )
    return next((roll for roll in fellows if roll.source == source), None)


def _same_message(source: str, other: str) -> bool:
    return bool(source) and source.rsplit(":", 1)[0] == other.rsplit(":", 1)[0]


def _enter(decision: Decision, invocation: Invocation, paper: Paper) -> Roll:
    """Take on trust a d20 that was rolled at the table."""
    state, caller, harmed = decision.state, invocation.caller, paper.harmed
    if not invocation.by_gm:
        _require_not_silenced(state, caller)
        if harmed:
            _require_new_cause(state, caller, harmed)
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


def harmed_choices(state: State, by_gm: bool) -> list[Choice]:
    """Whom a paper roll may have harmed. Empty if there is no need to ask."""
    victims = harm.unexplained(state, by_gm)
    if not victims:
        return []
    return [*map(_it_harmed, victims), Choice("It harmed nobody", {"harmed": NOBODY})]


def _it_harmed(victim: Character) -> Choice:
    return Choice(f"It harmed {victim.name}", {"harmed": victim.name})


def _require_no_unexplained_harm(state: State, invocation: Invocation) -> None:
    caller, victims = invocation.caller, harm.unexplained(state, invocation.by_gm)
    choices = harmed_choices(state, invocation.by_gm)
    if caller.dead:
        # The dead can reroll only what killed them.
        victims = [victim for victim in victims if victim.id == caller.id]
        choices = [_it_harmed(caller)]
    if victims:
        invoke.require_point(state, caller)
        names = listed((victim.name for victim in victims), "or")
        raise Refusal("ambiguous_harm", f"Is this the roll that harmed {names}?", choices=choices)


def _require_not_silenced(state: State, caller: Character) -> None:
    """Otherwise a player could call the same paper roll a new one until the god answered."""
    if caller.id in state.silenced:
        raise Refusal(
            "already_asked",
            f"{caller.name} has asked in vain about a paper roll. "
            "If this is a new one, the GM can enter it.",
        )


def _require_new_cause(state: State, caller: Character, harmed: Character) -> None:
    """Nor may a player pass off, as a paper roll, one that is closed or barred to them."""
    latest = harm.latest(harmed)
    if latest and latest.roll and not (harmed.veiled or harmed.npc):
        reroll.require_unbarred(state, caller, rolls.named(state, latest.roll))


def require_an_option(state: State, caller: Character, by_gm: bool) -> None:
    """Not at a last chance, where a point spent on some other roll could be the death of them."""
    if caller.vitals.state == "last_chance":
        raise Refusal("last_chance", f"{caller.name} needs that point for their last chance.")
    if not by_gm:
        _require_not_silenced(state, caller)


def could_mend(caller: Character, victim: Character, by_gm: bool) -> bool:
    """Whether a paper reroll could take back harm of theirs, or of a fallen companion's."""
    own = victim.id == caller.id
    worth_it = own or (victim.vitals.state != "well" and victim.npc == caller.npc)
    able = not caller.dead or (own and trail.killed_by_latest_harm(victim))
    latest = harm.latest(victim)
    # For all that a player knows: a missing button would give away a secret roll's result.
    loose = latest is not None and (latest.roll is None or (victim.veiled and not by_gm))
    return worth_it and able and loose and trail.harm_is_fresh(victim)
