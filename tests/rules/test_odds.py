"""The odds, against counting."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from divine_intervention import dying_odds, prayer_odds, reroll_odds
from divine_intervention.rules.dice import Dice
from divine_intervention.rules.prayers import call, modifiers, pantheon
from divine_intervention.rules.state import State

D20 = range(1, 21)
CALLS = [
    {},
    {"worth": "unworthy"},
    {"worth": "worthy", "piety": 3, "ceremony": 2, "relic": True, "amulet": True},
    {"worth": "forbidden", "piety": 3},
]


@pytest.mark.parametrize("god", pantheon.harn().gods, ids=lambda god: god.name)
def test_prayer_odds_are_the_count_of_all_400_pairs(god):
    for options in CALLS:
        bonuses = modifiers.bonuses(State(), None, god, options)
        made = call.Call(god, options.get("worth", "neutral"), bonuses)
        counted = Counter(call.resolve(made, Dice(None, p)).outcome for p in product(D20, D20))
        odds = prayer_odds(god.name, **options)
        assert odds == {outcome: Fraction(counted[outcome], 400) for outcome in odds}
        assert sum(odds.values()) == 1


def test_gods_are_ranked_by_the_chance_of_aid(divine):
    aid = [
        Fraction(god["granted"]) + Fraction(god["conditional"])
        for god in divine("odds gods --piety 1")["gods"]
    ]
    assert len(aid) == 17
    assert aid == sorted(aid, reverse=True)


def test_a_hopeless_prayer_is_called_so(divine):
    assert "cannot succeed" in divine("odds pray --to Ilvir --worth unworthy")["warnings"][0]
    assert "warnings" not in divine("odds pray --to Siem --worth unworthy")


def test_prayer_odds_follow_the_campaign_and_the_character(table):
    table("add Ysa --god Larani --piety 1", "set stack-relics on")
    assert table("odds pray --to Mendiz --for Ysa --relic --amulet")["aid"] == "1/2"


ROLLS = [
    ("d20+4", [], lambda face: face + 4),
    ("d20+30", [], lambda face: face + 30),
    ("d20-8", [], lambda face: face - 8),
    ("d20mi12+3", [], lambda face: max(face, 12) + 3),
    ("d4+d20-d6", [4, 6], lambda face, a, b: a + face - b),
    ("(d20+2d4kh1)*3/4", [4, 4], lambda face, a, b: (face + max(a, b)) * 3 // 4),
    ("25-d20", [], lambda face: 25 - face),
    ("d20ro1+0d20+0d6", [], lambda face: face),
    ("d20+d6ro<3x2", [6, 6], lambda face, a, b: face + (b if a < 3 else a) * 2),
    ("d20+d4ro<9", [4], lambda face, a: face + a),
    ("d20+2d2ro1-H", [2] * 4, lambda face, a, b, c, d: face + min(max(a, c), max(b, d))),
]


@pytest.mark.parametrize(("text", "others", "total"), ROLLS, ids=[each[0] for each in ROLLS])
def test_reroll_odds_are_the_count_of_every_way_to_spend(text, others, total):
    cases = [("3.5", "save", True), ("pf1", "check", False), ("5e", "attack", True)]
    cases += [("5e", "save", False)]
    falls = list(product(*(range(1, sides + 1) for sides in others)))
    for (game, kind, naturals), (points, favor) in product(cases, [(0, 50), (1, None), (2, 35)]):
        heard = Fraction(100 if favor is None else favor, 100)
        expected = Fraction()
        for fall in falls:
            wins = [n == 20 if naturals and n in (1, 20) else total(n, *fall) >= 15 for n in D20]
            spent = Counter(f.index(True) + 1 for f in product(wins, repeat=points) if any(f))
            expected += sum(ways * heard**n for n, ways in spent.items()) / Fraction(20**points)
        found = reroll_odds(text, vs=15, kind=kind, points=points, favor=favor, game=game)
        assert found == expected / len(falls), (game, kind, points)


@pytest.mark.parametrize("text", ["2d20kh1", '"d20 adv"', "3d6"])
def test_reroll_odds_are_for_one_d20(divine, text):
    assert divine.refused(f"odds reroll {text} --vs 10") == "invalid"


@pytest.mark.parametrize("dice", ["900d1000kh400", "900d2", "d10000"])
def test_a_costly_expression_is_refused(divine, dice):
    assert divine.refused(f"odds reroll d20+{dice} --vs 10") == "too_large"


@pytest.mark.parametrize("dice", ["40d6", "d4+d6+d8+d10+d12", "2d100kh1", "10d10kh5"])
def test_any_roll_that_a_table_makes_is_worked_out(dice):
    assert reroll_odds(f"d20+{dice}", vs=2, points=1) == 1


@pytest.mark.parametrize("dice", ["500d2", "100d6", "10d100"])
def test_large_pools_are_worked_out_for_programs(dice):
    assert reroll_odds(f"d20+{dice}", vs=2, points=1) == 1


def outcomes(game, con, at):
    """One entry for each face of a dying check: "saved", "last", or where it leaves them."""
    if game == "5e":
        saves, fails = at
        after = [(saves, fails + 2)] + [(saves, fails + 1)] * 8 + [(saves + 1, fails)] * 10
        return ["saved"] + ["saved" if s > 2 else "last" if f > 2 else (s, f) for s, f in after]
    slip = "last" if at - 1 == (-10 if game == "3.5" else -con) else at - 1
    if game == "3.5":
        return ["saved"] * 10 + [slip] * 90
    return ["saved" if n == 20 or n + con // 2 - 5 + at >= 10 else slip for n in D20]


def counted(game, con, start, favor):
    @cache
    def survival(at, early, last):
        if at in ("saved", "last"):
            return Fraction(1) if at == "saved" else last
        ways = outcomes(game, con, at)
        return early + (1 - early) * sum(survival(way, early, last) for way in ways) / len(ways)

    heard, never = Fraction(100 if favor is None else favor, 100), Fraction()
    plans = {
        "unaided": (never, never),
        "last_moment": (never, heard),
        "every_round": (heard, heard),
    }
    return {name: survival(start, *plan) for name, plan in plans.items()}


@pytest.mark.parametrize("favor", [None, 0, 37])
@pytest.mark.parametrize(
    ("game", "con", "hp"),
    [("3.5", 10, -1), ("3.5", 18, -9), ("pf1", 7, -1), ("pf1", 18, -12), ("5e", 10, 0)],
)
def test_dying_odds_are_the_count_of_every_way_to_go(game, con, hp, favor):
    expected = counted(game, con, (0, 0) if game == "5e" else hp, favor)
    assert dying_odds(hp, game=game, con=con, favor=favor) == expected


def test_dying_odds_start_from_a_characters_own_tally(divine):
    divine("new test --game 5e", "add Ysa --hp 5 --favor 40", "damage Ysa 5", "bleed Ysa --dice 1")
    expected = {name: str(chance) for name, chance in counted("5e", 10, (0, 2), 40).items()}
    assert divine("odds dying --for Ysa").items() >= expected.items()


@pytest.mark.parametrize("hp", [0, -10])
def test_dying_odds_are_for_the_dying(divine, hp):
    assert divine.refused(f"odds dying --hp {hp}") == "invalid"


def test_dying_odds_for_someone_who_has_just_asked_in_vain_wait_for_the_next_check(table):
    table("add Rannos --hp 10 --favor 50", "damage Rannos 19")
    assert table("odds dying --for Rannos")["every_round"] == "31/40"
    table("stabilize Rannos --favor-roll 99")
    assert table("odds dying --for Rannos")["every_round"] == "11/20"


def test_dying_odds_for_a_character_fit_the_game_and_constitution_asked_about(table):
    table("add Rannos --hp 10", "damage Rannos 19")
    assert table("odds dying --for Rannos --game 5e")["unaided"] == "4761/8000"
    assert "dead" in table.refusal("odds dying --for Rannos --game pf1 --con 5")["message"]
    table("slay Rannos")
    assert "dead" in table.refusal("odds dying --for Rannos")["message"]
