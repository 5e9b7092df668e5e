"""The lives at stake, and the rolls that a point could change."""

from collections.abc import Iterable, Iterator

from ....rules import dying, questions, stamps, trail
from ....rules.records import Roll
from ....rules.refusals import refusal_of
from ....rules.state import Character
from ....rules.structs import replace
from ...text import phrases
from ...text.audience import Audience
from .. import gm_offers
from ..offer import Arguments, Offer, Withheld
from .situation import Situation
from .spends import Spends


def situations(audience: Audience, spends: Spends) -> Iterator[Situation]:
    state = audience.state
    known = [character for character in state.roster if audience.sees_sheet(character.who)]
    decided = [character for character in known if not questions.is_undecided(state, character)]
    for character in decided:
        if character.vitals.sinking:
            yield _sinking(character, audience, spends)
        if character.trail and (offers := list(spends.rerolls_of_harm(character))):
            yield _with(_harmed(character, audience), offers)
    dead = [character for character in decided if character.dead]
    own = audience.seat.character
    for roll in sorted(state.open_rolls, key=lambda roll: not _concerns(roll, own)):
        yield from _open_roll(roll, dead, audience, spends)
    if on_paper := list(spends.on_paper()):
        text = "A roll or a fall that was not entered here."
        yield _with(Situation("paper", "At the table", text, waits=False), on_paper)


def _concerns(roll: Roll, character: int | None) -> bool:
    return roll.roller is not None and roll.roller.id == character


def _with(situation: Situation, found: Iterable[Offer | Withheld]) -> Situation:
    offers, withheld = [], []
    for choice in found:
        if isinstance(choice, Offer):
            offers.append(choice)
        else:
            withheld.append(choice)
    return replace(situation, offers=offers, withheld=withheld)


def _sinking(patient: Character, audience: Audience, spends: Spends) -> Situation:
    name = patient.name
    if patient.vitals.state == "last_chance":
        text = f"{name} has failed the last check. Only a point can help now."
        situation = Situation("last_chance", "Last chance", text, subject=name)
    else:
        text = f"{name} is {phrases.health(patient.vitals)}."
        on_paper = patient.vitals.while_down
        situation = Situation("dying", "Dying", text, subject=name, question=on_paper)
    checks = _while_dying(patient, audience)
    return _with(situation, [*spends.rescues(patient), *checks])


def _while_dying(patient: Character, audience: Audience) -> Iterator[Offer]:
    if not audience.seat.acts_for(patient):
        return
    state, name = audience.state, patient.name
    noun = phrases.roll_noun(state.game.check_kind)
    check = Offer(
        "bleed",
        "bleed",
        f"Make {name}’s {noun}",
        noun.capitalize(),
        {"who": name, "stamp": stamps.of_dying_check(patient)},
        who=name,
        subject=name,
    )
    if refusal_of(dying.require_aidable, state, patient):
        if audience.gm:
            label = f"Let {name} die"
            yield replace(check, kind="succumb", label=label, brief="Let them die", who=None)
        return
    if state.game.hosts:
        yield check
    if audience.gm:
        aid: Arguments = {"who": name, "stamp": stamps.of_fall(patient)}
        yield Offer("aid", "aid", f"Give {name} first aid", "First aid", aid, subject=name)
    if audience.gm and patient.vitals.while_down:
        death: Arguments = {"who": name, "loose": True}
        yield Offer("slay", "slay", f"{name} has died", "They died", death, subject=name)


def _harmed(victim: Character, audience: Audience) -> Situation:
    name = victim.name
    # While a secret roll is open, that is the likelier cause for all that a player knows.
    veiled = not all(map(audience.sees_roll, audience.state.open_rolls))
    if victim.vitals.state == "well" or veiled:
        text = f"{name} has been harmed."
        return Situation("harmed", "Harmed", text, waits=False, subject=name)
    text = f"{name} is {phrases.health(victim.vitals)}. A d20 on the table may have done it."
    return Situation("felled", "Struck down", text, subject=name)


def _open_roll(
    roll: Roll, dead: list[Character], audience: Audience, spends: Spends
) -> Iterator[Situation]:
    """As a killing blow if it is one. Its offers stand once, beside the first whom it killed."""
    state = audience.state
    found = list(spends.rerolls(roll))
    if audience.gm:
        if not questions.awaiting_verdict(state, roll):
            found += gm_offers.verdicts(roll, audience)
        found += gm_offers.harms(state, roll)
    killed = [
        Situation("killed", "A killing blow", _killing(victim, roll, audience), subject=victim.name)
        for victim in dead
        if audience.sees_roll(roll) and trail.killed_by(state.game, victim, roll)
    ]
    title = phrases.sentence(phrases.roll_title(roll, audience))
    result = phrases.result(roll) if audience.sees_roll(roll) else ""
    first, *others = killed or [Situation("roll", title, result, waits=False)]
    for situation in (_with(first, found), *others):
        yield replace(situation, roll=roll.id)


def _killing(victim: Character, roll: Roll, audience: Audience) -> str:
    if _concerns(roll, victim.id) and roll.kind != "attack" and not roll.success:
        return f"{victim.name} has failed a {phrases.roll_noun(roll.kind)}, and died."
    title = phrases.roll_title(replace(roll, target=None), audience)
    return f"{victim.name} has been killed by {title}."
