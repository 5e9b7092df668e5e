"""What a GM at the command line could type next."""

import re
from collections.abc import Iterator

from ...rules.names import listed
from ...rules.state import State
from ..seats import GM
from ..views.prompts import prompts
from .audience import Audience


def quoted(name: str) -> str:
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'


def after(before: State, state: State) -> Iterator[str]:
    """One tip for each prompt that an action has just raised."""
    raised = list(prompts(state, GM))
    if not raised:
        return
    from ..views.offers import Offering

    old, offers = list(prompts(before, GM)), Offering(Audience(state, GM)).to(GM)
    for prompt in (each for each in raised if each not in old):
        who, roll = prompt.who, prompt.roll
        if who is None:
            yield f"{prompt.text} Give it: divine judge success|failure"
            continue
        if prompt.kind == "amount":
            ready = (each for each in offers.ready if each.kind == "amend")
            likely = next(each for each in ready if (each.subject, each.roll) == (who, roll))
            how = f"amend {quoted(who)} {likely.arguments['amount']} --roll {roll}"
            yield f"{prompt.text} For example: divine {how}"
            continue
        spends = (offer for offer in offers.ready if offer.kind in ("reroll", "stabilize"))
        fitting = (each for each in spends if (each.roll == roll if roll else each.subject == who))
        callers = list(dict.fromkeys(each.who for each in fitting if each.who))
        if not callers:
            if any(each.remedy and each.roll == roll for each in offers.withheld):
                yield "An ally could help, if you allow it: divine set allies on"
            continue
        caller = who if who in callers else callers[0]
        if roll:
            how = f"reroll {quoted(caller)}" + f" --roll {roll}" * (len(state.open_rolls) > 1)
        else:
            how = f"stabilize {quoted(caller)}" + f" --patient {quoted(who)}" * (caller != who)
        yield f"{listed(callers, 'or')} could still spend a point: divine {how}"
