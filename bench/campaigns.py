"""Long campaigns for the benchmark, played through the real engine with seeded dice."""

import random
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from divine_intervention.rules.events import Begun
from divine_intervention.rules.refusals import Refusal
from divine_intervention.rules.state import State
from divine_intervention.storage import history
from divine_intervention.storage.action import Action
from divine_intervention.storage.home import Home
from divine_intervention.table import registry
from divine_intervention.table.catalog import binding
from divine_intervention.table.execution import context_for, decide
from divine_intervention.table.seats import GM

PARTY = {"Rannos": "Larani", "Lars": "Peoni", "Davion": "Ilvir", "Mira": "Halea", "Tam": "Siem"}
ACTIONS_A_NIGHT = 200

Request = tuple[str, dict[str, Any]]


def _encounter(chance: random.Random) -> Iterator[Request]:
    """About 40 actions. Every second has a reroll, every fifth a prayer, and every tenth a vow."""
    for _ in range(12):
        who = chance.choice(list(PARTY))
        attack = {"expression": "d20+6", "kind": "attack", "vs": 16}
        yield "roll", {"who": who, "target": "Orc", **attack}
        yield "roll", {"who": "Orc", "target": who, **attack}
        yield "damage", {"who": who, "expression": "d6+1"}
    if chance.random() < 1 / 2:
        yield "grant", {"who": who, "reason": "A deed that their god favours"}
        yield "reroll", {"who": who}
    if chance.random() < 1 / 5:
        yield "pray", {"who": who, "to": PARTY[who], "plea": "See us safely through the pass"}
    if chance.random() < 1 / 10:
        yield "owe", {"who": who, "text": "A pilgrimage", "due": "in 3 months"}
    yield "date", {"when": "+2 days"}
    yield "end-encounter", {"xp": 1500}
    for who in PARTY:
        yield "heal", {"who": who, "expression": "100"}


def _requests(chance: random.Random) -> Iterator[Request]:
    for who, god in PARTY.items():
        yield "add", {"who": who, "level": 5, "hp": 100, "god": god, "piety": 2}
    yield "date", {"when": "1 Nuzyael 720"}
    while True:
        yield from _encounter(chance)


def play(home: Home, name: str, actions: int) -> None:
    """Make a campaign of this many actions, in one transaction, a game night each week."""
    chance, state, seq = random.Random(1), State(), 1
    start = datetime(2016, 1, 7, 19, tzinfo=UTC)
    requests = _requests(chance)
    with home.creating(name) as store:
        store.append(Action(seq, start.isoformat(), 0, "new", (Begun("3.5"),)))
        while seq < actions:
            word, arguments = next(requests)
            command = binding.bind(registry.find(word), arguments)
            night, minute = divmod(seq, ACTIONS_A_NIGHT)
            now = start + timedelta(weeks=night, minutes=minute)
            context = context_for(
                command, state, GM, home, store, lambda sides: chance.randint(1, sides), now
            )
            try:
                decide(command, context)
            except Refusal:
                continue
            state, seq = context.state, seq + 1
            store.append(Action(seq, context.time, 0, word, tuple(context.decision.events)))
        history.rebuild(store)


if __name__ == "__main__":
    for size in sys.argv[1:]:
        play(Home(), size, int(size))
