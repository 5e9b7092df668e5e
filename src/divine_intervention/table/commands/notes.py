"""Notes of what happened."""

from typing import Annotated

from ...rules import notes
from ...rules.refusals import Refusal
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import ID, Field
from ..catalog.reply import Reply
from ..views.base import View
from .lookups import past_prayer


class NoteView(View, frozen=True):
    note: str
    prayer: int | None
    secret: bool


class Note(Command, frozen=True):
    """Write down what happened, for the log and the chronicle."""

    about = About("note", "The table", 'note "The bandits are hanged." --prayer 5')
    text: Annotated[str, Field("text", "What happened.", positional=True)]
    prayer: Annotated[
        int | None, Field("number", "The prayer that it came of.", ID, feature="prayers")
    ] = None
    secret: Annotated[bool, fields.flag("Only the GM may read it.")] = False

    def run(self, context: Context) -> Reply[NoteView]:
        if not self.text:
            raise Refusal("invalid", "A note needs words. Say what happened.")
        prayer = past_prayer(context, self.prayer) if self.prayer else None
        note = notes.write(context.decision, self.text, prayer, self.secret)
        return Reply(NoteView(self.text, self.prayer, note.secret))
