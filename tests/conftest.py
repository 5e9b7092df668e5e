"""What every test shares: a scratch home, seeded Hypothesis, and a table to play at."""

import gc
import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from divine_intervention.cli.main import execute
from divine_intervention.cli.session import Session
from divine_intervention.cli.words import split
from divine_intervention.storage.connection import Connection

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a search by hand: pytest --hypothesis-profile long
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
settings.load_profile("quick")


def pytest_collection_finish():
    """As the product does: what is imported lives to the end, so the collector can pass it over."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _away_from_real_campaigns(tmp_path_factory):
    """Covers fixtures of wider scope, which are set up before `divine_home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIVINE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("DIVINE_DEBUG", "1")
        patch.delenv("DIVINE_CAMPAIGN", raising=False)
        yield


@pytest.fixture(autouse=True)
def divine_home(monkeypatch):
    """This test's own empty folder of campaigns. pytest's own take ever longer to number."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        monkeypatch.setenv("DIVINE_HOME", home)
        yield Path(home)


@pytest.fixture(autouse=True)
def flushing(monkeypatch):
    """Waiting for the disk is most of a write's time. Only tests/storage looks at it, and waits."""
    configure = Connection._configure

    def without_waiting(connection):
        configure(connection)
        connection.db.execute("PRAGMA synchronous = OFF")

    monkeypatch.setattr(Connection, "_configure", without_waiting)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


class CommandLine:
    """Plays command lines in this process, split as the `play` prompt splits them."""

    def __call__(self, *lines):
        """Play lines that must succeed, and give the last one's JSON."""
        for line in lines:
            status, data = self.attempt(line)
            assert status == 0, f"{line}: {data}"
        return data

    def attempt(self, line):
        """The exit status and JSON of a line."""
        status, printed = self._play([*split(line), "--json"])
        return status, json.loads(printed)

    def refusal(self, line):
        """The `code` and `message` of a line that must be refused."""
        status, data = self.attempt(line)
        assert "error" in data, f"{line} was accepted: {data}"
        assert status == (2 if data["error"]["code"] == "invalid" else 1)
        return data["error"]

    def refused(self, line):
        """The code of a line that must be refused."""
        return self.refusal(line)["code"]

    def text(self, line):
        """What a line prints for people, on both streams, whether it succeeds or not."""
        return self._play(split(line))[1]

    def sheet(self, name, *fields):
        """A character's entry in `status`, or the value of one field, or a tuple of several."""
        (entry,) = (each for each in self("status")["characters"] if each["name"] == name)
        values = tuple(entry[field] for field in fields)
        return entry if not fields else values[0] if len(fields) == 1 else values

    def _play(self, words):
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
            status = execute(words, Session(as_json="--json" in words))
        return status, printed.getvalue()


@pytest.fixture
def divine():
    """The command line, with no campaign yet."""
    return CommandLine()


@pytest.fixture
def table(divine):
    """The command line, in a new 3.5 campaign called `test`: `table("add Lars", "status")`."""
    divine("new test")
    return divine
