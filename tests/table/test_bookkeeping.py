"""What a table would otherwise keep on paper: forfeits, debts for points, relics and curses."""

import pytest


def waiting(table):
    return [item["kind"] for item in table("status")["situations"] if item["waits"]]


@pytest.mark.parametrize(
    "set_up",
    [
        ["new sheets --xp-on-sheets"],
        ["new sheets", "set xp off", "set cost xp"],
        ["new sheets --milestones", "set xp sheets"],
    ],
)
def test_with_xp_on_sheets_the_table_is_only_told_who_earns_none(divine, set_up):
    divine(*set_up, "add Ann", "add Bob")
    assert waiting(divine) == []
    assert "earns no XP for this encounter" in divine.text("reroll Ann --paper")
    assert (waiting(divine), divine.sheet("Ann", "forfeits_xp")) == (["encounter"], True)
    assert divine.refused("end-encounter --xp 300") == "switched_off"
    assert "Ann called on the gods, and earns no XP for it." in divine.text("end-encounter")
    assert (waiting(divine), divine("debts")["debts"]) == ([], [])


def test_xp_is_kept_in_one_way(divine):
    assert divine.refused("new both --milestones --xp-on-sheets") == "invalid"


def test_nobody_is_said_to_forfeit_once_the_table_keeps_no_xp(table):
    table("add Ann", "reroll Ann --paper")
    assert "Ann will earn no XP" in table.text("status")
    table("set xp off")
    assert "XP" not in table.text("status")


def test_each_payer_owes_one_debt_an_encounter(table):
    table("set cost debt", "add Ann --god Peoni", "add Bob", "edit Ann --points 5")
    table("reroll Ann --paper", "debt 1 --settle forgiven", "end-encounter", "undo")
    assert table("reroll Ann --dry-run")["price"]["text"] == "1 point"
    table("reroll Ann", "reroll Bob --paper")
    assert waiting(table) == ["encounter"]
    assert "another point costs Ann and Bob no further debt" in table.text("status")
    table("end-encounter", "reroll Ann --paper")
    assert [debt["sentence"] for debt in table("debts")["debts"]] == [
        "Bob owes the gods a service in return for help",
        "Ann owes Peoni a service in return for help",
    ]


def test_a_lost_artifact_keeps_its_point_for_its_next_bearer(table):
    table("add Ann --god Peoni", "add Bob --god Peoni", "artifact Sheaf --god Peoni --bearer Ann")
    assert table("artifact Sheaf --bearer nobody")["artifact"]["bearer"] is None
    assert (table.sheet("Ann", "points"), table("status --as Ann")["artifacts"]) == (1, [])
    assert table("artifact sheaf --bearer Bob")["character"]["points"] == 2
    assert table("artifact Sheaf --relic")["character"]["points"] == 2
    assert table("artifact Shard --god Peoni --bearer Bob --relic")["character"]["points"] == 2


@pytest.mark.parametrize(
    ("marks", "asked", "counted"),
    [
        ("--god Larani", "", {}),
        ("--god Larani", "--relic", {"relic": 2}),
        ("--god Larani --relic", "", {"relic": 2}),
        ("--god Larani --relic", "--no-relic", {}),
        ("--god Larani --relic", "--to Peoni", {}),
        ("--god Larani --relic", "--to Mendiz", {}),
        ("--god Larani --relic", "--amulet", {"relic and amulet": 2}),
        ("--amulet", "--to Peoni", {"amulet": 2}),
        ("--amulet", "--no-amulet", {}),
    ],
)
def test_what_is_borne_counts_in_prayers_and_their_odds(table, marks, asked, counted):
    table("add Ann --god Larani", f"artifact Shard --bearer Ann {marks}")
    assert table(f"odds pray --for Ann {asked}")["modifiers"] == counted
    assert table(f"pray Ann {asked}")["prayer"]["modifiers"] == counted


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("artifact Shard --bearer Ann --relic", "invalid"),
        ("artifact Shard --god Siem --relic", "invalid"),
        ("artifact Shard --god Siem --bearer Ann", "switched_off"),
        ("pray Ann --to Siem --relic --no-relic", "invalid"),
    ],
)
def test_a_relic_needs_its_god_and_a_bearer(table, line, code):
    table("set points off", "add Ann")
    assert table.refused(line) == code


def test_a_player_cannot_learn_of_an_npcs_relic_from_the_odds(game):
    game("add", who="Monk", npc="undevoted", no_hidden=True, god="Siem")
    game("artifact", name="Bell", god="Siem", bearer="Monk", relic=True)
    for seat, relics in ((None, ["Bell"]), ("Ysa", [])):
        odds = game("odds pray", seat, **{"for": "Monk"})
        assert (odds["relics"], bool(odds["modifiers"])) == (relics, bool(relics))


def test_a_gods_reward_passes_over_those_who_died_in_an_earlier_encounter(table):
    table(*(f"add {name} --god Peoni" for name in ("Ann", "Bob", "Cy")))
    table("slay Ann", "end-encounter", "slay Bob")
    assert table("grant --god Peoni")["granted"] == ["Bob", "Cy"]


def test_standing_says_what_each_point_bought(table):
    table("set allies on", "add Ann", "add Bob", "edit Ann --points 5", "date 3 Nolus 720")
    table("reroll Ann --was 7+4 --why Climbing --dice 15", "reroll Ann --paper", "undo")
    table("roll Spy d20 --secret --dice 18", "reroll Ann --dice 2")
    table("stabilize Ann --patient Bob --at -4")
    spent = table("standing Ann --as Bob")["spent"]
    assert {point["when"] for point in spent} == {"3 Nolus 720 TR"}
    assert [point["what"] for point in spent] == [
        "a point to reroll Climbing, from 7 to 15",
        "a point to reroll the GM’s secret roll",
        "a point to stabilise Bob",
    ]


def test_a_curse_ends_and_is_lifted(table):
    table("add Davion --god Ilvir", "date 2 Nolus 720", "pray Davion --dice 1,1")
    debt = table("debt 1 --kind curse --text 'A broken arm' --due 'for three months'")["debt"]
    assert debt["sentence"] == "Davion is under Ilvir’s curse: A broken arm (ends 2 Azura 720 TR)"
    assert "Davion faces retribution from Ilvir [since 2 Nolus 720 TR" in table.text(
        "debts --as Davion"
    )
    assert "Ilvir’s curse on Davion ends." in table.text("date +3 months")
    (due,) = table("status")["reminders"]
    assert (due["title"], due["offers"][0]["brief"]) == ("Ends today", "Lift it")
    assert due["text"] == "Ilvir’s curse on Davion has run out: A broken arm"
    assert "Ilvir’s curse on Davion is lifted." in table.text("debt 1 --settle fulfilled")
    assert table("debts --all")["debts"][0]["status"] == "fulfilled"
    assert "curse" not in table.text("log --as Davion")


@pytest.mark.parametrize(
    ("options", "kinds"),
    [
        ("--dice 20,1", ["aid", "1 minor"]),
        ("--dice 20,20", ["aid", "aid"]),
        ("--dice 1,1", ["1 curse", "2 quest"]),
        ("--dice 20,1 --ideas", ["aid", "aid", "1 minor", "2 minor", "3 major", "4 major"]),
    ],
)
def test_two_ideas_follow_a_prayer_unless_all_are_asked_for(table, options, kinds):
    lines = table("add Ann", f"pray Ann --to Ilvir {options}")["lines"]
    assert [line["label"] for line in lines if line["tone"] == "quiet"] == kinds
