"""Sentences for rolls, invocations and XP."""

from collections.abc import Iterator
from typing import assert_never

from ....rules import events as e
from ....rules.names import figure, listed
from ....rules.points.invoke import NO_GOD
from .. import phrases
from ..audience import Audience
from ..line import Line, count, head

RollOrPointEvent = (
    e.Rolled | e.Judged | e.Asked | e.Rerolled | e.PointSpent | e.EncounterEnded | e.XpAwarded
)


def tell(event: RollOrPointEvent, audience: Audience) -> Iterator[Line]:
    earns_xp = audience.state.options.earns_xp
    match event:
        case e.Rolled(roll):
            # A paper roll is told by its reroll, unless it is one of the GM's saves.
            if not roll.paper or (roll.dice and not roll.described_by):
                yield from _rolled(event, audience)
        case e.Judged(roll):
            if audience.sees_roll(roll):
                yield head(
                    f"The GM judges {phrases.roll_title(roll, audience)} {phrases.verdict(roll)}."
                )
        case e.Asked():
            yield from _asked(event, audience)
        case e.Rerolled():
            yield _rerolled(event, audience)
        case e.PointSpent(who, left, artifact, cost):
            if audience.sees_sheet(who):
                if artifact:
                    yield Line(f"The point comes from {artifact}, and its power is spent.")
                balance = f"{who.name} has {count(left, 'point')} left"
                if cost == "xp" and earns_xp and not who.npc:
                    balance += " and earns no XP for this encounter"
                yield Line(f"{balance}.")
        case e.EncounterEnded(encounter, forfeits):
            yield head(f"{_encounter(encounter.id, encounter.name)} is over.")
            if forfeits and earns_xp:
                names = listed(who.name for who in forfeits)
                earn = "earns" if len(forfeits) == 1 else "earn"
                yield Line(f"{names} called on the gods, and {earn} no XP for it.")
        case e.XpAwarded():
            if audience.state.options.xp:
                yield from _awarded(event, audience)
        case _:
            assert_never(event)


def _encounter(id: int, name: str) -> str:
    return f"Encounter {id} ({name})" if name else f"Encounter {id}"


def _awarded(event: e.XpAwarded, audience: Audience) -> Iterator[Line]:
    paid = [who for who in event.paid if audience.knows(who)]
    withheld = [who for who in event.withheld if audience.knows(who)]
    alike = all(event.share_of(who) == event.share for who in paid + withheld)
    worth = f"is worth {event.share:,} XP each" if alike else "pays its XP"
    yield head(f"{_encounter(event.encounter, event.name)} {worth}.")
    yield from (Line(f"+{event.share_of(who):,} XP", "good", who.name) for who in paid)
    yield from (Line(f"forfeits {event.share_of(who):,} XP", "bad", who.name) for who in withheld)


def _rolled(event: e.Rolled, audience: Audience) -> Iterator[Line]:
    roll = event.roll
    if not audience.sees_roll(roll):
        yield head("The GM rolls in secret.")
        return
    yield head(f"{phrases.sentence(phrases.roll_title(roll, audience))}: {phrases.result(roll)}.")
    how = f"{roll.expression} rolled {phrases.faces(roll.dice)}" if roll.dice else roll.expression
    if event.replaced:
        how += f", after throwing {listed(str(face) for _, face in event.replaced[:10])} again"
    if roll.paper:
        how += " at the table"
    if audience.gm and roll.vs is not None:
        how += f", against {figure(roll.vs)}"
    yield Line(how, label=f"Roll {roll.id}")


def _rerolled(event: e.Rerolled, audience: Audience) -> Line:
    roll = event.roll
    title = phrases.sentence(phrases.roll_title(roll, audience))
    if not audience.sees_roll(roll):
        return Line("thrown again, behind the screen", label=title)
    face = roll.dice[event.place].face
    if roll.paper and not roll.described:
        change = f"{event.old} → {face}" if event.old else f"now {face}"
        return Line(f"{change} on the die, before its modifiers", label=title)
    return Line(f"{event.old} → {face}, total {phrases.result(roll)}", label=title)


def _asked(event: e.Asked, audience: Audience) -> Iterator[Line]:
    who, patient = event.who, event.patient
    god = event.god if audience.knows(who) else None
    pronoun = event.pronoun if god else "they"
    aim = f" to save {audience.name(patient)}" if patient and patient.id != who.id else ""
    if not event.answered:
        answer = "but no answer comes"
    elif pronoun == "they":
        answer = "and they answer"
    elif pronoun:
        answer = f"and {pronoun} answers"
    else:
        answer = "and is answered"
    yield head(f"{phrases.sentence(audience.name(who))} calls on {god or NO_GOD}{aim}, {answer}.")
    if event.why and audience.knows(who):
        yield Line(event.why, label="Why")
    if audience.gm and event.bluff is not None:
        yield Line(f"Tricked into it, by a Bluff of {event.bluff}.", "quiet")
    if audience.gm and event.favor_die is not None:
        typed = " (typed)" if event.favor_typed else ""
        yield Line(f"{event.favor_die}{typed} on d100, against {event.favor}%", label="Favor")
    if not event.answered:
        yield Line("It costs nothing.")
