"""What a GM at the command line could type next."""

from collections.abc import Iterator

from ...rules import questions
from ...rules.names import listed
from ...rules.state import State
from ..seats import GM
from ..text.advice import quoted
from ..text.audience import Audience
from ..views.situations import Situation, situations

_URGENT = ("last_chance", "killed", "verdict", "amount")


def after(before: State, state: State) -> Iterator[str]:
    """One tip for each question or life at stake that an action has just raised."""
    fallen = any(character.vitals.state in ("last_chance", "dead") for character in state.roster)
    if not (fallen or questions.open_questions(state)):
        return
    urgent = [found for found in situations(Audience(state, GM)) if found.kind in _URGENT]
    old = [(found.key, found.text) for found in situations(Audience(before, GM))]
    for situation in urgent:
        if (situation.key, situation.text) not in old:
            yield from _tip(situation, several_rolls=len(state.open_rolls) > 1)


def _tip(situation: Situation, several_rolls: bool) -> Iterator[str]:
    who, roll = quoted(situation.subject or ""), situation.roll
    payers = list(dict.fromkeys(offer.who or "" for offer in situation.spends))
    if situation.kind == "verdict":
        yield f"{situation.text} Give it: divine judge success|failure --roll {roll}"
    elif situation.kind == "amount":
        likely = situation.offers[0].arguments["amount"]
        yield f"{situation.text} For example: divine amend {who} {likely} --roll {roll}"
    elif payers:
        payer = quoted(payers[0])
        if roll:
            how = f"reroll {payer} --roll {roll}" if several_rolls else f"reroll {payer}"
        else:
            how = f"stabilize {payer}" if payer == who else f"stabilize {payer} --patient {who}"
        yield f"{listed(payers, 'or')} could still spend a point: divine {how}"
    elif any(barred.remedy for barred in situation.withheld):
        yield "An ally could help, if you allow it: divine set allies on"
