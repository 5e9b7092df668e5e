"""What mypy cannot see in a command's declaration."""

from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest
from msgspec.structs import fields as struct_fields

from divine_intervention.files.upload import Upload
from divine_intervention.rules.sheets import Increase
from divine_intervention.table.catalog import binding
from divine_intervention.table.registry import COMMANDS, MODULES, declared_in
from divine_intervention.table.views.base import View

GIVES = {
    "name": str,
    "names": tuple[str, ...],
    "text": str,
    "expression": str,
    "amount": str,
    "phrase": str,
    "change": int | Increase,
    "pairs": tuple[tuple[str, str], ...],
    "number": int,
    "flag": bool,
    "choice": str,
    "faces": tuple[int, ...],
    "upload": Upload,
    "uploads": tuple[Upload, ...],
    "download": str,
}


def without_none(hint):
    if get_origin(hint) in (Union, UnionType):
        return reduce(or_, (each for each in get_args(hint) if each is not NoneType))
    return hint


@pytest.mark.parametrize("command", COMMANDS.values())
def test_each_field_gives_the_type_that_its_argument_is_declared_as(command):
    hints = get_type_hints(command)
    for declared, field in zip(struct_fields(command), binding.fields(command), strict=True):
        hint = without_none(hints[declared.name])
        if get_origin(hint) is Literal:
            assert field.kind == "choice"
            assert set(field.choices) <= set(get_args(hint))
        else:
            assert hint == GIVES[field.kind], field.name


@pytest.mark.parametrize("command", COMMANDS.values())
def test_each_command_names_the_views_that_it_answers_with(command):
    assert all(issubclass(view, View) and view is not View for view in binding.views(command))


@pytest.mark.parametrize("module", MODULES)
def test_the_registry_lists_what_each_module_declares(module):
    assert tuple(declared_in(module)) == MODULES[module]
