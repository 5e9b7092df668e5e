"""What one part of the game, such as the fight, adds to the web table.

A part has a module in `parts/`, and a template for each dialog and reply that it names, in
`templates/NAME/dialogs/` and `templates/NAME/replies/`.

Scripts listen on `document`: for "presented" when a dialog is drawn, "news" after the live regions
are, and "answered" when a form's command is done. The shared scripts read these marks:

- `data-preview` on a form: the address of what its `.preview` shows, for the values typed so far.
- `data-live` on a dialog: it is drawn again at each piece of news.
- `data-urgent` on an element with an id: it comes into view when it arrives.
- `data-grave` on a button, or the class `spend`: a finger cannot press it as it appears or moves.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct
from starlette.datastructures import QueryParams

from ...rules.refusals import Refusal
from ...rules.state import State
from ...table import service
from ...table.catalog import binding
from ...table.catalog.command import Answering, Command
from ...table.catalog.reply import Reply, V_co
from ...table.open_table import Table
from ...table.seats import Seat
from ...table.views.base import View
from ...table.views.status import StatusView
from .. import bodies

T = TypeVar("T")
Facts = Mapping[str, object]


class DialogRequest(Struct, frozen=True):
    table: Table
    seat: Seat
    query: QueryParams
    status: StatusView

    @property
    def state(self) -> State:
        """Secrets and all: draw only a view of it that this seat may see."""
        return self.table.state()

    def read(self, command: type[Answering[V_co]], arguments: Facts | None = None) -> Reply[V_co]:
        kind = command
        assert issubclass(kind, Command)
        assert not binding.bind(kind, arguments or {}).writes, "Drawing only ever reads."
        return service.run(self.table, command, arguments, self.seat)

    def filled(self, command: type[Command], more: Facts) -> Facts:
        """Those of the form's values that a command takes, and `more`."""
        return {**bodies.from_query(command, self.query), **more}


class Dialog(Struct, frozen=True):
    """It opens for a seat that may use `command`, and its template gets `facts`.

    Every dialog also gets `status`, `gods`, `command` and the query, as `given`.
    Buttons for the commands that it `replaces` open it, in place of a form made from their fields.
    """

    command: type[Command]
    facts: Callable[[DialogRequest], Facts] = lambda _: {}
    replaces: tuple[type[Command], ...] = ()


class Part(Struct, frozen=True):
    name: str
    dialogs: Mapping[str, Dialog] = {}
    replies: Mapping[type[View], str] = {}


def pick(found: Iterable[T], matches: Callable[[T], bool]) -> T:
    """What a button was made for, if it is still there."""
    for thing in found:
        if matches(thing):
            return thing
    raise Refusal("stale_roll", "The table has moved on since that button was made.")
