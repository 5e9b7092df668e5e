"""Finding the word in stored JSON that this version does not know."""

from collections.abc import Collection, Iterator
from functools import cache

import msgspec
from msgspec import Struct
from msgspec import inspect as shapes

from ..rules.games import GAMES
from .action import Action

_A = {"event": "an"}


class Unfamiliar(Struct, frozen=True):
    """`misspelt` if one changed letter would make it a word that is known there."""

    what: str
    misspelt: bool


def in_action(value: object) -> Unfamiliar | None:
    return next(_search(value, _action()), None)


def in_events(text: str) -> Unfamiliar | None:
    try:
        return in_action({"events": msgspec.json.decode(text)})
    except (msgspec.DecodeError, RecursionError):
        return None


@cache
def _action() -> shapes.Type:
    return shapes.type_info(Action)


def _search(value: object, shape: shapes.Type) -> Iterator[Unfamiliar]:
    options = shape.types if isinstance(shape, shapes.UnionType) else (shape,)
    if isinstance(value, dict):
        yield from _in_object(value, options)
    elif isinstance(value, list):
        for option in options:
            if isinstance(option, shapes.CollectionType):
                yield from (found for item in value for found in _search(item, option.item_type))
    elif isinstance(value, str) and not any(isinstance(each, shapes.StrType) for each in options):
        literals = (each for each in options if isinstance(each, shapes.LiteralType))
        if known := [str(word) for each in literals for word in each.values]:
            yield from _unless_among(known, "value", value)


def _in_object(value: dict[str, object], options: tuple[shapes.Type, ...]) -> Iterator[Unfamiliar]:
    structs = [each for each in options if isinstance(each, shapes.StructType)]
    tag_field = structs[0].tag_field if structs else None
    if tag_field and isinstance(tag := value.get(tag_field), str):
        yield from _unless_among([str(each.tag) for each in structs], tag_field, tag)
    for struct in structs:
        if tag_field and struct.tag != value.get(tag_field):
            continue
        fields = {field.encode_name: field.type for field in struct.fields}
        for name, part in value.items():
            if name == "game" and name in fields and isinstance(part, str):
                yield from _unless_among(GAMES, name, part)
            elif name in fields:
                yield from _search(part, fields[name])
            elif name != tag_field:
                yield from _unless_among(fields, "field", name)


def _unless_among(known: Collection[str], kind: str, word: str) -> Iterator[Unfamiliar]:
    if word not in known:
        alike = (each for each in known if len(each) == len(word))
        misspelt = any(sum(map(str.__ne__, each, word)) == 1 for each in alike)
        # Real games' names are that close: 4e is no damaged 5e.
        yield Unfamiliar(f"{_A.get(kind, 'a')} {kind} “{word[:40]}”", misspelt and kind != "game")
