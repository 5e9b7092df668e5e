"""Copies in a folder somewhere else, and a new computer."""

import json
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from divine_intervention.cli.copying import keeping_copies
from divine_intervention.storage import archive, copier, copies
from divine_intervention.storage.home import Home


@pytest.fixture
def stick(table, path, tmp_path):
    table(f"copies {tmp_path / 'stick'}")
    return tmp_path / "stick"


@pytest.fixture
def new_computer(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("DIVINE_HOME", str(tmp_path / "new home"))


def held(folder):
    """How many actions each file there has."""
    seals = {file.name: file.read_text("utf-8").splitlines()[-1] for file in folder.iterdir()}
    return {name: json.loads(seal)["actions"] for name, seal in seals.items()}


def test_each_campaign_is_copied_at_once_and_with_each_backup(table, path, tmp_path):
    assert table("copies")["folder"] is None
    got = table("new other", "use test", f"copies {tmp_path}")
    assert got["folder"] == str(tmp_path)
    assert [bool(each["copied"]) for each in got["campaigns"]] == [True, True]
    assert "secrets" in table.text("copies")
    assert held(tmp_path) == {"other.jsonl": 1, "test.jsonl": 3}
    assert "warnings" not in table("grant Rannos", "end-encounter")
    assert held(tmp_path) == {"other.jsonl": 1, "test.jsonl": 5}


def test_off_stops_and_deletes_nothing(table, stick):
    assert table("copies --off", "end-encounter", "copies")["folder"] is None
    assert held(stick) == {"test.jsonl": 3}


@pytest.mark.parametrize("where", ["a file", "no/such/folder", "locked", "locked/within"])
def test_a_folder_that_will_not_do_is_refused_and_changes_nothing(table, stick, tmp_path, where):
    (tmp_path / "a file").touch()
    (tmp_path / "locked").mkdir(0o555)
    assert table.refused(f'copies "{tmp_path / where}"') in ("bad_file", "read_only")
    assert table("copies")["folder"] == str(stick)
    assert not (tmp_path / "no").exists()
    assert not list((tmp_path / "locked").iterdir())


def test_an_unplugged_stick_holds_nothing_up_and_is_tried_again(table, stick):
    away = stick.rename(stick.with_name("away"))
    (warning,) = table("end-encounter")["warnings"]
    assert "plugged in" in warning
    assert table("campaigns")["copies"]["trouble"] == warning
    assert not stick.exists()
    away.rename(stick)
    assert "warnings" not in table("grant Rannos", "end-encounter", "campaigns")
    assert held(stick) == {"test.jsonl": 6}


def test_copies_tries_again_before_it_says_that_the_stick_is_out(table, stick):
    away = stick.rename(stick.with_name("away"))
    assert "plugged in" in table("end-encounter", "copies")["warnings"][0]
    away.rename(stick)
    assert "warnings" not in table("copies")
    assert held(stick) == {"test.jsonl": 4}


def test_a_folder_that_hangs_holds_nothing_up(table, stick, monkeypatch):
    answered, refresh = threading.Event(), copies.refresh
    monkeypatch.setattr(copier, "PATIENCE", 0)
    monkeypatch.setattr(copies, "refresh", lambda home: answered.wait(20) and refresh(home))
    assert "slow to answer" in table("end-encounter")["warnings"][0]
    answered.set()
    copier.finish()
    assert held(stick) == {"test.jsonl": 4}


def test_a_copy_that_fails_halfway_leaves_the_last_one_whole(table, stick, monkeypatch):
    def failing(path):
        yield b"half"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(archive, "export", failing)
    assert "full" in table("end-encounter")["warnings"][0]
    assert held(stick) == {"test.jsonl": 3}


@pytest.mark.parametrize(
    "lines", [["recover --backup 1 --replace"], ["delete test", "new test --game 5e"]]
)
def test_a_copy_with_actions_that_the_campaign_lacks_is_kept(table, stick, lines):
    before = (stick / "test.jsonl").read_bytes()
    assert "test (kept 1)" in table(*lines, "add Lars", "add Mira", f"copies {stick}")["others"]
    assert (stick / "test (kept 1).jsonl").read_bytes() == before
    assert len(held(stick)) == 2


def test_someone_elses_file_of_that_name_is_kept(table, path, tmp_path):
    (tmp_path / "test.jsonl").write_text("mine")
    assert "test (kept 1).jsonl" in table(f"copies {tmp_path}")["warnings"][0]
    assert (tmp_path / "test (kept 1).jsonl").read_text() == "mine"


def test_an_export_of_an_earlier_format_is_simply_brought_up_to_date(divine, old, tmp_path):
    from fuzz.targets import EXPORT

    shutil.copy(EXPORT, tmp_path / "old.jsonl")
    divine("grant Lars", f"copies {tmp_path}")
    assert held(tmp_path) == {"old.jsonl": 52}


def test_an_ailing_campaign_leaves_its_copy_alone(table, path, stick):
    older = path.read_bytes()
    table("end-encounter")
    path.write_bytes(older)
    assert "older copy" in table(f"copies {stick}")["warnings"][0]
    assert held(stick) == {"test.jsonl": 4}


def test_a_copy_follows_a_rename(table, stick):
    table("rename Thursday", "end-encounter")
    assert held(stick) == {"Thursday.jsonl": 4}


def test_a_running_program_copies_soon_after_the_last_action(table, stick, monkeypatch):
    table("grant Rannos")
    copied, refresh = threading.Event(), copies.refresh
    monkeypatch.setattr(copier, "EVERY", 0.01)
    monkeypatch.setattr(copies, "refresh", lambda home: [refresh(home), copied.set()][0])
    with copier.running(Home(), pytest.fail):
        assert copied.wait(20)
        assert held(stick) == {"test.jsonl": 4}


@pytest.mark.parametrize("words", ["play", "serve --port 0 --no-browser"])
def test_a_program_copies_as_it_is_stopped(table, stick, words):
    line = [sys.executable, "-m", "divine_intervention", *words.split(), "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, **pipes) as program:
        print("status", file=program.stdin, flush=True)
        program.stdout.readline()
        table("grant Rannos")
        program.send_signal(signal.SIGTERM)
        program.wait(30)
    assert held(stick) == {"test.jsonl": 4}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_a_closed_terminal_asks_a_server_to_stop_and_breaks_into_no_request(table):
    asked = []
    ignored = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with keeping_copies(Home()):
        # As uvicorn does while it runs.
        signal.signal(signal.SIGTERM, lambda number, _: asked.append(number))
        signal.raise_signal(signal.SIGHUP)
    signal.signal(signal.SIGHUP, ignored)
    assert asked == [signal.SIGTERM]


def test_a_new_computer_gets_everything_back_in_one_step(table, stick, new_computer):
    table("new other", "add Lars", "use test", "end-encounter")
    status, log = table("status"), table("log")
    (stick / "notes.jsonl").write_text("{}")
    (stick / "cut.jsonl").write_bytes((stick / "test.jsonl").read_bytes()[:-90])
    new_computer()
    assert "--restore" in table.refusal(f"restore {stick}")["message"]
    got = table(f"copies {stick} --restore")
    assert (got["restored"], got["folder"]) == (["other", "test"], str(stick))
    assert ["cut.jsonl" in warning for warning in got["warnings"]] == [True]
    assert (table("status"), table("log")) == (status, log)
    table("end-encounter")
    assert table(f"restore {stick / 'test.jsonl'} --name again")["actions"] == 5


def test_a_namesake_on_the_new_computer_and_the_copy_both_survive(table, stick, new_computer):
    new_computer()
    assert table("new test --game 5e", f"copies {stick} --restore")["restored"] == ["test (kept 1)"]
    assert table('check "test (kept 1)"')["actions"] == 3
    assert table("status")["game"] == "5e"


def test_a_stick_that_cannot_be_written_still_gives_its_campaigns(table, stick, new_computer):
    new_computer()
    stick.chmod(0o555)
    got = table(f"copies {stick} --restore")
    assert (got["restored"], got["folder"]) == (["test"], None)


def test_a_folder_with_no_copies_restores_nothing(divine, tmp_path):
    assert divine.refused(f"copies {tmp_path / 'typo'} --restore") == "bad_file"
    assert (divine("copies")["folder"], list(tmp_path.iterdir())) == (None, [])


def test_copies_are_advised_once_there_is_a_history_and_none_are_kept(table, path, tmp_path):
    assert not table("campaigns")["copies"]["advised"]
    assert table(*["grant Rannos"] * 17, "campaigns")["copies"]["advised"]
    assert not table(f"copies {tmp_path}", "campaigns")["copies"]["advised"]
