"""Prayers, debts, deadlines and the table's own gods, decided directly."""

import pytest

from divine_intervention.rules import dates, debts, limits, roster
from divine_intervention.rules.calendars import known
from divine_intervention.rules.dice import Dice
from divine_intervention.rules.gods import God
from divine_intervention.rules.prayers import call, ideas, modifiers, own_gods, pantheon, pleas
from divine_intervention.rules.prayers.call import Call
from divine_intervention.rules.prayers.own_gods import Design
from tests.rules.deciding import Play, refused

CONDITIONAL, RETRIBUTION = [20, 1], [1, 1]


@pytest.fixture
def play():
    return Play()


def ledger(play):
    return [(each.cause, each.status) for each in play.state.debts.values()]


def god(play, name):
    return pantheon.of(play.state).find(name)


def test_a_counter_cancels_that_prayers_condition_and_vows(play):
    first, second = play.pray(CONDITIONAL).id, play.pray(CONDITIONAL).id
    play.owe(prayer=first)
    play.owe()
    play.settle(play.owe(prayer=first), "fulfilled")
    assert refused(play.counter, first, "Morgath") == "invalid"
    assert play.counter(first) == []
    assert [status for _, status in ledger(play)] == [
        *("countered", "open", "countered", "open", "fulfilled")
    ]
    assert refused(play.counter, first) == "already_countered"
    assert refused(play.counter, play.pray(RETRIBUTION).id) == "unknown_prayer"
    assert play.counter(second, "Siem")


def test_a_counter_leaves_the_retribution_for_a_refused_condition(play):
    prayer = play.pray(CONDITIONAL).id
    play.settle(1, "refused")
    play.counter(prayer)
    assert ledger(play) == [("condition", "refused"), ("retribution", "open")]
    assert play.state.debts[2].prayer == prayer
    assert refused(play.settle, 1, "forgiven") == "already_settled"


def test_a_pledge_binds_only_when_the_gm_says_so(play):
    plea = play.act(pleas.plead, play["Ann"], god(play, "Peoni"), "Spare him", "A year")
    heard = play.pray([20, 20], to="Peoni", plea=plea)
    assert (plea.id, play["Ann"].last_prayer) == (1, heard)
    assert (heard.plea, heard.pledge, ledger(play)) == ("Spare him", "A year", [])
    assert refused(pleas.waiting, play.state, plea.id) == "unknown_request"
    others = [play.pray(dice, pledge=words) for dice, words in ((RETRIBUTION, "X"), ([20, 1], ""))]
    conditional, countered = (play.pray(CONDITIONAL, pledge="X") for _ in range(2))
    play.counter(countered.id)
    prayers = [heard, conditional, countered, *others]
    assert debts.waiting_pledges(play.state) == prayers[:2]
    play.owe(prayer=heard.id)
    assert debts.waiting_pledges(play.state) == [conditional]


def test_pleas_are_limited_and_leave_with_their_maker_or_their_god(play):
    peoni = god(play, "Peoni")
    for _ in range(limits.PLEAS_EACH):
        play.act(pleas.plead, play["Ann"], peoni, "Help", "")
    assert refused(play.act, pleas.plead, play["Ann"], peoni, "Help", "") == "too_large"
    plea = play.act(pleas.plead, play["Bob"], peoni, "Help", "")
    play.act(roster.retire, play["Ann"], False)
    assert (list(play.state.pleas), pleas.addressed(play.state, plea)) == ([plea.id], peoni)
    play.act(own_gods.remove, "Peoni")
    assert refused(pleas.addressed, play.state, plea) == "unknown_god"
    play.act(pleas.dismiss, plea.id)
    assert play.state.pleas == {}


