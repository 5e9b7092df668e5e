"""Lines for the commands that answer with data."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from fractions import Fraction

from ..table import glance
from ..table.command import Json
from ..table.lines import Line, head, percent
from ..table.narrate_prayers import modifiers
from .markdown import clip

_OUTCOMES = ("granted", "conditional", "unanswered", "retribution")
_BAR = 10


def draw(command: str, data: Json) -> list[Line]:
    if command in glance.CHANCES:
        return [_chance(label, data[name]) for name, label in glance.CHANCES[command].items()]
    return list(_DRAWINGS[command](data)) if command in _DRAWINGS else []


def _status(data: Json) -> Iterator[Line]:
    yield head(glance.title(data))
    for each in data["characters"]:
        told = glance.standing(each, data["options"]["points"])
        text = " · ".join(filter(None, told))
        yield Line(text, "bad" if told.state else "plain", each["name"])
    if not data["characters"]:
        yield Line("Nobody has joined yet. The GM adds characters with /add or /import.")
    yield from (Line(prompt["text"], "bad") for prompt in data["prompts"])
    for title, lines in glance.sections(data).items():
        yield head(title)
        yield from lines
        if title == glance.OPEN_DEBTS and (older := glance.older_debts(data)):
            yield Line(f"And {older} older: /debts", "quiet")


def _log(data: Json) -> Iterator[Line]:
    day = None
    for entry in data["log"]:
        if day != (day := datetime.fromisoformat(entry["time"]).date()):
            yield Line(str(day), "quiet")
        yield from glance.entry(entry)


def _debts(data: Json) -> Iterator[Line]:
    yield head(glance.debts_title(data["debts"]))
    yield from map(glance.debt, data["debts"])


def _gods(data: Json) -> Iterator[Line]:
    if god := data.get("god"):
        yield head(god["name"])
        yield from _counsel(data)
    elif "gods" in data:
        yield head("The gods")
        for god in data["gods"]:
            serves = f" (serves {god['master']})" if god["master"] else ""
            yield Line(glance.god_numbers(god), label=god["name"] + serves)
        yield Line("For what one of them cares about, give /gods a name.", "quiet")


def _counsel(data: Json) -> Iterator[Line]:
    for fact in glance.god_facts(data["god"]):
        yield Line(fact.text.replace("\n", " · "), label=fact.label)
    yield Line(" ".join(data["concord"]), "quiet", "The Concord")


def judging(plea: Json, god: Json, odds: Json) -> Iterator[Line]:
    """All that the GM needs to weigh a plea, with the chance of aid for each worth."""
    yield head(f"{plea['who']} pleads with {plea['god']}: “{clip(plea['plea'], 300)}”")
    if plea["pledge"]:
        yield Line(f"“{clip(plea['pledge'], 200)}”", label="Pledge")
    yield from _counsel(god)
    held = modifiers(tuple(odds["neutral"]["modifiers"].items()))
    chances = ", ".join(f"{percent(each['aid'])} if {worth}" for worth, each in odds.items())
    yield Line(held, label="Modifiers so far")
    yield Line(chances, label="Chance of aid")
    yield head(f"How does {plea['god']} see it?")


def _chance(label: str, chance: str) -> Line:
    full = round(Fraction(chance) * _BAR)
    return Line(f"{'▰' * full}{'▱' * (_BAR - full)} {label}: {percent(chance)}")


def _prayer(data: Json) -> Iterator[Line]:
    return (_chance(outcome.title(), data[outcome]) for outcome in _OUTCOMES)


def _ranking(data: Json) -> Iterator[Line]:
    yield head("The gods, by the chance of aid")
    for god in data["gods"]:
        aid, free, harm = (percent(god[name]) for name in ("aid", "granted", "retribution"))
        yield Line(f"{aid} aid ({free} free), {harm} retribution", label=god["name"])


_DRAWINGS: dict[str, Callable[[Json], Iterable[Line]]] = {
    "status": _status,
    "log": _log,
    "debts": _debts,
    "gods": _gods,
    "odds pray": _prayer,
    "odds gods": _ranking,
}

HELP = (
    head("Divine Intervention"),
    Line("/roll rolls, and a d20 gets a Reroll button. Whoever presses it pays.", label="Players"),
    Line("/reroll with paper is for a die that another bot rolled, or a real one."),
    Line("/stabilize stops you dying, and /plead sends a prayer to the GM."),
    Line("/status, /log, /debts, /gods and /odds answer to you alone.", label="Anyone"),
    Line("/campaign start, /add each character, then /campaign seat their player.", label="GM"),
    Line("/roll with vs, /damage and /end-encounter run a fight. /undo takes anything back."),
    Line("A point costs its payer the encounter’s XP. Secrets go only to the GM.", "quiet"),
)
