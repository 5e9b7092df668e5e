"""A question stays until it is answered, and meanwhile nobody is said to live or die."""

import re

import pytest

from divine_intervention.rules import questions
from divine_intervention.rules.events import Undecided
from divine_intervention.rules.evolve import evolve
from tests.rules.deciding import Play, refused

HEALTH = re.compile(r"\d/20|dead|dying|killed|lives|dies|died")


@pytest.fixture
def party(table):
    table("add Ann --hp 20", "add Bob --hp 20", "grant Bob")
    return table


@pytest.fixture
def verdict_owed(party):
    party("roll Ogre d20+8 --kind attack --target Ann --dice 15", "damage Ann 40")
    party.reply = party.text("reroll Bob --dice 2")
    return party


@pytest.fixture
def amount_owed(party):
    party("roll Ann d20+3 --kind save --vs 17 --dice 5", "damage Ann 64")
    party.reply = party.text("reroll Bob --dice 18")
    return party


@pytest.fixture(params=["verdict_owed", "amount_owed"])
def undecided(request):
    return request.getfixturevalue(request.param)


def test_nothing_says_how_an_undecided_character_is(undecided):
    assert "Ann undecided, and waits for the GM" in " ".join(undecided.reply.split())
    undecided("retire Bob")
    lines = ["status", "status --as Ann", "damage Ann 1 --loose", "heal Ann 3", "aid Ann"]
    lines += ["revive Ann", "bleed Ann", "stabilize Ann", "odds dying --for Ann", "standing Ann"]
    for said in [undecided.reply, *map(undecided.text, lines)]:
        assert not HEALTH.search(said), said
    assert undecided("status --as Ann")["characters"][0]["undecided"] is True


def test_the_encounter_and_the_game_wait_for_the_answer(undecided):
    undecided("roll Orc d20 --dice 3")
    refusal = undecided.refusal("end-encounter --xp 100")
    assert refusal["code"] == undecided.refused("set game 5e") == "question_open"
    assert re.search(r"Ann.*divine (judge|amend) .* --roll 1$", refusal["message"])


def test_an_amount_can_kill(amount_owed):
    assert "dead at −12/20 hp" in amount_owed.text("amend Ann half")
    assert amount_owed.sheet("Ann", "state", "undecided") == ("dead", False)
    amount_owed("end-encounter")


@pytest.mark.parametrize(
    "since",
    [
        ["roll Bob d20 --dice 4"],
        ["roll Ogre 23 --kind attack"],
        ["pray Bob --to Peoni --dice 1,20"],
        ["damage Bob 22 --loose", "bleed Bob --dice 99"],
        ["area 0 --vs 10 --save Ann=15"],
    ],
)
def test_a_late_verdict_counts_as_if_given_at_once(verdict_owed, since):
    verdict_owed(*since, "damage Ann 3 --loose", "edit Ann --name Anna")
    assert verdict_owed.refused("reroll Bob --roll 1") == "stale_roll"
    assert verdict_owed("judge failure --roll 1")["roll"]["target"] == "Anna"
    assert verdict_owed.sheet("Anna", "hp", "state", "undecided") == (17, "well", False)
    assert verdict_owed.refused("judge success --roll 1") == "stale_roll"
    verdict_owed("undo")
    assert verdict_owed.sheet("Anna", "undecided") is True


def test_the_party_does_not_level_up_without_someone_who_may_be_alive(verdict_owed):
    assert verdict_owed.refused("level-up") == "question_open"


def test_a_verdict_that_changes_nothing_still_says_how_it_ends(verdict_owed):
    assert "dead at −20/20 hp" in verdict_owed.text("judge success")


def test_a_late_verdict_may_raise_an_amount(party):
    party("roll Ann d20 --kind save --dice 5", "damage Ann 30", "reroll Ann --dice 18")
    party("roll Orc d20 --vs 5 --dice 3", "judge success", "roll Orc d20 --dice 3")
    assert party.sheet("Ann", "undecided") is True
    assert party("amend Ann half --roll 1")["character"]["hp"] == 5


def test_a_bare_verdict_is_not_given_to_one_of_two_rolls_by_a_guess(verdict_owed):
    verdict_owed("roll Orc d20 --kind attack --dice 3")
    assert verdict_owed.refused("judge failure") == "ambiguous_roll"


