"""Sentences for pleas, prayers, debts and the pantheon."""

from collections.abc import Iterator
from typing import assert_never

from ....rules import events as e
from ....rules.names import figure, listed
from ....rules.records import Outcome, Prayer
from .. import debts, phrases
from ..audience import Audience
from ..line import Line, Tone, count, head, signed

_TONES: dict[Outcome, Tone] = {
    "granted": "good",
    "conditional": "good",
    "unanswered": "plain",
    "retribution": "bad",
}


def tell(event: e.PrayerEvent, audience: Audience, undone: bool) -> Iterator[Line]:
    match event:
        case e.Pleaded(plea):
            if audience.knows(plea.who):
                yield head(f"{plea.who.name} pleads with {plea.god}: “{plea.text}”")
                if plea.pledge:
                    yield Line(f"“{plea.pledge}”", label="Pledge")
                yield Line("waits for the GM’s judgement", "quiet", f"Plea {plea.id}")
        case e.PleaDismissed(plea, withdrawn):
            if audience.knows(plea.who):
                name = plea.who.name
                deed = f"{name} withdraws their" if withdrawn else f"The GM sets aside {name}’s"
                yield head(f"{deed} plea to {plea.god}.")
        case e.Prayed(prayer):
            if audience.sees_prayer(prayer):
                yield from prayed(prayer, audience)
        case e.PledgeSetAside(prayer):
            if prayer.who and audience.sees_prayer(prayer):
                yield head(f"The GM sets aside {prayer.who.name}’s pledge to {prayer.god}.")
        case e.DebtOpened(debt) | e.DebtWritten(debt) | e.DebtSettled(debt):
            # Undoing a reveal hides the terms again.
            told = audience.gm or (audience.sees_terms(debt) and not undone)
            if audience.knows_of(debt) and (told or not debt.secret):
                yield from _debt(event, told)
        case e.Countered(prayer_id, who, god, by, secret):
            if audience.hears_of(who, secret):
                yield head(f"{by} undoes the aid that {god} gave {who.name} in prayer {prayer_id}.")
        case e.Noted(text, prayer_id, secret, who):
            if audience.hears_of(who, secret):
                about = [f"Of prayer {prayer_id}"] if prayer_id else []
                if secret:
                    about.append("secret")
                yield Line(text, "story", ", ".join(about).capitalize())
        case e.GodRenamed(old, new):
            yield head(f"{old} is now called {new}.")
        case e.PantheonSet(gods, added, changed, removed):
            yield head(f"The pantheon now has {count(len(gods), 'god') if gods else 'no gods'}.")
            for label, names in (("Added", added), ("Changed", changed), ("Removed", removed)):
                if names:
                    yield Line(listed(names), label=label)
        case _:
            assert_never(event)


def _debt(event: e.DebtOpened | e.DebtWritten | e.DebtSettled, told: bool) -> Iterator[Line]:
    debt = event.debt
    label = f"Debt {debt.id}"
    sentence = debts.sentence(debt, told)
    if isinstance(event, e.DebtOpened):
        yield Line(sentence, label=label)
    elif isinstance(event, e.DebtSettled):
        yield head(debts.settled(debt, told))
        if told and debt.text:
            yield Line(debt.text, "quiet", label)
    elif told:
        yield head(sentence)
        if not debt.revealed:
            yield Line("hidden from the players", "quiet", label)


def prayed(prayer: Prayer, audience: Audience) -> Iterator[Line]:
    caller = "A prayer to"
    if prayer.who:
        caller = f"{prayer.who.name} prays {'in secret to' if prayer.secret else 'to'}"
    aim = f" for {prayer.on_behalf}" if prayer.on_behalf else ""
    aim += f" against {audience.name(prayer.against)}" if prayer.against else ""
    yield head(f"{caller} {prayer.god}{aim}{f': “{prayer.plea}”' if prayer.plea else '.'}")
    if prayer.pledge:
        yield Line(f"“{prayer.pledge}”", label="Pledge")
    if prayer.total is None:
        call = "forbidden, so it fails without a die"
    else:
        yield Line(phrases.modifiers(prayer.modifiers, prayer.why), label="Modifiers")
        sign = signed(prayer.modifier)
        sum = f" {sign[0]} {sign[1:]} = {figure(prayer.total)}" if prayer.modifier else ""
        call = (
            f"{prayer.first}{sum}, needing {prayer.target}: {'' if prayer.aided else 'not '}heard"
        )
    yield Line(call, label="The call")
    faces = {0: "no face", 20: "any face"}.get(prayer.within, phrases.d20_range(prayer.within))
    second = (
        f"{prayer.second}, where {faces} brings {'a condition' if prayer.aided else 'punishment'}"
    )
    yield Line(second, label="Conditions" if prayer.aided else "Retribution")
    sentence = f"{prayer.outcome.title()}: {phrases.outcome(prayer.outcome, prayer.god)}"
    yield Line(sentence, _TONES[prayer.outcome], f"Prayer {prayer.id}" if prayer.id else "")
