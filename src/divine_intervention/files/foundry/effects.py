"""dnd5e's active effects and formulas, as far as hit points need them."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ..text import quoted
from .document import Node

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_CHANGES: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "min": min,
    "max": max,
}
_REFERENCE = re.compile(r"@([\w.-]*\w)")
_MOST_CHANGES = 50


class NotKnownError(Exception):
    """The file does not settle a value, and we do not guess."""


class Effects:
    """The changes in force on an actor. `facts` are the numbers that a formula may name."""

    def __init__(self, actor: Node, facts: Mapping[str, int]) -> None:
        self.sheet = actor.system
        self.facts = facts
        self.changes: dict[str, list[Node]] = {}
        for effect in _in_force(actor):
            for change in effect["changes"].documents() or effect["system.changes"].documents():
                key = change["key"].text.partition(".")[2]  # Drops `system.` or `data.`
                self.changes.setdefault(key, []).append(change)

    def apply(self, key: str, value: float) -> int:
        changes = self.changes.get(key, [])
        if len(changes) > _MOST_CHANGES:
            raise NotKnownError("too many effects change it")
        for change in sorted(changes, key=_priority):
            if _mode(change) not in _CHANGES:
                raise NotKnownError("an effect changes it in a way that only its module knows")
            amount = self.formula(change["value"].value, abilities=key.startswith("attributes"))
            value = _CHANGES[_mode(change)](value, amount)
        if not abs(value) < 1e9:
            raise NotKnownError("its bonuses come to an absurd number")
        return math.floor(value)

    def modifier(self, ability: str) -> int:
        score = self.sheet[f"abilities.{ability}.value"].number
        if score is None:
            raise NotKnownError("an ability score is missing")
        return (self.apply(f"abilities.{ability}.value", score) - 10) // 2

    def formula(self, formula: Any, abilities: bool = True) -> float:
        """Work out plain arithmetic such as `2 * @details.level`. Nothing is executed."""

        def look_up(found: re.Match[str]) -> str:
            if abilities and (named := re.fullmatch(r"abilities\.(\w+)\.mod", found[1])):
                return f"({self.modifier(named[1])})"
            return f"({self.facts[found[1]]})"

        text = str(formula or "").strip() or "0"
        try:
            plain = _REFERENCE.sub(look_up, text) if len(text) <= 200 else "?"
            if not re.fullmatch(r"([0-9 .,+*/()-]|(?<![0-9.])(floor|ceil|min|max))+", plain):
                raise ValueError(plain)
            return _evaluate(ast.parse(plain, mode="eval").body)
        except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError) as error:
            raise NotKnownError(f"it depends on the formula {quoted(text)}") from error


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=ast.UAdd() | ast.USub() as sign, operand=operand):
            return -_evaluate(operand) if isinstance(sign, ast.USub) else _evaluate(operand)
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_evaluate(left), _evaluate(right))
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
            return float(_FUNCTIONS[name](*map(_evaluate, args)))
    raise ValueError(node)


def _mode(change: Node) -> str:
    """Foundry 14 names the kind of change. Earlier versions number it."""
    return change["type"].text or dict(enumerate(_MODES)).get(change["mode"].number or 0, "")


def _priority(change: Node) -> int:
    if (stated := change["priority"].number) is not None:
        return stated
    return 10 * _MODES.index(_mode(change)) if _mode(change) in _MODES else 20


def _in_force(actor: Node) -> Iterator[Node]:
    """Before dnd5e 3 an item's effects were copied to the actor. Now they apply from the item."""
    items = actor["items"].documents()
    by_id = {item["_id"].text: item for item in items if item["_id"].text}
    copied = set()
    for effect in actor["effects"].documents():
        source = effect["origin"].text.rpartition(".")[2]
        copied.add((source, effect["name"].text or effect["label"].text))
        if not effect["disabled"].value and (source not in by_id or _in_use(by_id[source])):
            yield effect
    if _copies_effects(actor):
        return
    for item in filter(_in_use, items):
        for effect in item["effects"].documents():
            if (
                effect["transfer"].value is not False
                and not effect["disabled"].value
                and effect["type"].text != "enchantment"
                and (item["_id"].text, effect["name"].text or effect["label"].text) not in copied
            ):
                yield effect


def _copies_effects(actor: Node) -> bool:
    version = (
        actor["_stats.exportSource.systemVersion"].text
        or actor["flags.exportSource.systemVersion"].text
        or actor["_stats.systemVersion"].text
    )
    return version.startswith(("0.", "1.", "2.")) or not actor.has("system")


def _in_use(item: Node) -> bool:
    state = item.system
    kind = state["type.value"].text or state["consumableType"].text
    worn = item["type"].text != "consumable" or kind in ("rod", "trinket", "wand")
    if worn and state["equipped"].value is False:
        return False
    return state["attuned"].value is True or state["attunement"].value not in ("required", 1)