def test_a_debts_terms_must_suit_its_cause_and_change_one_at_a_time(play):
    play.pray(CONDITIONAL, spare=True)
    play.pray(RETRIBUTION, spare=True)
    assert [each.spared for each in play.state.debts.values()] == [False, True]
    assert refused(play.write, 1, kind="curse") == refused(play.write, 1, spare=True) == "invalid"
    assert refused(play.write, 3) == "unknown_debt"
    play.write(2, kind="curse", text="Boils", due="soon", revealed=True)
    debt = play.write(2, text="")
    assert (debt.kind, debt.text, debt.due, debt.spared) == ("curse", "", "soon", True)
    assert (debt.revealed, play.write(2, revealed=False).revealed) == (True, False)


@pytest.mark.parametrize("who", ["Ann", "Shade"])
def test_a_secret_prayer_leaves_the_open_roll_and_its_debts_are_secret(play, who):
    play.add("Shade", hidden=True)
    play.attack()
    assert play.pray(CONDITIONAL, who, secret=who == "Ann").secret
    assert (play.reroll(2).id, play[who].last_prayer) == (1, None)
    play.settle(1, "refused")
    assert [each.secret for each in play.state.debts.values()] == [True, True]
    play.write(2, revealed=True)
    play.settle(2, "refused")
    assert play.state.debts[3].secret == (who == "Shade")


@pytest.mark.parametrize(
    ("how", "total"),
    [
        ({"piety": 2, "worth": "worthy", "ceremony": 3, "other": -1}, 6),
        ({"worth": "unworthy", "amulet": True}, 0),
        ({"relic": True, "amulet": True}, 2),
        ({"relic": True, "amulet": True, "stack_relics": True}, 4),
    ],
)
def test_a_call_is_heard_from_its_target_up(play, how, total):
    play.set("stack_relics", how.get("stack_relics", False))
    tam = God("Tam", 15, 10, 3)
    made = Call(tam, how.get("worth", "neutral"), modifiers.bonuses(play.state, None, tam, how))
    assert [call.succeeds(made, face - total) for face in (14, 15)] == [False, True]


def test_the_second_die_settles_the_outcome():
    tam = God("Tam", 15, 10, 3)
    cases = [(True, 10), (True, 11), (False, 3), (False, 4)]
    outcomes = [call.outcome(tam, *case) for case in cases]
    assert outcomes == ["conditional", "granted", "retribution", "unanswered"]
    forbidden = call.resolve(Call(tam, worth="forbidden"), Dice(lambda sides: 20, [3]))
    assert (forbidden.first, forbidden.within, forbidden.outcome) == (None, 3, "retribution")


def test_a_servant_counts_its_masters_piety_and_worshippers(play):
    klyss = god(play, "Klyss")
    play.edit("Ann", god="Morgath", piety=2)
    play.edit("Bob", god="Siem")
    party = play.state.roster
    assert [modifiers.piety(play.state, each, klyss) for each in party] == [2, 0]
    assert [len(call.concord_warnings(play.state, klyss, each)) for each in party] == [0, 1]


def test_debts_are_in_use_with_prayers_with_their_cost_or_once_there_is_a_price():
    play = Play(rules="points")
    assert refused(debts.require_in_use, play.state) == "switched_off"
    play.set("cost", "debt")
    assert debts.in_use(play.state)
    play.on_paper(9)
    play.set("cost", "xp")
    assert debts.in_use(play.state)


def left(play):
    return [dates.days_left(play.state, each) for each in play.state.debts.values()]


def test_a_move_lists_the_open_debts_whose_day_it_reached(play):
    play.owe(due="in 3 days")
    assert refused(play.date, "+1 day") == "bad_date"
    play.date("12 Nolus 720")
    for due in ("before the new moon", "within 3 days", "when he dies", "today", "tomorrow"):
        play.owe(due=due)
    play.settle(6, "forgiven")
    assert left(play) == [None, 18, 3, None, 0, None]
    assert [play.date(span) for span in ("+2 days", "+1 day", "+1 day")] == [[], [3], []]
    assert play.date("-4 days") == play.date("12 Nolus") == play.events == []
    assert play.date("+1 month") == [2, 3]
    assert left(play) == [None, -12, -27, None, -30, None]
    assert {status for _, status in ledger(play)[:5]} == {"open"}
    play.write(2, due="at the end")
    play.write(3, text="Fast")
    assert left(play)[1:3] == [None, -27]


