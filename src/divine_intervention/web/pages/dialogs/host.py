"""The log, the players and the rules."""

from ....table.commands.history import Log
from ....table.commands.seating import Seats
from ....table.views.reference import reference
from .request import DialogRequest, Facts


def history(request: DialogRequest) -> Facts:
    return {"log": request.read(Log, {"limit": 500}).data.log}


def players(request: DialogRequest) -> Facts:
    return {"seats": request.read(Seats).data.seats}


def rules(request: DialogRequest) -> Facts:
    return {"rules": reference(request.state)}
