"""Real processes, killed and racing."""

import json
import subprocess
import sys
import time

import pytest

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
    assert table("check")["rebuilt"] == 0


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
