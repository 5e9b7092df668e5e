"""Prayers and debts: C1–C11."""

import pytest

from divine_intervention import pray
from divine_intervention.rules.prayers.call import CONCORD


@pytest.fixture
def party(table):
    table("add Ysa --god Morgath --piety 2", "add Bram --god Peoni")
    return table


def modifier(table, options):
    return table(f"pray {options}")["prayer"]["modifier"]


def debts(table):
    return [(debt["cause"], debt["status"]) for debt in table("status")["debts"]]


def test_c1_the_target_must_be_reached_and_naturals_mean_nothing(party):
    assert pray("Halea", dice=[17, 20]).outcome == "granted"
    assert pray("Halea", dice=[16, 20]).outcome == "unanswered"
    assert pray("Ilvir", worth="unworthy", dice=[20, 20]).outcome == "unanswered"
    party("set stack-relics on")
    best = "--piety 3 --worth worthy --ceremony 3 --relic --amulet"
    assert party(f"pray Ysa --to Klyss {best} --dice 1,1")["prayer"]["total"] == 13


def test_c1_anyone_may_call_on_any_god(party):
    party("add Monk --npc undevoted", "slay Bram")
    for who in ("Monk", "Bram"):
        assert party(f"pray {who} --to Naveh --dice 18,15")["prayer"]["outcome"] == "granted"


def test_c2_piety_is_towards_each_god(party):
    party("piety Ysa Siem 1")
    found = [modifier(party, f"Ysa --to {god}") for god in ("Morgath", "Siem", "Peoni")]
    assert found == [2, 1, 0]
    assert modifier(party, "Bram --to Peoni") == 0
    assert modifier(party, "Ysa --to Morgath --piety 0") == 0
    assert party.refused("piety Ysa Siem 4") == "invalid"


@pytest.mark.parametrize("own", [0, 3])
def test_c2_a_servant_has_its_masters_piety_unless_it_has_its_own(party, own):
    line = ("Morgath", "Klyss", "Myrvria")
    assert [modifier(party, f"Ysa --to {god}") for god in line] == [2, 2, 2]
    party(f"piety Ysa Klyss {own}")
    assert [modifier(party, f"Ysa --to {god}") for god in line] == [2, own, own]


@pytest.mark.parametrize(("worth", "bonus"), [("worthy", 2), ("neutral", 0), ("unworthy", -2)])
def test_c3_worth(worth, bonus):
    assert pray("Siem", worth=worth, dice=[9]).total == 9 + bonus


def test_c4_a_ceremony_adds_up_to_three(divine):
    assert [modifier(divine, f"--to Siem --ceremony {n}") for n in range(4)] == [0, 1, 2, 3]
    assert divine.refused("pray --to Siem --ceremony 4") == "invalid"
    assert divine.refused("pray --to Siem --ceremony -1") == "invalid"


@pytest.mark.parametrize(("stack", "both"), [("off", 2), ("on", 4)])
def test_c5_a_relic_and_an_amulet(table, stack, both):
    table(f"set stack-relics {stack}")
    tokens = ("--relic", "--amulet", "--relic --amulet")
    assert [modifier(table, f"--to Siem {each}") for each in tokens] == [2, 2, both]


def test_c6_a_forbidden_call_rolls_only_for_retribution(party):
    call = "pray Ysa --to Morgath --worth forbidden --ceremony 3 --dice"
    told = [party(f"{call} {face}")["prayer"] for face in (5, 6, 20)]
    assert [each["outcome"] for each in told] == ["retribution", "unanswered", "unanswered"]
    assert {each["total"] for each in told} == {None}
    assert party.refused(f"{call} 20,20") == "bad_dice"


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ((20, 12), "conditional"),
        ((20, 13), "granted"),
        ((2, 3), "retribution"),
        ((2, 4), "unanswered"),
    ],
)
def test_c7_the_second_die_is_unmodified(dice, outcome):
    assert pray("Sarajin", piety=3, worth="worthy", dice=dice).outcome == outcome


def test_c7_always_still_rolls_its_die():
    prayer = pray("Myrvria", dice=[14, 20])
    assert (prayer.second, prayer.outcome) == (20, "conditional")


def test_c8_a_prayer_is_final_and_closes_the_open_roll(party):
    party("roll Ysa d20", "pray Ysa --to Siem --dice 2,9", "roll Wolf 2d6")
    assert party.refused("reroll Bram") == "prayer_is_final"
    assert party.refused("reroll Bram --roll 1") == "stale_roll"
    assert party("roll Wolf d20", "reroll Bram")["answered"]


