"""The host's link, which lasts until it is replaced. That ends all that the old one gave."""

from ...rules.refusals import Refusal
from ...storage.home import Home
from ...table import service
from ...table.commands.seating import Revoke, Seats
from ...table.open_table import Table
from ..serving import settings

# Of the GM's seat that the host is given in each campaign.
SEAT_LABEL = "The host’s browser"


def path(home: Home) -> str:
    return f"/host/{settings.read(home).host_token}"


def replace(home: Home) -> list[str]:
    """Gives a warning for each campaign where the host's seats could not be revoked."""
    with settings.changing(home) as kept:
        kept.host_token = settings.new_token()
    warnings = []
    for name in home.names():
        try:
            with Table(home, name) as table:
                for seat in service.run(table, Seats).data.seats:
                    if seat.label == SEAT_LABEL:
                        service.run(table, Revoke, {"seat": seat.id})
        except Refusal as refusal:
            warnings.append(f"The host’s old seats in {name} still stand. {refusal.reason}")
    return warnings