def test_a_new_calendar_keeps_each_deadline_as_far_away(play):
    play.date("12 Nolus 720")
    play.owe(due="in 3 days")
    play.owe()
    assert play.date("1 Hammer 1372", known.named("harptos")) == []
    play.edit("Ann", name="Anna")
    assert left(play) == [3, None]
    debt = debts.open_to(play.state, play["Anna"].id, "morgath")[0]
    assert (debt.who.name, debt.due_on) == ("Anna", "4 Hammer 1372 DR")
    assert debts.open_to(play.state, play["Anna"].id, "Siem") == []


def make(play, name, **design):
    play.act(own_gods.make, Design(name, **design))
    made = god(play, name)
    return made.target, made.conditions, made.retribution


def test_a_new_god_needs_a_likeness_or_all_three_numbers():
    play = Play(harn=False)
    assert refused(make, play, "Tam", target=15, conditions=3) == "invalid"
    assert refused(make, play, "Tam", like="cheese") == "unknown_god"
    assert make(play, "Tam", target=15, conditions=0, retribution=0) == (15, 0, 0)
    assert make(play, "tam", retribution=4, concerns="Hats") == (15, 0, 4)
    assert make(play, "Ta", like="Tam", target=14, serves="Tam") == (14, 0, 4)
    assert [(g.name, g.master, g.concerns) for g in play.state.gods] == [
        *(("Tam", None, "Hats"), ("Ta", "Tam", ""))
    ]
    assert refused(make, play, "Tam", serves="Ta") == "invalid"
    make(play, "Ta", like="luck")
    assert (god(play, "Ta").master, bool(god(play, "Ta").ideas.aid)) == ("Tam", True)
    make(play, "Luck", target=3, conditions=2, retribution=1)
    assert make(play, "Ta", like="luck", serves="nobody") == (3, 2, 1)
    assert god(play, "Ta").master is None


def test_removing_a_god_frees_their_servants_and_keeps_their_debts(play):
    play.pray(CONDITIONAL)
    play.act(own_gods.remove, "Morgath")
    assert (god(play, "Klyss").master, play.state.debts[1].god) == (None, "Morgath")
    play.owe()
    assert [len(ideas.for_debt(play.state, each)) for each in play.state.debts.values()] == [4, 4]


def test_a_character_prays_to_their_own_god_unless_told(play):
    assert refused(pantheon.called_on, play.state, None, play["Ann"]) == "invalid"
    play.edit("Ann", god="Siem")
    play.edit("Bob", god="Tymora")
    called = [pantheon.called_on(play.state, typed, play["Ann"]).name for typed in (None, "Agr")]
    assert (called, pantheon.unmade(play.state)) == (["Siem", "Agrik"], ["Tymora"])
    assert refused(pantheon.called_on, play.state, None, play["Bob"]) == "unknown_god"


def test_no_idea_comes_twice_while_there_are_fresh_ones(play):
    own = god(play, "Morgath").ideas
    aid, owed = [], []
    for _ in range(min(len(own.aid), len(own.minor), len(own.major)) // 2):
        play.pray(CONDITIONAL, to="Peoni")
        play.pray(RETRIBUTION)
        aid += ideas.for_aid(play.state, play.pray(CONDITIONAL))
        owed += ideas.for_debt(play.state, play.state.debts[play.state.ids.debt])
    assert len(aid) > 2
    assert aid == list(own.aid[: len(aid)])
    assert [text for kind, text in owed if kind == "major"] == list(own.major[: len(aid)])