def test_c8_a_prayer_costs_nothing_and_ignores_favor(party):
    party("edit Ysa --favor 0")
    assert party("pray Ysa --to Siem --dice 18,13")["prayer"]["outcome"] == "granted"
    party("end-encounter --each 30")
    assert party.sheet("Ysa", "points", "xp") == (1, 30)
    assert party.refused("reroll Ysa") == "no_open_roll"


@pytest.mark.parametrize("how", ["fulfilled", "forgiven", "refused"])
def test_c9_a_condition_is_a_debt_until_it_is_settled_once(party, how):
    party("pray Ysa --to Siem --dice 18,1", "end-encounter")
    assert debts(party) == [("condition", "open")]
    party(f"debt 1 --settle {how}")
    assert debts(party) == [("condition", how)] + [("retribution", "open")] * (how == "refused")
    assert party.refused("debt 1 --settle refused") == "already_settled"


def test_c9_the_gm_writes_it_and_chooses_when_to_reveal_it(party):
    def seen():
        (debt,) = party("debts --as Ysa")["debts"]
        return debt["kind"], debt["text"], debt["due"]

    party("pray Ysa --to Siem --dice 18,1", 'debt 1 --kind major --text "Find a star" --due May')
    assert seen() == (None, None, None)
    party("debt 1 --reveal")
    assert seen() == ("major", "Find a star", "May")
    assert party.refused("debt 1 --kind curse") == party.refused("debt 1 --spare") == "invalid"
    assert party.refused("debt 2 --reveal") == "unknown_debt"


def test_c10_sparing_is_the_gms_choice_before_or_after_the_dice(party):
    party("edit Ysa --hp 5", "damage Ysa 8", "pray Ysa --to Siem --dice 2,2")
    party("pray Ysa --to Siem --spare --dice 2,2", "pray Ysa --to Siem --spare --dice 2,3")
    assert [debt["spared"] for debt in party("debts")["debts"]] == [False, True]
    assert party("debt 1 --spare --kind penance")["debt"]["spared"] is True
    assert party.refused("debt 1 --kind minor") == "invalid"
    assert party.sheet("Ysa", "hp", "state") == (-3, "dying")


def test_c11_the_gm_sees_the_concord(table):
    assert len(table("gods Siem")["concord"]) == 6
    assert CONCORD[0] in table.text("gods Siem")


def test_c11_a_call_against_another_gods_worshipper_warns(party):
    party("add Col")
    assert "indirect" in party("pray Ysa --to Morgath --against Bram")["warnings"][0]
    assert "warnings" not in party("pray Bram --to Klyss --against Ysa")
    assert "warnings" not in party("pray Ysa --to Morgath --against Col")


@pytest.mark.parametrize(
    ("god", "by", "warns"),
    [("Morgath", "Peoni", False), ("Mendiz", "Myrvria", False), ("Larani", "Peoni", True)],
)
def test_c11_a_counter_cancels_that_prayers_condition(party, god, by, warns):
    party(f"pray Ysa --to {god} --dice 20,1", f"pray Ysa --to {god} --dice 20,1")
    assert ("warnings" in party(f"counter 2 --by {by}")) is warns
    assert debts(party) == [("condition", "open"), ("condition", "countered")]
    assert party.refused(f"counter 2 --by {by}") == "already_countered"


def test_c11_only_aid_can_be_countered(party):
    party("pray Ysa --to Peoni --dice 2,1", "pray Ysa --to Peoni --dice 20,20")
    assert party.refused("counter 1 --by Agrik") == "unknown_prayer"
    assert party.refused("counter 2 --by Peoni") == "invalid"
    party("counter 2 --by Agrik")
    assert debts(party) == [("retribution", "open")]


def test_a_plea_waits_and_is_judged_once(party):
    party(
        'plead Ysa --to kly --plea "Raise him" --pledge "My hound"', "plead Bram --to Siem --plea X"
    )
    assert party.refused("pray Bram --request 1") == "invalid"
    told = party("pray --request 1 --dice 12,3")["prayer"]
    assert (told["who"], told["god"], told["plea"], told["total"]) == (
        "Ysa",
        "Klyss",
        "Raise him",
        14,
    )
    party("dismiss 2")
    assert party.refused("pray --request 1") == party.refused("dismiss 2") == "unknown_request"


def test_a_prayer_by_nobody_stores_nothing(party):
    before = party("log")
    assert party("pray --to Siem --dice 20,1")["prayer"]["id"] is None
    assert (party("log"), debts(party)) == (before, [])


def test_prayers_can_be_switched_off_and_debts_are_kept(party):
    party("pray Ysa --to Siem --dice 20,1", "set prayers off", "reroll Ysa --paper")
    for line in ("pray Ysa --to Siem", "plead Ysa --to Siem --plea X", "counter 1 --by Naveh"):
        assert party.refused(line) == "switched_off"
    assert debts(party) == [("condition", "open")]
