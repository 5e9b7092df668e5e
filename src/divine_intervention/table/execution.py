"""Running one command on a state."""

import os
from collections.abc import Callable
from datetime import datetime

from ..rules.decision import Decision
from ..rules.dice import Dice, Roller
from ..rules.refusals import Refusal
from ..rules.state import State
from ..storage.home import Home
from ..storage.store import Store
from .catalog.command import Command, Context
from .catalog.reply import Reply
from .seats import Seat
from .text import advice
from .views.base import View

Clock = Callable[[], datetime]


def system_roller(sides: int) -> int:
    """`random` is slow to import. With 128 bits, no face is likelier by 1 part in 10^34."""
    return int.from_bytes(os.urandom(16)) % sides + 1


def local_time() -> datetime:
    return datetime.now().astimezone()


def context_for(
    command: Command,
    state: State,
    seat: Seat,
    home: Home,
    store: Store | None,
    roller: Roller,
    now: datetime,
) -> Context:
    dice = Dice(roller, getattr(command, "dice", ()))
    decision = Decision(state, dice, now.date().isoformat(), int(now.timestamp()))
    return Context(decision, seat, home, store, now.isoformat(timespec="seconds"))


def decide(command: Command, context: Context) -> Reply[View]:
    decision, before = context.decision, context.state
    try:
        reply = command.run(context)
    except Refusal as refusal:
        refusal.cli = advice.to_type(refusal)
        raise
    decision.dice.finish()
    if not decision.events or context.retracts:
        return reply
    # A command that only reads need not load it.
    from .aftermath import concluded

    return concluded(command, context, before, reply)
