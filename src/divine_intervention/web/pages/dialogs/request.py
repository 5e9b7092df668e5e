"""What a dialog is drawn from."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct
from starlette.datastructures import QueryParams

from ....rules.refusals import Refusal
from ....rules.state import State
from ....table import service
from ....table.catalog import binding
from ....table.catalog.command import Answering, Command
from ....table.catalog.reply import Reply, V_co
from ....table.open_table import Table
from ....table.seats import Seat
from ....table.views.status import StatusView
from ... import bodies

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


def pick(found: Iterable[T], matches: Callable[[T], bool]) -> T:
    """What a button was made for, if it is still there."""
    for thing in found:
        if matches(thing):
            return thing
    raise Refusal("stale_roll", "The table has moved on since that button was made.")
