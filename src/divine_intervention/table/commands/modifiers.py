"""The options that say what adds to a prayer, made from the rules' table of modifiers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar, get_args

from msgspec import defstruct

from ...rules.prayers.modifiers import MODIFIERS, Values
from ...rules.records import Worth
from ..catalog import fields
from ..catalog.binding import yes_or_no
from ..catalog.command import Command
from ..catalog.fields import Field


class _WithWorth(Command, frozen=True, kw_only=True):
    # For a form to draw.
    modifier_rows: ClassVar = MODIFIERS
    worth: Annotated[
        Worth, Field("choice", "How the god sees the call.", choices=get_args(Worth))
    ] = "neutral"

    @property
    def modifiers(self) -> Values:
        """Those that were given."""
        given = {}
        for modifier in MODIFIERS:
            name = modifier.name
            value = getattr(self, name)
            if getattr(self, f"no_{name}", False):
                value = yes_or_no(name, value, True)
            if value is not None:
                given[name] = value
        return given


def _options() -> Iterator[tuple[str, object, None]]:
    """Each one's name, annotation and default."""
    for modifier in MODIFIERS:
        if modifier.bounds:
            field = Field("number", modifier.help, modifier.bounds)
            yield modifier.name, Annotated[int | None, field], None
            continue
        yield modifier.name, Annotated[bool | None, fields.flag(modifier.help)], None
        if modifier.held:
            field = fields.flag(f"Leave out any {modifier.label} that they bear.")
            yield f"no_{modifier.name}", Annotated[bool | None, field], None


if TYPE_CHECKING:
    WithModifiers = _WithWorth
else:
    WithModifiers = defstruct(
        "WithModifiers", _options(), bases=(_WithWorth,), frozen=True, kw_only=True
    )
