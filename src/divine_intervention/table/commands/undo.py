"""Taking the latest action back, and putting it back again."""

from functools import reduce
from typing import Annotated

from ...rules.events import Undone
from ...rules.evolve import evolve
from ...rules.refusals import Refusal
from ..catalog.command import About, Command, Context
from ..catalog.fields import DRY_RUN, STAMP
from ..catalog.reply import Reply
from ..seats import ONLOOKER, Seat
from ..text.line import Line, head, put_back, taken_back
from ..text.narration import narrate
from ..views.base import View


class Retracted(View, frozen=True):
    action: int
    command: str


class UndoneView(View, frozen=True):
    undone: Retracted


class Undo(Command, frozen=True):
    """Take back the latest action still standing. Again to go further."""

    about = About("undo", "The table", "undo", reads_log=True)
    # The action's number, as the GM's log gives it.
    stamp: Annotated[int | None, STAMP] = None
    dry_run: Annotated[bool, DRY_RUN] = False

    def run(self, context: Context) -> Reply[UndoneView]:
        action = context.store.latest_standing()
        if action is None:
            raise Refusal("nothing_to_undo", "There is nothing left to undo.")
        if self.stamp not in (None, action.seq):
            raise Refusal("stale_roll", "That is no longer the latest action. Nothing was undone.")
        context.retracts = action.seq
        context.decision.record(Undone(context.state.ids))

        def struck(seat: Seat) -> list[Line]:
            return taken_back(narrate(action.events, seat, True, state=context.state))

        data = UndoneView(Retracted(action.seq, action.command))
        if self.dry_run:
            lines = narrate(action.events, context.seat, state=context.state)
            return Reply(data, [head("Undo would take this back:"), *lines])
        return Reply(data, struck(context.seat), public=struck(ONLOOKER))


class RedoneView(View, frozen=True):
    redone: Retracted


class Redo(Command, frozen=True):
    """Put back what the latest undo took, with the same dice. Again to go further.

    Any other action ends the chance.
    """

    about = About("redo", "The table", "redo", reads_log=True)
    # The undo's number.
    stamp: Annotated[int | None, STAMP] = None
    dry_run: Annotated[bool, DRY_RUN] = False

    def run(self, context: Context) -> Reply[RedoneView]:
        undone = context.store.latest_undone()
        if undone is None:
            raise Refusal(
                "nothing_to_redo", "There is nothing to redo: that can only follow an undo."
            )
        undo, action = undone
        if self.stamp not in (None, undo):
            raise Refusal("stale_roll", "That is no longer the latest undo. Nothing was put back.")
        context.redoes = undone
        after = reduce(evolve, action.events, context.state)

        def told(seat: Seat) -> list[Line]:
            return narrate(action.events, seat, state=after)

        data = RedoneView(Retracted(action.seq, action.command))
        if self.dry_run:
            return Reply(data, [head("Redo would put this back:"), *told(context.seat)])
        return Reply(data, put_back(told(context.seat)), public=put_back(told(ONLOOKER)))
