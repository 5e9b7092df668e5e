"""“Reroll with a point”, on a message that shows a roll made with another tool's dice."""

import re

from ..rules import limits, names, pasted
from ..rules.names import figure
from ..rules.refusals import Refusal
from ..table.text.line import Line, head
from ..table.views.offer import Arguments
from .markdown import clip
from .messages import MOST, Answer, Passage, Quoted
from .presses import Press
from .session import Session


def found_in(quoted: Quoted) -> list[Press]:
    """A preview of a reroll, for each d20 roll in the message."""
    rolls = [(passage, roll) for passage in quoted.passages for roll in _rolls(passage)]
    if not rolls:
        raise Refusal(
            "bad_expression",
            "That message shows no d20 with its face. "
            "Use /reroll and give the old roll as “was”, such as 7+4.",
        )
    previews = []
    for place, (passage, roll) in enumerate(rolls, 1):
        why, source = _why(passage, roll), f"discord:{quoted.id}:{place}"
        described: Arguments = {"was": roll.text, "why": why, "source": source, "dry_run": True}
        previews.append(Press(f"Total {figure(roll.total)} · {why}", "reroll", described))
    return previews


def ask_which(previews: list[Press], session: Session) -> Answer:
    lines = [head("Which roll do you ask the gods to change?")]
    lines += (Line(preview.label) for preview in previews[:MOST])
    if len(previews) > MOST:
        lines.append(Line("For a later one, use /reroll and give it as “was”.", "quiet"))
    return session.whisper(lines, previews)


def _rolls(passage: Passage) -> list[pasted.Pasted]:
    """A title says what kind of roll is below it. A roll above a field counts only once."""
    if not passage.field:
        return pasted.find(f"{passage.title}\n{passage.text}")
    above = (passage.title, *passage.meta.splitlines(), passage.field)
    return pasted.find("\n".join([*(line for line in above if "d20" not in line), passage.text]))


def _why(passage: Passage, roll: pasted.Pasted) -> str:
    """Such as “Ogre’s attack with a Club, Rannos”. Avrae names a field for its target."""
    title = re.sub(r" makes an? ", "’s ", passage.title.rstrip("!"), count=1)
    told = [title.replace(" attacks with ", "’s attack with ", 1) or f"{passage.whose}’s roll"]
    for part in (passage.field, roll.label):
        if part and part != "To Hit" and not any(part in earlier for earlier in told):
            told.append(part)
    return clip(names.tidy(", ".join(told)), limits.NAME)
