"""Seats at the web table. They are kept beside the log, so no undo or export touches them."""

from typing import Annotated

from ...rules.refusals import Refusal
from ...rules.state import State
from ...storage import seats
from ..catalog import fields
from ..catalog.command import About, Command, Context
from ..catalog.fields import ID, Field
from ..catalog.reply import Reply
from ..text.line import Line, count, head
from ..views.base import View
from .lookups import anyone


class HeldSeat(View, frozen=True):
    id: int
    gm: bool
    who: str | None
    made: str
    label: str | None
    # When it was last opened or acted through, and on what.
    used: str | None
    device: str | None


class Invited(View, frozen=True):
    token: str
    path: str
    seat: HeldSeat


class SeatsView(View, frozen=True):
    seats: list[HeldSeat]


class Revoked(View, frozen=True):
    revoked: list[HeldSeat]


def _view(state: State, link: seats.SeatDetails) -> HeldSeat:
    character = state.characters.get(link.character)
    who = character.name if character else None
    return HeldSeat(link.id, not link.character, who, link.made, link.label, link.used, link.device)


def _line(seat: HeldSeat) -> Line:
    holder = "the GM" if seat.gm else seat.who or "a character who was undone"
    facts = [f"{holder} ({seat.label})" if seat.label else holder, f"since {seat.made[:10]}"]
    if seat.used:
        facts.append(f"last used {seat.used[:10]} at {seat.used[11:16]}")
    if seat.device:
        facts.append(f"on {seat.device}")
    return Line(", ".join(facts), label=f"Seat {seat.id}")


class Invite(Command, frozen=True):
    """Make a private link to the web table, for a player or for the GM.

    It is shown only this once, and works until it is revoked.
    """

    about = About("invite", "Seats", "invite Lars")
    who: Annotated[str | None, fields.character("The player’s character.", positional=True)] = None
    gm: Annotated[bool, fields.flag("A link to the GM’s screen, secrets and all.")] = False
    label: Annotated[str | None, Field("name", "A note to know it by, such as whose phone.")] = None

    def run(self, context: Context) -> Reply[Invited]:
        from urllib.parse import quote

        if bool(self.who) == self.gm:
            raise Refusal("invalid", "Name either a character or the GM.", "Give WHO or --gm.")
        character = context.maybe(self.who)
        if character:
            character.require_player()
        sitter = character.id if character else 0
        link, token = seats.issue(context.store, sitter, context.time, self.label)
        path = f"/join/{quote(context.store.path.stem, safe='')}/{token}"
        holder = character.name if character else "the GM"
        return Reply(
            Invited(token, path, _view(context.state, link)),
            [head(f"Whoever opens this link sits as {holder}."), Line(path)],
            tips=["Put it after the address that divine serve prints."],
            secret=True,
        )


class Seats(Command, frozen=True):
    """List who has a link to the web table."""

    about = About("seats", "Seats", "seats", writes=False, reads_log=True)

    def run(self, context: Context) -> Reply[SeatsView]:
        found = [_view(context.state, link) for link in seats.details(context.store)]
        return Reply(
            SeatsView(found),
            [head(f"The web table has {count(len(found), 'seat')}."), *map(_line, found)],
            tips=[] if found else ["To make one: divine invite WHO"],
        )


class Revoke(Command, frozen=True):
    """Take back links to the web table. Pages that are open on them close at once."""

    about = About("revoke", "Seats", "revoke Lars")
    who: Annotated[
        str | None, fields.character("Every link of this character.", positional=True)
    ] = None
    gm: Annotated[bool, fields.flag("Every link of the GM.")] = False
    seat: Annotated[int | None, Field("number", "One link, by its seat’s number.", ID)] = None

    def run(self, context: Context) -> Reply[Revoked]:
        if len([given for given in (self.who, self.gm, self.seat) if given]) != 1:
            raise Refusal(
                "invalid", "Name a character, the GM or one seat.", "Give WHO, --gm or --seat N."
            )
        links = seats.details(context.store)
        if self.seat:
            links = [link for link in links if link.id == self.seat]
        elif self.who:
            holder = anyone(context.state, context.seat, self.who)
            links = [link for link in links if link.character == holder.id]
        else:
            links = [link for link in links if not link.character]
        if not links:
            raise Refusal("unknown_seat", "There is no such link.", "To list them: divine seats")
        for link in links:
            seats.revoke(context.store, link)
        gone = [_view(context.state, link) for link in links]
        return Reply(
            Revoked(gone), [head(f"{count(len(gone), 'link')} revoked."), *map(_line, gone)]
        )
