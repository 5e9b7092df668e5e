"""What a fight leaves for the GM to say: a verdict, an amount, its end and its XP."""

from collections.abc import Iterator

from ....rules import amending, area, questions, stamps
from ....rules.names import listed
from ....rules.questions import Question
from ....rules.records import Roll
from ....rules.state import Character, State
from ....rules.structs import replace
from ....rules.vitals import Doubt, Harm
from ...text import phrases
from ...text.audience import Audience
from .. import gm_offers
from ..offer import Arguments, Offer
from .situation import Situation

_MOST_UNPAID = 3


def undecided(audience: Audience) -> Iterator[Situation]:
    """The verdicts and amounts that the GM owes. Players are told only that they wait."""
    found: dict[str, Situation] = {}
    for question in questions.open_questions(audience.state):
        if question.harm is None or not audience.sees_sheet(question.victim.who):
            continue
        if not audience.gm:
            situation = _awaited(question, audience)
        elif question.kind == "verdict" and question.roll:
            situation = _verdict(question.roll, audience)
        else:
            situation = _amount(audience.state, question.victim, question.harm)
        found[situation.key] = replace(situation, question=True)
    yield from found.values()


def _awaited(question: Question, audience: Audience) -> Situation:
    name, roll, title = question.victim.name, question.roll, "Waiting for the GM"
    if roll is None or not audience.sees_roll(roll):
        return Situation("verdict", title, f"{name} waits for the GM’s ruling.", subject=name)
    if question.kind == "verdict":
        return replace(_verdict(roll, audience), title=title, offers=())
    text = f"{name} waits for the GM to say how much damage they take."
    return Situation("amount", title, text, subject=name, roll=roll.id)


def _verdict(roll: Roll, audience: Audience) -> Situation:
    victims = questions.awaiting_verdict(audience.state, roll)
    names = listed(victim.name for victim in victims if audience.sees_sheet(victim.who))
    title = phrases.roll_title(replace(roll, target=None), audience)
    whose = "your" if audience.gm else "the GM’s"
    result = phrases.result(roll)
    if roll.paper and not roll.described:
        result += " on the die"
    text = f"What becomes of {names} waits for {whose} verdict on {title}, now {result}."
    offers = list(gm_offers.verdicts(roll, audience))
    return Situation("verdict", "Your verdict", text, offers, roll=roll.id)


def situations(audience: Audience) -> Iterator[Situation]:
    state = audience.state
    if state.game.hosts and area.judged_saves(state):
        yield _saves(state)
    yield from _encounter(state)
    if state.options.xp:
        yield from _unpaid(state)


def _amount(state: State, victim: Character, asked: Harm) -> Situation:
    """The usual answers, and then a form for any other."""
    name, roll = victim.name, asked.waits_on
    given: Arguments = {
        "who": name,
        "roll": roll or 0,
        "stamp": stamps.of_amount(state, victim, roll),
    }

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
    change: dict[Doubt | None, str] = {
        "saved": f"{name} has now made the save",
        "failed": f"{name} has now failed the save",
        "plain": f"The hit on {name} may be no critical now",
        "critical": f"The hit on {name} is now a natural 20",
    }
    was = "It was a death effect" if asked.amount is None else f"It was {asked.amount:,} damage"
    return f"{change[asked.question]}. {was}: how much is it now?"


def _saves(state: State) -> Situation:
    damage = Offer(
        "area",
        "area",
        "Damage everyone who made these saves",
        "Damage them all",
        {"stamp": stamps.of_saves(state)},
        needs=["damage"],
    )
    savers = listed(area.saver(state, save).name for save in area.judged_saves(state))
    return Situation("saves", "Saves", f"Rolled by {savers}.", [damage], waits=False)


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
    if forfeits and state.options.earns_xp:
        text = f"{listed(forfeits)} will earn no XP for it."
    elif indebted:
        text = f"Until it ends, another point costs {listed(indebted)} no further debt."
    given: Arguments = {"stamp": stamps.of_encounter(state)}
    end = Offer("end", "end-encounter", "End the encounter", "End encounter", given)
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
