"""The public Python API. It is a thin face on the same commands that every front end runs."""

import io
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Self

from .files.upload import Upload
from .rules.records import Outcome, Worth
from .rules.refusals import Refusal as Refusal
from .storage.home import Home
from .table import registry, service
from .table.catalog.command import Answering
from .table.catalog.reply import Reply as _Reply
from .table.catalog.reply import V_co
from .table.commands.odds import OddsDying, OddsGods, OddsPray, OddsReroll
from .table.commands.prayers import Pray
from .table.commands.setup import New
from .table.execution import system_roller
from .table.open_table import Table
from .table.reporting import reports
from .table.seats import GM
from .table.views.odds import PrayerOdds


@dataclass(frozen=True)
class Prayer:
    """A resolved prayer. A forbidden call has no `first` die and no `total`."""

    god: str
    outcome: Outcome
    modifier: int
    total: int | None
    first: int | None
    second: int
    text: str


@dataclass(frozen=True)
class Reply:
    """A command's answer, for the seat that asked.

    `data` is its JSON and `text` its sentences. `public_text` is what the whole table may hear.
    `file` holds what a command such as `export` wrote.
    """

    data: dict[str, Any]
    text: str
    public_text: str
    file: bytes | None = None


def pray(
    to: str,
    *,
    piety: int = 0,
    worth: Worth = "neutral",
    ceremony: int = 0,
    relic: bool = False,
    amulet: bool = False,
    other: int = 0,
    dice: Sequence[int] = (),
) -> Prayer:
    """Resolve a prayer to one of Hârn's gods, with no campaign and no file."""
    reply = _apart(
        Pray,
        to=to,
        piety=piety,
        worth=worth,
        ceremony=ceremony,
        relic=relic,
        amulet=amulet,
        other=other,
        dice=dice,
    )
    told, text = reply.data.prayer, "\n".join(map(str, reply.public))
    return Prayer(told.god, told.outcome, told.modifier, told.total, told.first, told.second, text)


def prayer_odds(
    to: str,
    *,
    piety: int = 0,
    worth: Worth = "neutral",
    ceremony: int = 0,
    relic: bool = False,
    amulet: bool = False,
    other: int = 0,
) -> dict[str, Fraction]:
    """The exact chance of `granted`, `conditional`, `unanswered` and `retribution`."""
    reply = _apart(
        OddsPray,
        to=to,
        piety=piety,
        worth=worth,
        ceremony=ceremony,
        relic=relic,
        amulet=amulet,
        other=other,
    )
    return _outcomes(reply.data)


def god_odds(
    *,
    piety: int = 0,
    worth: Worth = "neutral",
    ceremony: int = 0,
    relic: bool = False,
    amulet: bool = False,
    other: int = 0,
) -> dict[str, dict[str, Fraction]]:
    """`prayer_odds` for each of Hârn's gods, the likeliest to help first."""
    reply = _apart(
        OddsGods,
        piety=piety,
        worth=worth,
        ceremony=ceremony,
        relic=relic,
        amulet=amulet,
        other=other,
    )
    return {god.name: _outcomes(god) for god in reply.data.gods}


def reroll_odds(
    expression: str,
    *,
    vs: int,
    kind: Literal["attack", "save", "check"] = "check",
    points: int = 1,
    favor: int | None = None,
    game: str = "3.5",
) -> Fraction:
    """The exact chance that a failed roll ends in success, spending up to `points` on it."""
    reply = _apart(
        OddsReroll, expression=expression, vs=vs, kind=kind, game=game, points=points, favor=favor
    )
    return Fraction(reply.data.success)


def dying_odds(
    hp: int | None = None, *, game: str = "3.5", con: int = 10, favor: int | None = None
) -> dict[str, Fraction]:
    """The exact chance of survival: `unaided`, asking at the `last_moment`, and `every_round`."""
    reply = _apart(OddsDying, hp=hp, game=game, con=con, favor=favor)
    return {way: Fraction(chance) for way, chance in reply.data.json().items()}


def _apart(command: type[Answering[V_co]], **arguments: object) -> _Reply[V_co]:
    return service.run(Home(), command, arguments)


def _outcomes(odds: PrayerOdds) -> dict[str, Fraction]:
    return {outcome: Fraction(chance) for outcome, chance in odds.outcomes.items()}


class Campaign:
    """An open campaign. Threads may share it, and other programs may have the same one open.

    `home` is the folder of campaigns, if not the command line's. `roller` is given a die's sides
    and gives a face, in place of the operating system's randomness.

    It follows a rename. If its file is moved, deleted or replaced, it refuses with `file_changed`.
    """

    def __init__(
        self,
        name: str,
        *,
        home: str | os.PathLike[str] | None = None,
        roller: Callable[[int], int] | None = None,
    ) -> None:
        self._table = Table(Home(home), name, roller or system_roller)

    @classmethod
    def create(
        cls,
        name: str,
        *,
        game: str = "3.5",
        gods: Literal["harn", "none"] = "harn",
        home: str | os.PathLike[str] | None = None,
        roller: Callable[[int], int] | None = None,
    ) -> Self:
        """Make a campaign and open it. An existing one is never overwritten."""
        made = service.run(Home(home), New, {"name": name, "game": game, "gods": gods})
        return cls(made.data.campaign.name, home=home, roller=roller)

    def run(
        self,
        command: str,
        /,
        *,
        player: str | None = None,
        key: str | None = None,
        **arguments: Any,
    ) -> Reply:
        """Run a command as the GM or, given a `player`'s character, from that seat.

        Arguments are named as in the command reference, with `as_` and `for_` for Python's
        keywords. A file to read is a pair of its name and its bytes. A `key` that this seat has
        used before gives the first reply again, or is refused if it was for another request.
        """
        given = {name.rstrip("_"): _uploaded(value) for name, value in arguments.items()}
        seat = GM if player is None else self._table.seat_of(player, exact=True)
        reply = service.run(self._table, registry.find(command), given, seat, key)
        drawn = reports.report(reply.data)
        return Reply(
            reply.json(),
            "\n".join(map(str, [*reply.lines, *drawn, *reply.warnings])),
            "\n".join(map(str, reply.public)),
            b"".join(reply.download.chunks) if reply.download else None,
        )

    def close(self) -> None:
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _uploaded(value: object) -> object:
    match value:
        case (str(name), bytes(data)):
            return Upload(name, io.BytesIO(data))
        case list():
            return [_uploaded(file) for file in value]
    return value
