"""All that programs may rely on, a line for each thing. `make pin` adds to the pinned list."""

import dataclasses
import inspect
import io
import tempfile
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import divine_intervention
from divine_intervention import Campaign
from divine_intervention.cli.asking import ask
from divine_intervention.cli.main import PROGRAMS, program
from divine_intervention.files.upload import Upload
from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service
from divine_intervention.table.catalog import binding
from divine_intervention.web.api.schema import openapi

PROMISES = Path(__file__).parents[1] / "tests" / "promises"
PINNED = PROMISES / "surface.txt"
# Their keys are users' words or the game's, and not fields.
MAPPINGS = ("piety", "modifiers")
# Kinds of field that take every value of another, and more.
WIDER = {"number": ("change", "amount")}

# Played in this order on the campaign of format 1, so that every list has something in it.
REQUESTS: list[tuple[str, dict[str, Any]]] = [
    ("damage", {"who": "Lars", "expression": 30}),
    *((name, {}) for name in ("status", "log", "debts", "gods", "odds gods", "odds dying")),
    ("gods", {"god": "Elver"}),
    ("odds pray", {"to": "Elver"}),
    ("odds reroll", {"expression": "d20", "vs": 10}),
    ("reroll", {"who": "Lars", "dice": 1}),
    ("roll", {"who": "Lars", "expression": "d20"}),
    ("judge", {"verdict": "success"}),
    ("edit", {"who": "Lars", "hp": -1}),
    ("bleed", {"who": "Lars", "dice": 1}),
    ("stabilize", {"who": "Lars"}),
    ("add", {"who": "Mira", "god": "Elvr"}),
    ("grant", {"who": "Mira"}),
    ("plead", {"who": "Mira", "to": "Elver", "plea": "Help"}),
    ("dismiss", {"request": 4}),
    ("pray", {"request": 3, "dice": "20,1"}),
    ("debt", {"id": 5, "text": "A net"}),
    ("counter", {"prayer": 4, "by": "Elver"}),
    ("end-encounter", {}),
    ("award", {"encounter": 3, "xp": 100}),
    ("set", {"option": "allies", "value": "off"}),
    ("import", {"files": [("party.csv", b"Name\nAsh\n")]}),
    ("undo", {}),
    ("redo", {}),
    ("date", {"when": "12 Nolus 720"}),
    ("owe", {"who": "Mira", "to": "Elver", "text": "A lamp", "due": "in 2 days"}),
    ("date", {"when": "+3 days"}),
    ("note", {"text": "The net holds.", "prayer": 4}),
    ("god", {"name": "Tymora", "like": "luck"}),
    ("plead", {"who": "Mira", "to": "Tymora", "plea": "Luck", "pledge": "A coin"}),
    ("withdraw", {"request": 5}),
    ("edit", {"who": "Mira", "hp": 30, "favor": 100, "god": "Tymora", "reason": "A wager"}),
    ("pray", {"who": "Mira", "pledge": "A coin", "dice": "20,1"}),
    ("standing", {"who": "Mira"}),
    ("area", {"damage": 6, "vs": 10, "save": ["Mira=3+1"]}),
    ("amend", {"who": "Mira", "amount": 4}),
    ("reroll", {"who": "Mira", "dry_run": True}),
    ("level-up", {"who": ["Mira"]}),
    ("status", {}),
    ("end-encounter", {"share": ["Mira=10"]}),
    ("export", {"file": "copy.jsonl"}),
    ("invite", {"who": "Lars"}),
    ("seats", {}),
    ("revoke", {"who": "Lars"}),
]


def _parameters(name: str, function: Any) -> Iterator[str]:
    yield f"python {name}"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        how = f" at {place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"python {name} takes {each.name}{how}{default}"


def _python() -> Iterator[str]:
    for name in divine_intervention.__all__:
        thing = getattr(divine_intervention, name)
        if dataclasses.is_dataclass(thing):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(thing))
        elif thing is divine_intervention.Refusal:
            yield from (
                f"python {name}.{a}" for a in ("code", "message") if hasattr(thing("", ""), a)
            )
        else:
            yield from _parameters(name, thing)
    for name, method in inspect.getmembers(Campaign, inspect.isroutine):
        if not name.startswith("_"):
            yield from _parameters(f"Campaign.{name}", method)


def _commands() -> Iterator[str]:
    for name, command in registry.COMMANDS.items():
        fields = binding.fields(command)
        positions = [field for field in fields if field.positional]
        # A new required argument would break every old call, so it must change this line.
        yield f"command {name} needs {sorted(field.name for field in fields if field.required)}"
        for field in fields:
            spelled = f"{field.name} at {positions.index(field)}" if field.positional else None
            option = f"command {name} {spelled or '--' + field.label}"
            yield f"{option} is {field.kind}"
            yield from (f"{option} may be {choice}" for choice in field.choices)
    for name in PROGRAMS:
        yield from (f"command {name} {each.opts[0]}" for each in program(name).params)


def _routes() -> Iterator[str]:
    for path, methods in openapi()["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)


def _paths(value: Any, start: str) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, start)
    elif isinstance(value, dict) and not start.endswith(MAPPINGS):
        for name, each in value.items():
            yield f"{start}.{name}"
            yield from _paths(each, f"{start}.{name}")


def _json() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        export = Upload("export", io.BytesIO((PROMISES / "format-1.jsonl").read_bytes()))
        home = Home(folder)
        yield from _paths(
            service.run(home, "restore", {"file": export}).data.json(), "json restore"
        )
        with Campaign("format-1", home=folder) as campaign:
            for name, arguments in REQUESTS:
                yield from _paths(campaign.run(name, **arguments).data, f"json {name}")
        for name in ("campaigns", "check", "backups", "recover"):
            yield from _paths(ask(home, None, registry.find(name), {}).data.json(), f"json {name}")


def offered() -> set[str]:
    return {*_python(), *_commands(), *_routes(), *_json()}


def still_true(line: str, now: set[str]) -> bool:
    """An option may accept more than it did, and a required one may become optional."""
    start, needs, required = line.partition(" needs ")
    if needs:
        lists = (each.partition(needs)[2] for each in now if each.startswith(start + needs))
        return any(set(literal_eval(each)) <= set(literal_eval(required)) for each in lists)
    option, _, kind = line.rpartition(" is ")
    return line in now or any(f"{option} is {wider}" in now for wider in WIDER.get(kind, ()))


def pinned() -> set[str]:
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | offered())), "utf-8")
