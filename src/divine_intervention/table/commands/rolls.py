"""Rolls, and the GM's verdicts on them."""

from typing import Annotated

from ...rules import names, notation, rolls, stamps
from ...rules.records import RollKind
from ...rules.state import State
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import DICE, ID, STAMP, Field
from ..catalog.reply import Reply
from ..views.base import View
from ..views.rolls import RollView
from ..views.rolls import roll as roll_view


class RolledView(View, frozen=True):
    roll: RollView


class MakeRoll(Command, frozen=True):
    """Roll dice. A point can reroll a d20 until the next one."""

    about = About(
        "roll", "In a fight", "roll Ogre d20+8 --kind attack --vs 18 --target Rannos", "own"
    )
    who: Annotated[
        str, fields.character("A character’s exact name, or any other.", positional=True)
    ]
    expression: Annotated[str, Field("expression", "Such as d20+5 adv.", positional=True)]
    kind: Annotated[
        RollKind, Field("choice", "What it is for.", choices=("attack", "save", "check", "damage"))
    ] = "check"
    vs: Annotated[int | None, Field("number", "The AC or DC to reach.", gm_only=True)] = None
    target: Annotated[str | None, fields.character("Who is attacked, by exact name.")] = None
    together: Annotated[bool, fields.flag("Rolled at the same moment as the last d20.")] = False
    secret: Annotated[bool, Field("flag", "Players see only that you rolled.", gm_only=True)] = (
        False
    )
    dice: Annotated[tuple[int, ...], DICE] = ()

    def actor(self, state: State) -> int:
        return state.combatant(self.who).id

    def run(self, context: Context) -> Reply[RolledView]:
        state = context.known
        read = notation.parse if self.kind == "damage" else notation.parse_d20
        roll = rolls.make(
            context.decision,
            state.combatant(self.who),
            read(self.expression),
            self.kind,
            vs=self.vs,
            target=state.combatant(self.target) if self.target else None,
            together=self.together,
            secret=self.secret,
        )
        return Reply(
            RolledView(roll_view(context.state, roll, context.seat)), warnings=self._slips(state)
        )

    def _slips(self, state: State) -> list[str]:
        """Harm would not hang on a check, or on a roll whose victim was taken for a monster."""
        if self.target and self.kind == "check":
            return ["This is a check, so a reroll of it takes no damage back. Was it an attack?"]
        victim = {"attack": self.target, "save": self.who}.get(self.kind)
        return taken_for_a_monster(state, victim) if victim else []


def taken_for_a_monster(state: State, name: str) -> list[str]:
    if state.combatant(name).id:
        return []
    likely = names.slips(name, [character.name for character in state.roster])
    return [f"{name} is taken for a monster. Did you mean {likely[0]}?"] if likely else []


class Judge(Command, frozen=True):
    """Give your verdict on a roll that has no target number. For an attack, success is a hit."""

    about = About("judge", "In a fight", "judge failure")
    verdict: Annotated[
        str, Field("choice", "How the roll went.", choices=("success", "failure"), positional=True)
    ]
    roll: Annotated[int | None, Field("number", "Which roll, if that is not plain.", ID)] = None
    stamp: Annotated[int | None, STAMP] = None

    def run(self, context: Context) -> Reply[RolledView]:
        asked = rolls.to_judge(context.state, self.roll)
        stamps.require_fresh(self.stamp, stamps.of_verdict(asked))
        roll = rolls.judge(context.decision, asked, self.verdict == "success")
        return Reply(RolledView(roll_view(context.state, roll, context.seat)))
