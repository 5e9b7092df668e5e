"""What to type next after a refusal. Pages and Discord get none of it."""

import re

from ...rules.refusals import Choice, Refusal

_MOST_CHOICES = 4
# By the step of a `Next`, whose name and number fill them in.
ADVICE = {
    "status": "To see what is open or waiting: divine status",
    "verdict": "To answer: divine judge success|failure --roll {number}",
    "amount": "To answer: divine amend {name} AMOUNT --roll {number}",
    "fate": "To answer: divine aid|heal|stabilize|slay {name}",
    "was": "Give it as --was 11+8.",
    "area": "For example: divine area 8d6 --vs 15 --save Ann=+2 --save Bob=14+3",
    "set_hp": "To set their hp: divine edit {name} --hp N",
    "revive": "The GM can bring them back: divine revive {name}",
    "stabilize_at": "To spend a point with hp kept on paper: divine stabilize {name} --at HP",
    "heal": "To heal: divine heal {name} HP",
    "stabilize": "To spend one: divine stabilize {name}",
    "set_xp": "To correct someone’s XP: divine edit WHO --xp N",
    "harm_first": "Enter it first, or leave out --harmed.",
    "grant": "The GM can grant one: divine grant {name}",
    "paper_harm": "If a paper roll did: divine reroll {name} --paper --harmed {name}",
    "allies": "To let allies help: divine set allies on",
    "bleed": "For one that was rolled at the table: divine bleed {name} --dice N",
    "paper": "For one that was rolled at the table: divine reroll WHO --paper",
    "undo": "If that was a slip just now: divine undo",
    "max_hp": "For example: --hp {number} --max-hp {number}",
    "npc": "To add an NPC: --npc DEVOTION",
    "return": "To bring them back: divine retire {name} --back",
    "god": "Add --god.",
    "game": "To choose one: divine set game GAME",
    "switch_on": "To switch that on: divine set {name} on",
    "characters": "To see everyone: divine status",
    "relic": "Add --relic or --amulet.",
    "calendar": "Add --calendar or --months.",
    "to": "Add --to GOD.",
    "debts": "To see them: divine debts",
    "log": "To find its number: divine log",
    "debt": "To see them: divine debt {number}",
    "like": "Add --like DOMAIN, or --target, --conditions and --retribution.",
    "make_god": "To make one: divine god {name} --like DOMAIN",
    "gods": "To see them all: divine gods",
    "dismiss": "To set it aside: divine dismiss {number}",
}


def quoted(name: str) -> str:
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'


def to_type(refusal: Refusal) -> str:
    if refusal.next:
        step, name, number = refusal.next
        return ADVICE[step].format(name=quoted(name), number=number)
    if refusal.choices:
        return f"Add {', or '.join(map(_as_options, refusal.choices[:_MOST_CHOICES]))}."
    return refusal.cli


def _as_options(choice: Choice) -> str:
    words = []
    for name, value in choice.arguments.items():
        words.append(f"--{name}")
        if value is not True:
            words.append(quoted(str(value)))
    return " ".join(words)
