"""What a fight leaves for the GM to say: a verdict, an amount, its end and its XP."""

from collections.abc import Iterator

from ....rules import amending, harm
from ....rules.names import listed
from ....rules.stamps import stamp
from ....rules.state import Character, State
from ....rules.vitals import Harm, Question
from ...text import phrases
from ...text import stakes as words
from ...text.audience import Audience
from .. import gm_offers
from ..offer import Arguments, Offer
from .situation import Situation

_MOST_UNPAID = 3


def situations(audience: Audience) -> Iterator[Situation]:
    state = audience.state
    for roll in state.open_rolls:
        if harm.awaiting_verdict(state, roll):
            text = f"Harm hangs on {phrases.roll_title(roll, audience)}, which needs your verdict."
            verdicts = list(gm_offers.verdicts(roll, audience))
            yield Situation("verdict", "Your verdict", text, verdicts, roll=roll.id)
    for victim in state.roster:
        # An amendment takes the latest question on its roll.
        latest = {asked.roll or asked.passed: asked for asked in amending.questions(victim)}
        for id, asked in latest.items():
            yield _amount(state, victim, id, asked)
    if state.game.hosts and harm.judged_saves(state):
        yield _saves(state)
    yield from _encounter(state)
    if state.options.xp:
        yield from _unpaid(state)


def _amount(state: State, victim: Character, roll: int | None, asked: Harm) -> Situation:
    """The usual answers, and then a form for any other."""
    name = victim.name
    given: Arguments = {"who": name, "roll": roll or 0, "stamp": stamp(state, "amend", victim)}

    def offer(label: str, brief: str, arguments: Arguments) -> Offer:
        needs = [] if "amount" in arguments else ["amount"]
        return Offer("amend", "amend", label, brief, arguments, None, roll, name, needs)

    offers = []
    for amount in amending.likely_amounts(state.game, asked):
        brief = f"{amount:,} damage" if amount else "No damage"
        offers.append(offer(f"{name} takes {brief.lower()}", brief, given | {"amount": amount}))
    offers.append(offer(f"Give {name}’s damage", "Another amount", given))
    text = _what_changed(name, asked)
    return Situation("amount", "How much damage?", text, offers, subject=name, roll=roll)


def _what_changed(name: str, asked: Harm) -> str:
    change: dict[Question | None, str] = {
        "saved": f"{name} has now made the save",
        "failed": f"{name} has now failed the save",
        "plain": f"The hit on {name} may be no critical now",
        "critical": f"The hit on {name} is now a natural 20",
    }
    was = "It was a death effect" if asked.amount is None else f"It was {asked.amount:,} damage"
    stands = f"{asked.dealt:,}" if asked.dealt else "none"
    return f"{change[asked.question]}. {was}, and counts as {stands} for now."


def _saves(state: State) -> Situation:
    area = Offer(
        "area",
        "area",
        "Damage everyone who made these saves",
        "Damage them all",
        {},
        needs=["damage"],
        warning=words.already_harmed(state),
    )
    savers = listed(harm.saver(state, save).name for save in harm.judged_saves(state))
    return Situation("saves", "Saves", f"Rolled by {savers}.", [area], waits=False)


def _encounter(state: State) -> Iterator[Situation]:
    """Only while there is something to end."""
    pcs = [character for character in state.roster if not character.npc]
    forfeits = [pc.name for pc in pcs if pc.id in state.forfeits]
    fought = any(pc.trail or pc.vitals.while_down for pc in pcs)
    rerolled = any(roll.callers or roll.unheard for roll in state.open_rolls)
    if not (state.forfeits or state.indebted or fought or rerolled):
        return
    indebted = [pc.name for pc in pcs if pc.id in state.indebted]
    text = "Is it over?"
    if forfeits:
        text = f"{listed(forfeits)} will earn no XP for it."
    elif indebted:
        text = f"Until it ends, another point costs {listed(indebted)} no further debt."
    end = Offer("end", "end-encounter", "End the encounter", "End encounter", {})
    yield Situation("encounter", "This encounter", text, [end])


def _unpaid(state: State) -> Iterator[Situation]:
    """The latest few, newest first. Any older ones share one item."""
    unpaid = list(state.unpaid.values())[::-1]
    for encounter in unpaid[:_MOST_UNPAID]:
        name = encounter.name or f"Encounter {encounter.id}"
        given: Arguments = {"encounter": encounter.id}
        pay = Offer("award", "award", f"Pay the XP for {name}", "Pay XP", given, needs=["xp"])
        yield Situation("unpaid", "XP not yet paid", name, [pay], number=encounter.id)
    if older := len(unpaid[_MOST_UNPAID:]):
        pay = Offer("award", "award", "Pay older XP", "Pay XP", {}, needs=["encounter", "xp"])
        yield Situation("unpaid", "XP not yet paid", f"{older:,} older", [pay])
