"""A campaign played from any seat, with the dice and the clock in hand."""

import io
from datetime import UTC, datetime

from divine_intervention import Refusal
from divine_intervention.files.upload import Upload
from divine_intervention.storage import history
from divine_intervention.storage.home import Home
from divine_intervention.table import registry, service
from divine_intervention.table.open_table import Table
from divine_intervention.table.seats import GM

GAMES = ["3.5", "pf1", "5e"]
NOON = datetime(2020, 1, 1, 12, tzinfo=UTC)


class Game:
    """A die that is not typed shows the face that `faces` holds for its sides, or else 1."""

    def __init__(self, folder, game="3.5", restored_from=None):
        home, self.faces = Home(folder), {}
        if restored_from:
            file = Upload("saved.jsonl", io.BytesIO(restored_from))
            service.run(home, registry.find("restore"), {"file": file})
        else:
            service.run(home, registry.find("new"), {"name": "test", "game": game})
        self.table = Table(home, "test", lambda n: self.faces.get(n, 1), lambda: NOON)

    def reply(self, command, seat=None, **arguments):
        return service.run(
            self.table, registry.find(command), arguments, self.table.seat_of(seat) if seat else GM
        )

    def __call__(self, command, seat=None, **arguments):
        return self.reply(command, seat, **arguments).json()

    def attempt(self, command, seat=None, **arguments):
        """The command's JSON, or its refusal's."""
        try:
            return self(command, seat, **arguments)
        except Refusal as refusal:
            return {"error": refusal.code, "message": refusal.message}

    def refused(self, command, seat=None, **arguments):
        return self.attempt(command, seat, **arguments)["error"]

    def state(self):
        with self.table.store.reading():
            return history.present(self.table.store).state

    def sheets(self):
        return {each["name"]: each for each in self("status")["characters"]}

    def seen_by(self, seat):
        """All that a player can read. The first entry of the log bears the real time."""
        log = self("log", seat, limit=1000)["log"][1:]
        return self("status", seat), log, self("debts", seat, all=True)

    def page(self, command, seat=None):
        return b"".join(self.reply(command, seat, file="page.md").download.chunks).decode()

    def exported(self):
        return b"".join(self.reply("export", file="saved.jsonl").download.chunks)

    def close(self):
        self.table.close()
