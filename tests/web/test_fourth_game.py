"""A new host game, named in GAMES and nowhere else, at the command line, in odds and on a page."""

import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from divine_intervention.rules.games import GAMES
from tests.fourth_game import Fourth

# Commands list their choices as they load, so the game must be named before that.
WITH_THE_GAME = """
from divine_intervention.rules.games import GAMES
from tests.fourth_game import Fourth
GAMES["fourth"] = Fourth()
from divine_intervention.cli.main import main
main()
"""


def fresh_process(*words):
    command = [sys.executable, "-c", WITH_THE_GAME, *words]
    root = Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def fallen(divine, monkeypatch):
    assert "The Fourth Game" in fresh_process("new", "test", "--game", "fourth")
    monkeypatch.setitem(GAMES, "fourth", Fourth())
    divine("add Ann --hp 10", "damage Ann 12")
    return divine


def test_its_target_moves_and_its_fourth_step_is_the_last_chance(fallen):
    checks = [fallen(f"bleed Ann --dice {face}")["roll"] for face in (10, 12, 10, 11, 12)]
    assert [check["vs"] for check in checks] == [11, 12, 11, 12, 13]
    assert [check["success"] for check in checks] == [False, True, False, False, False]
    assert fallen.sheet("Ann", "state") == "last_chance"
    fallen("reroll Ann --dice 13")
    assert fallen.sheet("Ann", "state", "death_saves") == ("dying", {"successes": 0, "failures": 2})


def test_its_odds_are_exact_though_a_check_can_lead_back(fallen):
    # By hand: p1 = 1/2 + p2/2, p2 = 9/20 p1 + 11/20 p3 and p3 = 2/5 p2.
    odds = fallen("odds dying --for Ann")
    assert (Fraction(odds["unaided"]), odds["last_moment"]) == (Fraction(26, 37), "1")
    assert '"26/37"' in fresh_process("odds", "dying", "--game", "fourth", "--json")


def test_the_page_draws_its_four_steps(fallen, site):
    fallen("bleed Ann --dice 3")
    page = site.seat().get("/table/test").text
    tally = re.search(r'<span class="tally".*?</span>\s*</span>', page, re.DOTALL)[0]
    assert (tally.count("<i"), tally.count('class="on"'), "Saved" in tally) == (4, 2, False)