def test_harm_dealt_after_the_reroll_needs_no_verdict(party):
    party("roll Ogre d20 --kind attack --target Ann", "reroll Bob", "damage Ann 5")
    assert party.sheet("Ann", "undecided") is False
    party("reroll Bob")
    assert party.sheet("Ann", "undecided") is True


def test_a_secret_roll_does_not_tell_players_which_question_it_left(party):
    party("roll Ann d20 --kind save --secret --dice 5", "damage Ann 9", "reroll Ann --dice 18")
    before = party("status --as Bob")["situations"][0]
    party("judge success")
    assert party("status --as Bob")["situations"][0] == before
    assert (before["roll"], before["offers"]) == (None, [])


@pytest.mark.parametrize(
    ("answer", "state"),
    [("aid", "well"), ("heal 1", "well"), ("stabilize --favor-roll 1", "well"), ("slay", "dead")],
)
def test_the_dying_on_paper_do_not_get_up_unasked(table, answer, state):
    table("add Mira --favor 30", "stabilize Mira --at -9 --favor-roll 80")
    assert table.refused("end-encounter") == "question_open"
    command, _, rest = answer.partition(" ")
    if command == "stabilize":
        table("bleed Mira --dice 99")
    table(f"{command} Mira {rest}", "end-encounter")
    assert table.sheet("Mira", "state", "hp") == (state, None)


def test_ending_from_two_screens_ends_one_encounter(party):
    forms = party("reroll Ann --paper", "status")["forms"]
    (stamp,) = (form["arguments"]["stamp"] for form in forms if form["kind"] == "end")
    party(f"end-encounter --each 10 --stamp {stamp}")
    assert party.refused(f"end-encounter --each 10 --stamp {stamp}") == "stale_roll"
    assert [party.sheet(name, "xp") for name in ("Ann", "Bob")] == [0, 10]


def as_format_2(play):
    """The last action again, without the event that format 2 lacked."""
    play.state = play.before
    for event in play.events:
        if not isinstance(event, Undecided):
            play.state = evolve(play.state, event)


@pytest.mark.parametrize("lapsed", [True, False])
def test_an_old_campaigns_verdict_is_owed_unless_it_had_lapsed(lapsed):
    play = Play()
    blow = play.attack(vs=None)
    play.damage(60)
    play.reroll(2)
    as_format_2(play)
    play.save(who="Bob")
    if lapsed:
        as_format_2(play)
        assert refused(play.judge, False, blow) == "stale_roll"
    else:
        play.judge(False, blow)
    assert (play["Ann"].dead, questions.open_questions(play.state)) == (lapsed, [])


def test_an_amount_is_not_given_to_later_harm_by_a_guess(amount_owed):
    amount_owed("roll Orc d20 --kind attack --vs 5 --target Ann --dice 10", "damage Ann 4")
    assert "Add --roll 1, or --roll 2." in amount_owed.text("amend Ann 10")
    amount_owed("amend Ann 10 --roll 1", "amend Ann 5")
    assert amount_owed.sheet("Ann", "hp") == 5


def test_a_question_waits_for_someone_who_has_retired(amount_owed):
    amount_owed("retire Ann", "end-encounter", "retire Ann --back")
    assert amount_owed.sheet("Ann", "undecided") is True
    amount_owed("amend Ann half")
    assert amount_owed.sheet("Ann", "state", "undecided") == ("dead", False)


def test_a_point_is_not_spent_unwarned_on_someone_who_may_not_be_dying(party):
    party("roll Ogre d20+8 --kind attack --target Ann --dice 15", "damage Ann 25")
    party("reroll Bob --dice 2")
    assert "Ann may not need it" in party.text("stabilize Ann --careful")
    assert party.sheet("Ann", "points") == 1


def test_a_change_of_game_ends_a_retired_characters_question(amount_owed):
    amount_owed("retire Ann", "end-encounter", "set game 5e", "retire Ann --back")
    amount_owed("damage Ann 3", "end-encounter")
    assert "no harm from this encounter" in amount_owed.text("amend Ann 1")
