import json
import shlex
import subprocess
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from divine_intervention import Refusal
from divine_intervention.cli.prompt import Completions
from divine_intervention.cli.session import Session
from divine_intervention.cli.words import split

PLAY = [sys.executable, "-m", "divine_intervention", "play"]


def played(text):
    done = subprocess.run([*PLAY, "--json"], input=text.encode(), capture_output=True, check=True)
    assert done.stderr == b""
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_line_gets_one_answer_and_failures_do_not_end_it():
    lines = {
        "\ufeffstatus": "no_campaign",
        "new one": None,
        'add "Rannos': "invalid",
        "divine add Rannos": None,
        "nonsense": "invalid",
        "play": "invalid",
        "serve": "invalid",
        "divine": "invalid",
        "help": None,
        "roll --help": None,
        "add " + "x" * 50_000: "too_large",
        "grant Rannos": None,
    }
    replies = played(
        "\r\n".join(["# a comment", "", *lines, "quit", "status"]).replace("\r\n\ufeff", "\n")
    )
    assert [reply.get("error", {}).get("code") for reply in replies] == list(lines.values())


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_line_may_be_exactly_as_long_as_the_limit(ending):
    longest = "campaigns".ljust(20_000)
    replies = played(ending.join([f"\ufeff{longest}", longest, f"{longest} ", longest]))
    codes = [reply.get("error", {}).get("code") for reply in replies]
    assert codes == [None, None, "too_large", None]


def test_it_follows_new_and_use_and_one_lines_campaign_ends_with_it():
    replies = played("new one --game 5e\nnew two\nstatus --campaign one\nstatus\nuse one\nstatus\n")
    assert [reply["game"] for reply in replies if "game" in reply] == ["5e", "3.5", "5e"]


def test_choosing_another_campaign_elsewhere_does_not_move_the_game(table):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PLAY, "--json"], **options) as process:
        print("add Rannos", file=process.stdin, flush=True)
        process.stdout.readline()
        table("new other")
        assert json.loads(process.communicate("grant Rannos\n")[0])["granted"] == ["Rannos"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add D'Arcy --god Save-K'nor", ["add", "D'Arcy", "--god", "Save-K'nor"]),
        ("plead --plea 'I can't see'", ["plead", "--plea", "I can't see"]),
        ("add “Sir Éowan”  --hp 3", ["add", "Sir Éowan", "--hp", "3"]),
        (r"import C:\games\party.csv", ["import", r"C:\games\party.csv"]),
        (r'import "C:\my games\party.csv"', ["import", r"C:\my games\party.csv"]),
        (r'debt --text="a \"gift\""', ["debt", '--text=a "gift"']),
        (r"add Sir\ Éowan ''", ["add", "Sir Éowan", ""]),
        ("roll GM d20 # cursed", ["roll", "GM", "d20", "#", "cursed"]),
    ],
)
def test_lines_split_as_people_mean_them(line, words):
    assert split(line) == words


@pytest.mark.parametrize(
    "word", ["it's", "a 'b' c", 'say "hi"', "'", "a\\ b", "Save-K'nor's \"x\""]
)
def test_whatever_a_script_quotes_for_a_shell_comes_through_whole(word):
    assert split(shlex.join(["add", word, "--hp"])) == ["add", word, "--hp"]


@pytest.mark.parametrize("line", ['add "Rannos', "add 'Rannos", "add “Rannos"])
def test_an_open_quote_is_refused(line):
    with pytest.raises(Refusal, match="character 5"):
        split(line)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("stab", ["stabilize"]),
        ("odds d", ["dying"]),
        ("reroll eo", ['"Sir Éowan"']),
        ('reroll "Sir É', ['"Sir Éowan"']),
        ('pray "Sir Éowan" --to tir', ['"Knights of Tirith"']),
        ("pray --wo", ["--worth"]),
        ("pray --worth un", ["unworthy"]),
        ("nonsense 'x ", []),
    ],
)
def test_the_prompt_completes(table, line, offered):
    table('add "Sir Éowan"')
    found = Completions(Session()).get_completions(Document(line), CompleteEvent())
    assert [each.text for each in found] == offered
