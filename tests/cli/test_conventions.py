"""Options, help, exit statuses and colour."""

import os
import re
import subprocess
import sys
from typing import get_args

import pytest

from divine_intervention.cli import terminal
from divine_intervention.cli.build import Catalogued
from divine_intervention.cli.words import split
from divine_intervention.table import features, registry
from divine_intervention.table.catalog import binding
from divine_intervention.table.text.line import Tone

DIVINE = [sys.executable, "-m", "divine_intervention"]


@pytest.mark.parametrize("name", registry.COMMANDS)
def test_every_command_has_help_with_an_example_that_parses(divine, name):
    command = registry.COMMANDS[name]
    assert f"divine {command.about.example}" in divine.text(f"{name} --help")
    assert f"\n  {name} " in divine.text("help all")
    words = split(command.about.example.removeprefix(name))
    given = Catalogued(command).make_context(name, words).params
    assert all(given[field.name] for field in binding.fields(command) if field.required)


@pytest.mark.parametrize(
    "line",
    [
        "smite Rannos",
        "add",
        "add Sir Éowan",
        "add Lars --level 0",
        "add Lars --level five",
        "add Lars --level",
        "add Lars --levle 5",
        "roll Lars d20 --knid save",
        "set allies even-levels",
        "odds",
        "pray --to Siem --dice x",
    ],
)
def test_a_wrong_call_is_invalid(table, line):
    assert table.refused(line) == "invalid"


def test_a_mistyped_command_gets_a_suggestion(divine):
    assert "Did you mean reroll" in divine.refusal("rerol Lars")["message"]


def test_negative_numbers_and_unquoted_notation_are_values(table):
    table("add Rannos --hp 20", "edit Rannos --hp -3")
    assert table.sheet("Rannos", "state") == "dying"
    assert table("roll Ogre d20 -2 + 1 club --dice 10")["roll"]["total"] == 9
    assert table("roll Ogre -1+d20 --vs -5 --dice 10")["roll"]["success"] is True
    assert table("stabilise Rannos")["answered"] is True


def test_the_campaign_is_the_option_then_the_one_last_chosen(divine):
    divine("new one --game 5e", "new two")
    assert divine("status")["game"] == "3.5"
    assert divine("status --campaign one")["game"] == "5e"
    assert divine("--campaign one status")["game"] == "5e"
    assert divine("use one", "status")["game"] == "5e"


def test_the_environment_picks_a_campaign(divine):
    divine("new one --game 5e", "new two")
    env = os.environ | {"DIVINE_CAMPAIGN": "one"}
    assert b"5e" in subprocess.run([*DIVINE, "status"], env=env, capture_output=True).stdout


def test_text_past_its_limit_is_refused(table):
    assert table.refused(f"add {'x' * 101}") == "too_large"
    table(f"add {'x' * 100}")
    assert table.refused(f"grant xx --reason {'y' * 4001}") == "too_large"


def test_users_text_cannot_drive_the_terminal_and_is_not_markup(table):
    table('add "[red]Eve[/] \x1b]0;owned\x07\x9b2J\u202e"')
    lines = ['grant Eve --reason "\x1b[2J\r{0} %s"', "status", "log", "grant \x1b[31m", "\x1b[31m"]
    printed = "".join(map(table.text, lines))
    assert "[red]Eve[/]" in printed
    assert "{0} %s" in printed
    assert not set(printed) & set("\x1b\x07\x9b\u202e\r")


def on_a_terminal(words, **env):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | env
    subprocess.run([*DIVINE, *words], stdout=theirs, env=env | {"TERM": "xterm"}, check=True)
    printed = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    return printed


def test_colour_is_for_terminals_that_want_it(table):
    assert b"\x1b[" in on_a_terminal(["status"])
    assert b"\x1b[" not in on_a_terminal(["status"], NO_COLOR="1")
    assert b"\x1b[" not in subprocess.run([*DIVINE, "status"], capture_output=True).stdout


def test_every_tone_has_its_colour_and_the_log_marks_a_secret_note(table):
    assert set(get_args(Tone)) <= set(terminal.STYLES)
    table("note 'The duke is a lich' --secret")
    assert re.search(rb"\x1b\[36m\d\d:\d\d Secret: The duke is a lich", on_a_terminal(["log"]))


def test_a_console_that_is_not_utf8_and_bytes_that_are_not_text_do_no_harm(table):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*DIVINE, "add", b"Zo\xff \xe2\x86\x92"], env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert table("status")["characters"][0]["name"] == "Zo →"


def test_the_shell_completes_commands_characters_and_gods(table):
    table("add Rannos")

    def completed(line):
        env = {"_DIVINE_COMPLETE": "bash_complete", "COMP_WORDS": f"divine {line}"}
        env["COMP_CWORD"] = str(line.count(" ") + 1)
        return subprocess.run(DIVINE, env=os.environ | env, capture_output=True).stdout.split()

    assert completed("rer") == [b"plain,reroll"]
    assert completed("reroll ra") == [b"plain,Rannos"]
    assert completed("pray --to il") == [b"plain,Ilvir"]
    assert "_DIVINE_COMPLETE" in table.text("completion bash")


