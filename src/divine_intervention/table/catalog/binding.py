"""What a command takes and gives, read from its class, and checking a request against that."""

import inspect
import keyword
from collections.abc import Mapping
from functools import cache
from typing import TypeVar, get_args, get_type_hints

from msgspec import NODEFAULT
from msgspec.structs import fields as struct_fields

from ...rules import names
from ...rules.refusals import Refusal
from ...rules.structs import replace
from ..views.base import View
from .command import Command
from .fields import Field

C = TypeVar("C", bound=Command)


def help_of(command: type[Command]) -> str:
    return inspect.cleandoc(command.__doc__ or "")


def summary(command: type[Command]) -> str:
    return help_of(command).partition("\n")[0]


@cache
def fields(command: type[Command]) -> tuple[Field, ...]:
    hints = get_type_hints(command, include_extras=True)
    return tuple(
        replace(
            hints[declared.name].__metadata__[0],
            name=declared.name.rstrip("_"),
            required=declared.required,
            default=None if declared.default is NODEFAULT else declared.default,
        )
        for declared in struct_fields(command)
    )


def bind(command: type[C], arguments: Mapping[str, object]) -> C:
    """Check a request's arguments. None stands for one that was not given."""
    known = {field.name: field for field in fields(command)}
    example = f"For example: divine {command.about.example}"
    for name in arguments:
        if name not in known:
            takes = (
                names.listed(name for name, field in known.items() if not field.hidden) or "nothing"
            )
            shown = names.tidy(name[:40])
            raise Refusal("invalid", f"{command.about.name} has no “{shown}”. It takes {takes}.")
    values = {}
    for name, field in known.items():
        if arguments.get(name) is not None:
            values[f"{name}_" if keyword.iskeyword(name) else name] = field.clean(arguments[name])
        elif field.required:
            raise Refusal("invalid", f"{command.about.name} needs “{field.label}”.", example)
    return command(**values)


def yes_or_no(flag: str, yes: bool | None, no: bool) -> bool | None:
    """What a flag and its opposite say between them. None if neither was given."""
    if yes and no:
        raise Refusal("invalid", f"Give “{flag}” or “no-{flag}”, but not both.")
    return False if no else yes


def views(command: type[Command]) -> tuple[type[View], ...]:
    """Each view that it can answer with."""
    (answer,) = get_args(get_type_hints(command.run)["return"])
    return get_args(answer) or (answer,)
