"""What a seat may ask for."""

from collections.abc import Mapping

from ..rules.state import State
from .catalog import binding
from .catalog.command import Command
from .seats import Seat, forbidden


def admit(command: type[Command], arguments: Mapping[str, object], seat: Seat) -> None:
    """Refuse a command or option that is not this seat's, before looking at anything else."""
    about = command.about
    if about.access == "host":
        raise forbidden(f"{about.name} is for whoever runs the program, not for a seat.")
    if seat.gm:
        return
    if about.access == "gm":
        raise forbidden(f"Only the GM can use {about.name}. Ask them.")
    if about.access == "own" and seat.character is None:
        raise forbidden("You have no character at this table. Ask the GM for a seat.")
    for field in binding.fields(command):
        value = arguments.get(field.name)
        if field.gm_only and value is not None and value is not False:
            raise forbidden(f"Only the GM can give “{field.label}”. Leave it out.")


def require_own(command: Command, state: State, seat: Seat) -> None:
    """Refuse a player who acts for someone else, or types faces where that is barred."""
    if seat.gm or command.about.access != "own":
        return
    own = state.characters.get(seat.character or 0)
    if own is None or own.retired or own.npc:
        raise forbidden("Your character is no longer at this table. Ask the GM for a seat.")
    if command.actor(state.as_players_know_it()) != own.id:
        raise forbidden(f"You can do that only for your own character, {own.name}.")
    if getattr(command, "dice", ()) and not state.options.typed_dice:
        raise forbidden(
            "The GM has turned off typed faces. Leave them out, and the dice will roll."
        )
