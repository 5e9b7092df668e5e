"""Bonus points, for deeds that please a god."""

from typing import Annotated

from ...rules.points import balance
from ...rules.prayers import pantheon
from ...rules.refusals import Refusal
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import Field
from ..catalog.reply import Reply
from ..views.base import View


class Granted(View, frozen=True):
    granted: list[str]


class Grant(Command, frozen=True):
    """Grant a bonus point to one character, or to all who worship a god."""

    about = About("grant", "Points", 'grant --god Larani --reason "Restored the temple"')
    who: Annotated[str | None, fields.character("Who gets it.", positional=True)] = None
    god: Annotated[str | None, fields.god("Or everyone who worships this god.")] = None
    reason: Annotated[str, Field("text", "The deed that earned it.")] = ""

    def run(self, context: Context) -> Reply[Granted]:
        state = context.state
        state.require("points")
        if self.who and not self.god:
            blessed = [context.character(self.who)]
        elif self.god and not self.who:
            god = pantheon.worshipped(state, self.god) or pantheon.of(state).find(self.god).name
            blessed = balance.worshippers(state, god)
        else:
            raise Refusal(
                "invalid", "Name either a character or a god.", "See: divine grant --help"
            )
        balance.grant(context.decision, blessed, self.reason)
        return Reply(Granted([character.name for character in blessed]))
