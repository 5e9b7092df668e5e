"""What every command is made of."""

from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Struct

from ...rules.decision import Decision
from ...rules.refusals import Refusal
from ...rules.state import Character, State
from ...storage.action import Action
from ...storage.home import Home
from ...storage.store import Store
from ..seats import ONLOOKER, Seat, forbidden
from ..views.base import View
from .fields import CAREFUL, SEEN, WARNED
from .reply import Reply, V_co

Access = Literal[
    "host",  # Reaches beyond one campaign, so it is for whoever runs the program.
    "gm",
    "own",  # The GM, or a player for their own character.
    "anyone",
]
Group = Literal[
    "Campaigns",
    "The party",
    "The table",
    "In a fight",
    "Points",
    "Prayers",
    "Counsel",
    "Files",
    "Seats",
]


class About(Struct, frozen=True):
    """Without `reads_log`, a command that is not writing is given the state alone, and no store."""

    name: str
    group: Group
    example: str
    access: Access = "gm"
    writes: bool = True
    needs_campaign: bool = True
    reads_log: bool = False


class Context:
    """All that a command may touch. What it records on `decision` becomes one action in the log."""

    def __init__(
        self, decision: Decision, seat: Seat, home: Home, store: Store | None, time: str
    ) -> None:
        self.decision = decision
        self.seat = seat
        self.home = home
        self.time = time
        # What a careful user would want to be asked first.
        self.cautions: list[str] = []
        self.retracts: int | None = None
        # An undo's number, and the action that it took and that is now put back.
        self.redoes: tuple[int, Action] | None = None
        self._store = store

    @property
    def state(self) -> State:
        return self.decision.state

    @property
    def store(self) -> Store:
        assert self._store is not None, "Its About must say that it reads the log."
        return self._store

    @property
    def known(self) -> State:
        """Where to look up a name that this seat has typed."""
        return self.state if self.seat.gm else self.state.as_players_know_it()

    def character(self, typed: str) -> Character:
        return self.known.character(typed)

    def maybe(self, typed: str | None) -> Character | None:
        return None if typed is None else self.character(typed)

    def viewer(self, typed: str | None) -> Seat:
        """The seat to show things to. Only the GM may look through another's eyes."""
        character = self.maybe(typed)
        if character is None:
            return self.seat
        if not self.seat.gm and character.id != self.seat.character:
            raise forbidden("Only the GM can look from another seat. Leave out “as”.")
        return ONLOOKER if character.npc else Seat(character=character.id)


class Command(Struct, frozen=True, kw_only=True):
    """The docstring is the help, and each field is annotated with its `Field`.

    A trailing underscore is dropped from a field's name. The dice come from a field called `dice`,
    and nothing is stored if one called `dry_run` is set.
    """

    about: ClassVar[About]
    careful: Annotated[bool, CAREFUL] = False
    warned: Annotated[str, WARNED] = ""
    seen: Annotated[int | None, SEEN] = None

    @property
    def writes(self) -> bool:
        return self.about.writes and not getattr(self, "dry_run", False)

    @property
    def needs_campaign(self) -> bool:
        return self.about.needs_campaign

    def actor(self, state: State) -> int:
        """The id of the character that an `own` command acts for."""
        return state.character(getattr(self, "who", "")).id

    def run(self, context: Context) -> Reply[View]:
        raise NotImplementedError


class Answering(Protocol[V_co]):
    """A command, seen by the view that it answers with."""

    def run(self, context: Context) -> Reply[V_co]: ...


def no_campaign() -> Refusal:
    return Refusal(
        "no_campaign",
        "There is no campaign to play yet.",
        "Make one with divine new NAME, or try the sample: divine demo",
    )
