"""Spending a point to stop dying, and the last chance to do so."""

from .. import dying, questions, trail
from ..decision import Decision
from ..names import figure
from ..refusals import Next, Refusal, refusal_of
from ..state import Character, State
from ..vitals import Declared, Stabilizing, Succumbing
from . import invoke
from .invoke import Invocation


def _require_helper(state: State, caller: Character, patient: Character) -> None:
    state.require("points")
    dying.require_alive(state, caller)
    if not invoke.allied(state, caller.who, patient.who):
        raise Refusal(
            "not_yours",
            f"{caller.name}’s point cannot stabilise {patient.name}.",
            Next("allies") if caller.npc == patient.npc else "",
        )


def require_allowed(state: State, caller: Character, patient: Character) -> None:
    _require_helper(state, caller, patient)
    dying.require_dying(state, patient)
    invoke.require_point(state, caller)
    if caller.id in patient.unheard:
        raise Refusal(
            "already_asked",
            f"{caller.name} has already asked, and was not answered. "
            f"They can ask again after {patient.name}’s next dying check.",
            Next("bleed", patient.name),
        )


def stabilize(
    decision: Decision, invocation: Invocation, patient: Character, at: int | None
) -> bool:
    """Stop the patient dying if the god answers. It heals nothing."""
    if at is not None:
        _require_helper(decision.state, invocation.caller, patient)
        _declare(decision, invocation, patient, at)
    caller, patient = decision.now(invocation.caller), decision.now(patient)
    require_allowed(decision.state, caller, patient)
    if not invoke.ask(decision, invocation, patient=patient.who):
        return False
    trail.take(decision, patient, Stabilizing())
    invoke.pay(decision, caller)
    return True


def _declare(decision: Decision, invocation: Invocation, patient: Character, hp: int) -> None:
    dying.require_alive(decision.state, patient)
    vitals = patient.vitals
    declared = trail.after(decision.state.game, vitals, Declared(hp))
    if declared.state == "dead":
        raise Refusal(
            "dead", f"At {figure(hp)} hp {patient.name} is dead, and cannot be stabilised."
        )
    if not declared.sinking:
        raise Refusal("not_dying", f"At {figure(hp)} hp {patient.name} is not dying. Check the hp.")
    if vitals.sinking and declared.hp == vitals.hp:
        return
    # Untracked hp may have been healed on paper since a fall in an earlier encounter.
    unanswered = vitals.sinking and bool(patient.unheard)
    known = not vitals.while_down or unanswered or vitals.state == "last_chance"
    if not invocation.by_gm and known and vitals.hp is not None:
        questions.require_decided(decision.state, patient)
        now = f"{patient.name} is at {figure(vitals.hp)} hp"
        if hp > vitals.hp:
            raise Refusal("invalid", f"{now}, and stabilising heals nothing.")
        if patient.id != invocation.caller.id and not vitals.while_down:
            raise Refusal("forbidden", f"{now}, and only the GM can change that. Give no hp.")
    trail.take(decision, patient, Declared(hp))


def can_be_asked_for(state: State, patient: Character) -> bool:
    return any(not refusal_of(require_allowed, state, caller, patient) for caller in state.roster)


def could_save_on_paper(state: State, caller: Character, patient: Character) -> bool:
    """Whoever was stabilised on paper may since have been healed there, and have fallen again."""
    vitals = patient.vitals
    on_paper = (vitals.hp is None or vitals.while_down) and vitals.state in ("well", "stable")
    return on_paper and not refusal_of(_require_helper, state, caller, patient)


def end_hopeless_chances(decision: Decision) -> None:
    """A last chance lasts only while someone is left who can ask. Runs after every action."""
    while hopeless := [
        patient
        for patient in decision.state.roster
        if patient.vitals.state == "last_chance" and not can_be_asked_for(decision.state, patient)
    ]:
        trail.take(decision, hopeless[0], Succumbing())
