"""What an action puts beyond help, or brings on unnoticed."""

from collections.abc import Iterator, Sequence

from ...rules import debts, harm, questions
from ...rules.points.stakes import Stake
from ...rules.state import State
from ...rules.structs import replace
from ..seats import Seat
from . import phrases
from .audience import Audience
from .debts import sentence as debt_sentence


def closing(lives: Sequence[Stake], audience: Audience, done: bool = False) -> str:
    """Such as “This closes Ogre’s attack, which killed Rannos and can still be rerolled.”"""
    return " ".join(dict.fromkeys(_closing(life, audience, done) for life in lives))


def _closing(stake: Stake, audience: Audience, done: bool) -> str:
    name = stake.victim.name
    if stake.roll is None:
        return (
            f"That ended {name}’s last chance."
            if done
            else f"This ends {name}’s last chance: they die."
        )
    title = phrases.roll_title(replace(stake.roll, target=None), audience)
    closes = f"{'That closed' if done else 'This closes'} {title}"
    return f"{closes}, which killed {name} and {'could' if done else 'can'} still be rerolled."


def consequences(before: State, state: State, seat: Seat) -> Iterator[str]:
    """What an action has brought on that the table might overlook."""
    for now in filter(seat.sees_sheet, state.roster):
        was = before.characters.get(now.id, now)
        if was is now or questions.is_undecided(state, now):
            continue
        if save := harm.massive(state.game, was, now):
            yield f"That is massive damage: {now.name} must make a {save}, or die."
        was_dead = was.dead and not questions.is_undecided(before, was)
        if seat.gm and now.dead and not was_dead and (owed := debts.open_to(state, now.id)):
            terms = [f"{debt_sentence(debt, True).rstrip('.')}." for debt in owed[:10]]
            yield " ".join([f"{now.name} dies in debt.", *terms])
