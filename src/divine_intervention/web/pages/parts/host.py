"""Campaigns, seats, the log, and the list of every command."""

from ....table.commands.copies import CopiesView
from ....table.commands.history import Log
from ....table.commands.seating import Invite, Invited, Revoke, Seats
from ....table.commands.setup import Set
from ....table.commands.status import Status
from ....table.views.campaigns import Chosen, DeletedView, RecoveredView, RenamedView
from ....table.views.history import LogView
from ....table.views.reference import reference
from ..part import Dialog, DialogRequest, Facts, Part


def _history(request: DialogRequest) -> Facts:
    return {"log": request.read(Log, {"limit": 500}).data.log}


def _players(request: DialogRequest) -> Facts:
    return {"seats": request.read(Seats).data.seats}


def _rules(request: DialogRequest) -> Facts:
    return {"rules": reference(request.state)}


PART = Part(
    "host",
    dialogs={
        "history": Dialog(Log, _history, replaces=(Log,)),
        "players": Dialog(Seats, _players, replaces=(Invite, Seats, Revoke)),
        "menu": Dialog(Status),
        "commands": Dialog(Set),
        "rules": Dialog(Status, _rules),
    },
    replies={
        Chosen: "chosen",
        CopiesView: "copies",
        RecoveredView: "recovered",
        RenamedView: "renamed",
        DeletedView: "deleted",
        Invited: "invited",
        LogView: "log",
    },
)
