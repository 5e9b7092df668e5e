"""What the manual lets programs rely on, a line for each thing. `make pin` adds to the list."""

import dataclasses
import inspect
import re
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import inspect as types

import divine_intervention
from divine_intervention import Campaign
from divine_intervention.cli.main import PROGRAMS, program
from divine_intervention.table import registry
from divine_intervention.table.catalog import binding
from divine_intervention.web.api.schema import openapi

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "promises" / "surface.txt"
SCRIPTING = ROOT / "docs" / "scripting.md"
# Help leaves these out, and that page shows them. Every command has the first two.
FOR_EVERY_COMMAND = ("careful", "warned")
FOR_SCRIPTS = ("stamp", "source")
# Kinds of field that take every value of another, and more.
WIDER = {"number": ("change", "amount")}


def _parameters(name: str, function: Any) -> Iterator[str]:
    yield f"python {name}"
    for place, taken in enumerate(inspect.signature(function).parameters.values()):
        how = f" at {place}" if taken.kind <= taken.POSITIONAL_OR_KEYWORD else ""
        default = "" if taken.default is taken.empty else f" = {taken.default!r}"
        yield f"python {name} takes {taken.name}{how}{default}"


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
        assert set(FOR_EVERY_COMMAND) <= {field.name for field in binding.fields(command)}
        fields = [
            field
            for field in binding.fields(command)
            if not field.hidden or field.name in FOR_SCRIPTS
        ]
        positions = [field for field in fields if field.positional]
        # A new required argument would break every old call, so it must change this line.
        yield f"command {name} needs {sorted(field.name for field in fields if field.required)}"
        for field in fields:
            spelled = f"{field.name} at {positions.index(field)}" if field.positional else None
            option = f"command {name} {spelled or '--' + field.label}"
            yield f"{option} is {field.kind}"
            yield from (f"{option} may be {choice}" for choice in field.choices)
    for name in PROGRAMS:
        yield from (f"command {name} {option.opts[0]}" for option in program(name).params)


def _routes() -> Iterator[str]:
    for path, methods in openapi()["paths"].items():
        route = re.sub("/commands/.*", "/commands/{command}", path)
        yield from (f"route {method.upper()} {route}" for method in methods)


def documented_fields() -> Iterator[tuple[str, str]]:
    """Each command in the manual's table of replies, with the path of each field given for it."""
    table = SCRIPTING.read_text("utf-8").partition("| Command | Fields |")[2].partition("\n\n")[0]
    for commands, fields in re.findall(r"^\| (.+) \| (.+) \|$", table, re.MULTILINE):
        paths = []
        for group in fields.split(";"):
            outer, _, inner = group.rpartition(":")
            paths += [".".join([*_code_in(outer), name]) for name in _code_in(inner)]
        yield from ((command, path) for command in _code_in(commands) for path in paths)


def _code_in(text: str) -> list[str]:
    return re.findall("`(.+?)`", text)


def replies_with(command: str, path: str) -> bool:
    views = binding.views(registry.find(command))
    return any(_has(types.type_info(view), path.split(".")) for view in views)


def _has(kind: types.Type, path: list[str]) -> bool:
    match kind:
        case _ if not path:
            return True
        case types.UnionType():
            return any(_has(member, path) for member in kind.types)
        case types.CollectionType():
            return _has(kind.item_type, path)
        case types.StructType():
            return any(_has(f.type, path[1:]) for f in kind.fields if f.encode_name == path[0])
    return False


def _json() -> Iterator[str]:
    for command, path in documented_fields():
        if replies_with(command, path):
            yield f"json {command}.{path}"


def offered() -> set[str]:
    return {*_python(), *_commands(), *_routes(), *_json()}


def still_true(line: str, now: set[str]) -> bool:
    """An option may accept more than it did, and a required one may become optional."""
    start, needs, required = line.partition(" needs ")
    if needs:
        lists = (other.partition(needs)[2] for other in now if other.startswith(start + needs))
        return any(set(literal_eval(names)) <= set(literal_eval(required)) for names in lists)
    option, _, kind = line.rpartition(" is ")
    return line in now or any(f"{option} is {wider}" in now for wider in WIDER.get(kind, ()))


def pinned() -> set[str]:
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | offered())), "utf-8")
