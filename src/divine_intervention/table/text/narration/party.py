"""Sentences for the campaign's settings and its characters."""

from collections.abc import Iterator
from typing import assert_never

from ....rules import events as e
from ....rules.games import GAMES
from ....rules.records import Who
from ....rules.state import State
from .. import debts, phrases
from ..audience import Audience
from ..line import Line, count, head

_OPTIONS = {
    ("points", True): "Points are on.",
    ("points", False): "Points are off.",
    ("prayers", True): "Prayers are on.",
    ("prayers", False): "Prayers are off.",
    ("allies", True): "Allies may now reroll after one another, and stabilise one another.",
    ("allies", False): "Allies may no longer reroll after one another, or stabilise one another.",
    ("stack_relics", True): "A relic and an amulet now give +2 each.",
    ("stack_relics", False): "A relic and an amulet now give +2 between them.",
    ("typed_dice", True): "Players may type the faces of their own dice.",
    ("typed_dice", False): "Only the GM may type the faces of real dice.",
    ("gain", "since-joining"): "A point now comes every two levels after joining.",
    ("gain", "even-levels"): "A point now comes at each even level.",
    ("xp", True): "The campaign now keeps XP.",
    ("xp", False): "The campaign now keeps no XP totals.",
    ("cost", "xp"): "A point now costs that encounter’s XP.",
    ("cost", "debt"): "A point now costs a debt to the payer’s god, once an encounter.",
    ("cost", "none"): "A point now costs nothing besides itself.",
}


CampaignEvent = e.Begun | e.GameSet | e.OptionSet | e.DateSet


def tell(event: e.PartyEvent, audience: Audience, asked_for: bool) -> Iterator[Line]:
    """An event that was not `asked_for` followed from another of the same action."""
    if isinstance(event, CampaignEvent):
        yield from _campaign(event, audience, asked_for)
        return
    if isinstance(event, e.ArtifactGiven):
        if audience.gm or (event.who and audience.sees_sheet(event.who)):
            yield from _artifact(event)
        return
    if not audience.knows(event.who):
        return
    state = audience.state
    match event:
        case e.Joined():
            yield _joined(event, audience)
        case e.Renamed(who, name):
            yield head(f"{who.name} is now called {name}.")
        case e.Retired(who, back):
            yield head(f"{who.name} {'returns to the table' if back else 'retires'}.")
        case e.HiddenSet(who, hidden):
            if audience.gm:
                yield head(
                    f"{who.name} is now {'hidden from' if hidden else 'known to'} the players."
                )
        case e.SheetRead():
            pass
        case e.LevelSet(who, level, earned):
            if state.game.hosts:
                yield _level(who, f"is now level {level}", earned, state)
        case e.LevelCorrected(who, level, points):
            if state.game.hosts:
                yield _level(who, f"is corrected to level {level}", points, state)
        case e.GodSet(who, god, reason, former):
            faith = f"now worships {god}" if god else f"renounces {former or 'their god'}"
            yield head(f"{who.name} {faith}{_because(reason) or '.'}")
        case e.PietySet(who, god, piety, reason):
            held = f"piety +{piety}" if piety else "no piety"
            yield Line(f"{held} towards {god}{_because(reason)}", label=who.name)
        case e.FavorSet(who, favor, reason):
            if audience.gm:
                rating = "no Favor rating" if favor is None else f"Favor {favor}%"
                yield Line(rating + _because(reason), label=who.name)
        case e.PointsSet(who, points):
            if audience.sees_sheet(who):
                yield Line(f"set to {count(points, 'point')}", label=who.name)
        case e.XpSet(who, xp):
            if state.options.xp:
                yield Line(f"set to {xp:,} XP", label=who.name)
        case e.PointGranted(who, reason):
            if audience.sees_sheet(who):
                yield head(f"{who.name} is granted a point{_because(reason) or '.'}")
        case _:
            assert_never(event)


def _campaign(event: CampaignEvent, audience: Audience, asked_for: bool) -> Iterator[Line]:
    match event:
        case e.Begun(game):
            yield head(f"The campaign begins{playing(game)}.")
        case e.GameSet(game):
            yield head(f"The campaign goes on{playing(game) or ' with no host game'}.")
        case e.OptionSet(option, value):
            if asked_for or option != "cost" or audience.state.options.points:
                yield head(_OPTIONS.get((option, value), f"{option} is set to {value}."))
        case e.DateSet(_, text, days):
            way = "later" if days and days > 0 else "earlier"
            moved = f", {count(abs(days), 'day')} {way}" if days else ""
            yield head(f"It is now {text}{moved}.")
            for id in event.fallen_due:
                if audience.gm and id in audience.state.debts:
                    yield Line(debts.falls_due(audience.state.debts[id]), "bad", f"Debt {id}")
        case _:
            assert_never(event)


def _artifact(event: e.ArtifactGiven) -> Iterator[Line]:
    who, artifact = event.who, event.artifact
    if who is None:
        yield head(f"Nobody bears {artifact.name}, {phrases.artifact_noun(artifact)}.")
        return
    if artifact.bearer is None:
        yield head(f"{who.name} no longer bears {artifact.name}.")
        return
    yield head(f"{who.name} now bears {artifact.name}, {phrases.artifact_noun(artifact)}.")
    if artifact.amulet:
        yield Line("It counts in all their prayers.", "good")
    elif artifact.relic:
        yield Line(f"It counts in their prayers to {artifact.god}.", "good")
    if event.usable:
        yield Line("Its point is theirs to spend.", "good")
    elif artifact.spent:
        yield Line("Its point has been spent.")
    elif artifact.lends_point:
        yield Line(f"Its point answers only to a worshipper of {artifact.god}.")


def playing(game: str) -> str:
    return f", playing {GAMES[game].title}" if GAMES[game].hosts else ""


def _because(reason: str) -> str:
    return f": {reason}" if reason else ""


def _level(who: Who, text: str, points: int, state: State) -> Line:
    if points and state.options.points:
        text += f", and {'earns' if points > 0 else 'gives back'} {count(abs(points), 'point')}"
    return head(f"{who.name} {text}.")


def _joined(event: e.Joined, audience: Audience) -> Line:
    who, state = event.who, audience.state
    facts = []
    if state.game.hosts and event.level:
        facts.append(f"level {event.level}")
    if event.god:
        facts.append(f"worships {event.god}")
    if audience.sees_sheet(who):
        if state.options.points and event.devotion:
            facts.append(event.devotion)
        if state.game.hosts and event.vitals.hp is not None:
            facts.append(phrases.health(event.vitals))
        if state.options.points:
            facts.append(count(event.points, "point"))
    joins = f"{who.name} joins"
    if who.npc:
        joins += " as a hidden NPC" if who.hidden else " as an NPC"
    return head(f"{joins}: {', '.join(facts)}." if facts else f"{joins}.")
