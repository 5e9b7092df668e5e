"""A Foundry document, in which any field may be absent or of the wrong kind."""

import json
import re
from typing import Any

from msgspec import Struct

from ...rules.refusals import Refusal
from ..text import quoted, text_of, too_large
from ..values import BadValueError

DEPTH = 64
_CONTAINERS = 200_000
_WHOLE = re.compile(r"\s*([-+]?[0-9]{1,9})(\.0*)?\s*")


class Node(Struct, frozen=True):
    """A value, and the path to it for messages. A field that is absent holds None."""

    value: Any
    path: str = ""

    def __getitem__(self, dotted: str) -> "Node":
        value = self.value
        for key in dotted.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{dotted}".lstrip("."))

    def has(self, *paths: str) -> bool:
        return any(self[path].value is not None for path in paths)

    @property
    def system(self) -> "Node":
        """The game system's own fields, which were under `data` before Foundry 10."""
        return self["data"] if self.has("data") and not self.has("system") else self["system"]

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def number(self) -> int | None:
        """A whole number, which older sheets store as text."""
        if self.value is None or self.value == "":
            return None
        if found := _WHOLE.fullmatch(str(self.value)):
            return int(found[1])
        raise self.bad(f"{quoted(str(self.value))} is not a whole number.")

    def documents(self) -> list["Node"]:
        """The documents in a list, or in an object that keys them by id."""
        values = self.value.values() if isinstance(self.value, dict) else self.value
        if not isinstance(self.value, dict | list):
            return []
        return [
            Node(value, f"{self.path}[{index}]")
            for index, value in enumerate(values)
            if isinstance(value, dict)
        ]

    def items(self, kind: str) -> list["Node"]:
        return [item for item in self["items"].documents() if item["type"].text == kind]

    def bad(self, reason: str) -> BadValueError:
        return BadValueError(f"{self.path}: {reason}")


class Reading(Struct):
    """What a system's module found, before it is checked against our limits."""

    level: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    con: int | None = None
    god: str = ""
    temp_hp: int | None = None
    successes: int | None = None
    failures: int | None = None
    # Undead and constructs have none at all, which is not the same as an empty box.
    lacks_con: bool = False
    warnings: list[str] = []
    notes: list[str] = []


def parse(name: str, data: bytes) -> Node:
    text = text_of(name, data)
    if text.count("{") + text.count("[") > _CONTAINERS:
        raise too_large(name, "holds far more than an actor needs")
    too_deep = too_large(name, f"is nested over {DEPTH} deep")
    again = "Export the actor again."
    try:
        value = json.loads(text, object_pairs_hook=_object)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        where = f"{name}, line {error.lineno}, column {error.colno}"
        raise Refusal("bad_file", f"{where}: the JSON is broken or cut short. {again}") from error
    except BadValueError as error:
        raise Refusal("bad_file", f"{name}: {error} {again}") from error
    except ValueError as error:
        raise too_large(name, "holds a number with thousands of digits") from error
    layer = [value]
    for _ in range(DEPTH):
        layer = [
            inner
            for outer in layer
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if layer:
        raise too_deep
    return Node(value)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise BadValueError(f"the field {quoted(key)} is given twice, with different values.")
    return fields
