"""Real processes, killed and racing."""

import json
import subprocess
import sys
import time

import pytest

from divine_intervention.storage import discord_links
from divine_intervention.storage.home import Home

PLAY = [sys.executable, "-m", "divine_intervention", "play", "--json"]


def start():
    return subprocess.Popen(PLAY, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def send(process, lines):
    process.stdin.write(lines + "\n")
    process.stdin.flush()


def race(line):
    players = [start() for _ in range(4)]
    for player in players:
        send(player, "campaigns")
    for player in players:
        player.stdout.readline()
    for player in players:
        send(player, line)
    replies = [json.loads(player.communicate(timeout=30)[0]) for player in players]
    return sorted(reply.get("error", {}).get("code", "done") for reply in replies)


@pytest.mark.parametrize("pause", [0, 0.001, 0.003, 0.007])
def test_a_kill_in_the_middle_of_writing_loses_nothing_acknowledged(table, pause):
    table("add Rannos")
    with start() as process:
        send(process, "\n".join(["grant Rannos"] * 900))
        answers = [process.stdout.readline() for _ in range(20)]
        time.sleep(pause)
        process.kill()
        answers += process.stdout.readlines()
    acknowledged = sum(answer.endswith("}\n") and "granted" in answer for answer in answers)
    assert 20 <= acknowledged < 900
    assert table.sheet("Rannos", "points") - 1 in (acknowledged, acknowledged + 1)
    Home().path("test").write_bytes(b"")
    assert table("recover")["actions"] - 2 in (acknowledged, acknowledged + 1)


def test_four_racing_spends_of_one_point_give_one_success(table):
    table("add Rannos", "roll Rannos d20 --dice 2")
    assert race("reroll Rannos") == ["done", "no_points", "no_points", "no_points"]
    assert table.sheet("Rannos", "points") == 0


def test_four_racing_campaigns_of_one_name_make_one(divine, divine_home):
    assert race("new Thursday") == ["done", "name_taken", "name_taken", "name_taken"]
    assert not list(divine_home.glob("*.draft"))
    assert divine("status")["characters"] == []


def test_a_limit_on_file_size_refuses_the_write_and_keeps_the_rest(table, divine_home):
    resource = pytest.importorskip("resource")
    table("add Rannos")
    most = (divine_home / "test.sqlite").stat().st_size + 8192
    done = subprocess.run(
        PLAY,
        input=f'grant Rannos --reason "{"long " * 700}"\n' * 30,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    refused = [reply["error"] for reply in replies if "error" in reply]
    assert (len(replies), done.stderr) == (30, "")
    assert refused
    assert all("full" in refusal["message"] for refusal in refused)
    assert table.sheet("Rannos", "points") == 1 + 30 - len(refused)
    assert table("check")["rebuilt"] == 0


def dying_at(function, *words):
    """Run a command in a process that is killed as it first calls this function of the log's."""
    module, name = function.split(".")
    script = (
        f"import os, runpy; from divine_intervention.storage import {module}; "
        f"{module}.{name} = lambda *_: os._exit(9); "
        "runpy.run_module('divine_intervention', run_name='__main__')"
    )
    assert subprocess.run([sys.executable, "-c", script, *words], timeout=60).returncode == 9


def test_a_kill_between_the_two_copies_is_made_up_for(table, path):
    dying_at("record.append", "grant", "Rannos")
    table("grant Rannos")
    path.unlink()
    assert table("recover")["actions"] == 5


def test_a_killed_backups_draft_is_cleared_by_the_next_write(table, path):
    dying_at("disk.publish", "end-encounter")
    assert list(path.parent.glob("backups/test/.*"))
    table("grant Rannos")
    assert not list(path.parent.glob("backups/test/.*"))


@pytest.mark.parametrize(
    ("function", "line"),
    [
        ("layout.move_file", "rename other"),
        ("disk.publish", "recover --replace"),
        ("layout.move_file", "recover --replace"),
        ("discord_links.ended", "delete test"),
    ],
)
def test_a_kill_while_files_are_moved_loses_nothing(table, path, function, line):
    dying_at(function, *line.split())
    assert table("recover test")["actions"] == 3


@pytest.mark.parametrize("function", ["moving._move_backups", "discord_links.renamed"])
def test_a_killed_rename_is_finished_by_the_next_program(table, path, function):
    backups, mark = table("backups")["backups"], discord_links.marked(Home(), "test")
    with discord_links.opened(Home(), writing=True) as book:
        code = book.issue("test", mark)
    dying_at(function, "rename", "other")
    found = table("campaigns")
    assert [(each["name"], each["chosen"]) for each in found["campaigns"]] == [("other", True)]
    assert (found["gone"], table("backups")["backups"]) == ([], backups)
    with discord_links.opened(Home(), writing=True) as book:
        assert book.redeem(code) == ("other", mark)


@pytest.mark.parametrize("campaign_is", ["path", "old"])
def test_racing_writers_and_renames_lose_nothing(divine, request, campaign_is):
    request.getfixturevalue(campaign_is)
    before = divine("check")["actions"]
    script = (
        "import sys; from divine_intervention import Campaign\n"
        "campaign = Campaign(sys.argv[1]); print(flush=True); input()\n"
        "for _ in range(40): campaign.run('grant', who='Rannos')"
    )
    line = [sys.executable, "-c", script, Home().chosen()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen(line, **pipes) for _ in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        send(writer, "")
    for number in range(12):
        divine(f"rename name{number}")
    for writer in writers:
        writer.communicate(timeout=60)
    assert [writer.returncode for writer in writers] == [0, 0, 0]
    assert divine("campaigns")["gone"] == []
    Home().path("name11").unlink()
    assert divine("recover")["actions"] == before + 120
