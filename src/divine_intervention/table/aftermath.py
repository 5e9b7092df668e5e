"""What follows every action: its last events, a look at the lives at stake, and its words."""

from collections.abc import Iterable, Iterator

from ..rules import limits
from ..rules.aftermath import conclude
from ..rules.decision import Decision
from ..rules.events import Dated, Event, FacesTyped, Rerolled, TrailRevised, VitalsChanged
from ..rules.points import stakes
from ..rules.records import Who
from ..rules.refusals import Refusal
from ..rules.state import State
from ..rules.structs import replace
from .catalog.command import Command, Context
from .catalog.reply import Reply
from .seats import GM, ONLOOKER
from .text.audience import Audience
from .text.consequences import closing, consequences
from .text.line import head
from .text.narration import narrate
from .views.base import View

# Only these can raise a question or put a life at stake, so no other action need load the tips.
_URGENT = (VitalsChanged, TrailRevised, Rerolled)


def concluded(command: Command, context: Context, before: State, reply: Reply[View]) -> Reply[View]:
    decision, seat = context.decision, context.seat
    conclude(decision, before)
    state = decision.state
    lost = stakes.lost(before, state, seat.gm)
    if command.careful and command.writes:
        at_stake = closing(lost, Audience(before, seat))
        _require_warned(command, [_done_meanwhile(command, context), *context.cautions, at_stake])
    # Whoever typed faces need not be told of them, so these lines come first.
    lines = [*narrate(decision.events, seat, state=state), *reply.lines]
    if decision.dice.typed and decision.dice.counted:
        decision.record(FacesTyped(decision.dice.typed))
    if state.date:
        decision.record(Dated(state.date.text))
    closed = closing(lost, Audience(before, seat), done=command.writes)
    warnings = list(reply.warnings)
    if closed:
        warnings.append(closed)
    warnings += consequences(before, state, seat)
    if not command.writes:
        lines.append(head("That was only a preview: nothing has changed."))
        return replace(reply, lines=lines, warnings=warnings, tips=())
    tips = [*reply.tips, *_next_steps(decision, before, bool(lost))] if seat.gm else reply.tips
    public = narrate(decision.events, ONLOOKER, state=state)
    return replace(reply, lines=lines, warnings=warnings, public=public, tips=tips)


def _next_steps(decision: Decision, before: State, lost_a_life: bool) -> Iterator[str]:
    if lost_a_life:
        yield "To take that back: divine undo"
    if any(isinstance(event, _URGENT) for event in decision.events):
        from .reporting import tips

        yield from tips.after(before, decision.state)


def _done_meanwhile(command: Command, context: Context) -> str:
    """Another screen may have done the same, to the same character, since this form was drawn."""
    # Anyone may be rolling at once, and a spend has its own stamp.
    if command.seen is None or command.about.access == "own":
        return ""
    mine = _concerned(context.decision.events)
    for action, undone in context.store.newest_first():
        if action.seq <= command.seen:
            break
        if undone or action.command != command.about.name:
            continue
        theirs = _concerned(action.events)
        if mine == theirs or mine & theirs:
            told = [line.text for line in narrate(action.events, GM, state=context.state)]
            return " ".join(["This may have just been done on another screen:", *told[:1]])
    return ""


def _concerned(events: Iterable[Event]) -> set[int]:
    named = (getattr(event, "who", None) for event in events)
    return {who.id for who in named if isinstance(who, Who)}


def _require_warned(command: Command, cautions: list[str]) -> None:
    """The user goes on by sending the warning back, so one that has changed is asked again."""
    warning = " ".join(" ".join(cautions).split())[: limits.TEXT].strip()
    if warning and warning != command.warned:
        raise Refusal("life_at_stake", warning)