def test_everyday_commands_import_nothing_heavy(table):
    table("add Davion")
    heavy = {"icepool", "fastapi", "discord", "jinja2", "prompt_toolkit", "openpyxl"}
    for words in (["status"], ["pray", "Davion", "--to", "Ilvir"], ["--help"]):
        line = [sys.executable, "-X", "importtime", *DIVINE[1:], *words]
        report = subprocess.run(line, capture_output=True, text=True, check=True).stderr
        imported = {row.rpartition("|")[2].strip() for row in report.splitlines()}
        assert "msgspec" in imported
        assert not heavy & imported


def test_a_fault_of_ours_gives_a_message_and_changes_nothing(table, monkeypatch):
    table("add Rannos")
    monkeypatch.delenv("DIVINE_DEBUG")
    with monkeypatch.context() as patch:
        patch.setattr("divine_intervention.storage.store.Store.append", lambda *_: 1 / 0)
        assert table.refused("grant Rannos") == "internal"
    assert table.sheet("Rannos", "points") == 1


def test_help_is_json_too_when_that_is_asked_for(divine):
    assert "divine status" in divine("status --help")["help"]
    assert divine.refused("help smite") == "invalid"


def test_numbers_may_be_typed_as_they_are_printed(table):
    assert table("add Lars", "end-encounter --xp 1,200")["encounter"]["share"] == 1200
    assert table.refused("end-encounter --xp 1,20") == "invalid"


@pytest.mark.parametrize(
    ("line", "name", "replaces_its_own"),
    [
        ("export", "a.jsonl", True),
        ("chronicle", "a.md", True),
        ("chronicle", "a.html", True),
        ("reference", "a.html", True),
        ("gods --toml", "a.toml", False),
    ],
)
def test_no_file_of_the_gms_own_is_written_over(table, tmp_path, line, name, replaces_its_own):
    path = tmp_path / name
    path.write_text("My notes")
    assert table.refused(f"{line} {path}") == "bad_file"
    assert path.read_text() == "My notes"
    path.write_text("")
    table(f"{line} {path}")
    assert ("error" not in table.attempt(f"{line} {path}")[1]) == replaces_its_own


def test_help_shows_a_game_night_and_only_what_the_table_uses(divine):
    def listed():
        return [name for name in registry.COMMANDS if f"\n  {name} " in divine.text("--help")]

    assert set(listed()) == {*features.GAME_NIGHT, "demo", "new"}
    divine("new Harn --game none")
    assert set(listed()) == {
        "status",
        "add",
        "roll",
        "end-encounter",
        "plead",
        "pray",
        "debt",
        "undo",
        "demo",
        "new",
    }
    assert "--god" in divine.text("add --help")
    assert "--favor" not in divine.text("add --help")


def test_every_command_that_a_feature_names_exists():
    named = {name for names in features.NEEDS.values() for name in names.split()}
    assert named | set(features.GAME_NIGHT) <= {
        name.replace(" ", "-") for name in registry.COMMANDS
    }


def test_a_pattern_that_no_shell_expanded_names_its_files(table, tmp_path):
    for name in ("Ann", "Bob"):
        (tmp_path / f"{name}.csv").write_text(f"Name\n{name}\n")
    (tmp_path / "[c].txt").write_text("Name\nCy\n")
    assert table(f'import "{tmp_path}/*.csv" "{tmp_path}/[c].txt"')["added"] == ["Ann", "Bob", "Cy"]
    assert table.refused(f'import "{tmp_path}/*.xlsx"') == "bad_file"


def test_output_that_claims_to_be_a_terminal_but_has_no_size_is_a_pipe(monkeypatch, capsys):
    """As NUL is on Windows."""

    def no_size(*_):
        raise OSError(6, "The handle is invalid")

    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("os.get_terminal_size", no_size)
    terminal.say("word " * 40)
    assert capsys.readouterr().out.count("\n") == 1


@pytest.mark.parametrize(("answer", "open_roll"), [("n", "Ogre"), ("y", "Lars")])
def test_at_a_terminal_closing_a_killing_blow_asks_first(table, monkeypatch, answer, open_roll):
    table("add Ysa --hp 5", "add Lars", "roll Ogre d20 --kind attack --target Ysa", "damage Ysa 40")
    monkeypatch.setattr("divine_intervention.cli.build.at_a_terminal", lambda: True)
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda _: answer)
    assert "which killed Ysa and can still be rerolled" in table.text("roll Lars d20")
    assert [roll["who"] for roll in table("status")["open_rolls"]] == [open_roll]


def test_the_old_windows_console_gets_no_colour_codes(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("sys.platform", "win32")
    for name in ("NO_COLOR", "TERM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    assert not terminal.in_colour()
    monkeypatch.setenv("WT_SESSION", "1")
    assert terminal.in_colour()


@pytest.mark.parametrize(("answer", "state"), [("1", "well"), ("2", "dead")])
def test_at_a_terminal_a_question_is_answered_by_number(table, monkeypatch, answer, state):
    table("add Ysa --hp 5", "add Lars", "damage Ysa 40")
    monkeypatch.setattr("divine_intervention.cli.build.at_a_terminal", lambda: True)
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda _: answer)
    told = table.text("reroll Lars --was 15+8 --vs 18 --dice 2")
    assert "1  It harmed Ysa\n  2  It harmed nobody" in told
    assert table.sheet("Ysa", "state") == state
