"""A command's answer."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from ...files.upload import Download
from ..text.line import Line
from ..views.base import View

V_co = TypeVar("V_co", bound=View, covariant=True)


class Reply(Struct, Generic[V_co], frozen=True):
    """`data` is the command's view, and `lines` its sentences for the seat that asked.

    `public` is what an onlooker may hear of an action. `tips` are next steps for the command line.
    A `secret` reply holds a link's token. `action` is the number of the one that it stored.
    """

    data: V_co
    lines: Sequence[Line] = ()
    warnings: Sequence[str] = ()
    tips: Sequence[str] = ()
    public: Sequence[Line] = ()
    download: Download | None = None
    secret: bool = False
    action: int | None = None

    def json(self) -> dict[str, Any]:
        if isinstance(self.data, Repeated):
            return self.data.first
        return self.data.json() | sentences(self.lines, self.warnings)


class Repeated(View, frozen=True):
    """The JSON of the `first` reply to a request key. Its action may since have been `undone`."""

    first: dict[str, Any]
    undone: bool


def sentences(lines: Sequence[Line], warnings: Sequence[str]) -> dict[str, Any]:
    """The part of a reply's JSON that every command shares."""
    said = {"lines": list(lines), "warnings": list(warnings)}
    return {name: msgspec.to_builtins(texts) for name, texts in said.items() if texts}
