"""Each secret, one at a time: the GM is told it, and a player is not."""

import pytest

from divine_intervention.rules import events as e
from divine_intervention.rules import roster
from divine_intervention.rules.points import balance
from divine_intervention.rules.prayers import pantheon, pleas
from divine_intervention.storage.action import Action
from divine_intervention.table.seats import GM, ONLOOKER, Seat
from divine_intervention.table.text.narration import narrate
from divine_intervention.table.views.history import entries
from divine_intervention.table.views.standing import Pasts
from divine_intervention.table.views.status import status
from tests.rules.deciding import Play, refused

ANN = Seat(character=1)
CONDITIONAL = [20, 1]


@pytest.fixture
def play():
    """The Monk is an NPC whom the players know, and the Shade is hidden."""
    play = Play("5e")
    play.add("Monk", npc=True, max_hp=30, level=1, points=3, god="Siem")
    play.add("Shade", hidden=True, max_hp=30, level=1, points=3, god="Morgath")
    return play


def told(play, seat=ANN, events=None, **how):
    lines = narrate(events or play.events, seat, state=play.state, **how)
    return "\n".join(map(str, lines))


def record(play, event):
    play.act(lambda decision: decision.record(event))


def plead(play, who):
    return play.act(pleas.plead, play[who], pantheon.of(play.state).find("Siem"), "Help", "Gold")


def test_a_seat_is_stored_as_a_number():
    assert [seat.number for seat in (GM, Seat(character=2), ONLOOKER)] == [0, 2, -1]


def test_players_never_learn_of_a_bluff(play):
    play.on_paper(9, asking={"bluff": 37})
    tricked = told(play)
    assert "Bluff of 37" in told(play, GM)
    play.on_paper(9)
    assert tricked.replace("8 points", "7 points") == told(play)


@pytest.mark.parametrize(("die", "heard"), [(41, "they answer"), (77, "no answer comes")])
def test_players_hear_the_answer_but_not_favor_or_its_die(play, die, heard):
    play.act(roster.set_favor, play["Ann"], 63, "Lied to the abbot")
    assert (told(play), told(play, GM)) == ("", "Ann: Favor 63%: Lied to the abbot")
    play.on_paper(9, asking={"favor_roll": die})
    assert f"{die} (typed) on d100, against 63%" in told(play, GM)
    assert heard in told(play)
    assert "63" not in told(play) + repr(status(play.state, ANN))
    assert str(die) not in told(play)


def test_a_target_number_and_what_harm_hangs_on_are_the_gms(play):
    play.attack(15, vs=13)
    assert told(play) == "Ogre’s attack on Ann: 15, a hit.\nRoll 1: d20 rolled 15"
    assert told(play, GM) == told(play) + ", against 13"
    assert [status(play.state, seat).open_rolls[0].vs for seat in (GM, ANN)] == [13, None]
    play.damage(9, otherwise=2)
    assert told(play) == "Ann takes 9 damage.\nAnn: 40/40 hp → 31/40 hp"
    assert told(play, GM).endswith("Roll 1 caused it, so a reroll could make it 2 damage.")


@pytest.mark.parametrize("how", [{"secret": True}, {"by": "Shade"}])
def test_a_secret_roll_shows_no_face_verdict_or_critical(play, how):
    typed = e.FacesTyped((20,))
    play.attack(20, vs=None, **how)
    assert told(play, events=[*play.events, typed]) == "The GM rolls in secret."
    assert told(play, GM, [*play.events, typed]).endswith("Typed faces: 20")
    (seen,) = status(play.state, ANN).open_rolls
    assert (seen.secret, seen.total, seen.who, seen.target) == (True, None, None, None)
    play.damage(90)
    assert ("critical" in told(play), "critical" in told(play, GM)) == (False, True)
    assert [len(status(play.state, seat).prompts) for seat in (ANN, GM)] == [0, 1]
    play.reroll(17)
    assert "17" not in told(play, events=[*play.events, e.FacesTyped((17,))])
    assert "20 → 17" in told(play, GM)
    waits = "Ann: undecided, and waits for the GM’s ruling"
    assert told(play).endswith(waits)
    play.judge(True)
    assert (told(play), "a hit" in told(play, GM)) == (waits, True)
    assert [len(status(play.state, seat).prompts) for seat in (ANN, GM)] == [0, 1]


def test_a_critical_that_the_gm_declares_reads_the_same_whatever_the_secret_face(play):
    for face in (19, 20):
        play.attack(face, secret=True)
        play.damage(1, critical=True)
        assert told(play).startswith("Ann takes 1 critical damage.")


def test_typed_faces_are_marked_where_the_dice_are_public(play):
    play.damage("d6", dice=[4])
    assert told(play, events=[*play.events, e.FacesTyped((4,))]).endswith("Typed faces: 4")
    play.add("Abbot", npc=True, max_hp=9)
    assert told(play, events=[*play.events, e.FacesTyped((4,))]) == "Abbot joins as an NPC."


SHEET = {
    "damage": lambda play, who: play.damage(9, who),
    "amend": lambda play, who: (play.damage(9, who), play.amend(3, who)),
    "heal": lambda play, who: play.heal(9, who),
    "temporary hp": lambda play, who: play.edit(who, temp_hp=4),
    "points": lambda play, who: play.act(roster.set_totals, play[who], 1, None),
    "grant": lambda play, who: play.act(balance.grant, [play[who]], ""),
    "artifact": lambda play, who: play.give("Bell", "Siem", who),
    "area": lambda play, who: (play.save(5, who), play.area(9, 4)),
}
OPENLY = {
    "name": lambda play, who: play.edit(who, name=f"{who} II"),
    "level": lambda play, who: play.edit(who, level=3),
    "correction": lambda play, who: play.act(roster.correct_level, play[who], 3),
    "god": lambda play, who: play.edit(who, god="Agrik", piety=2),
    "xp": lambda play, who: play.act(roster.set_totals, play[who], None, 5),
    "retire": lambda play, who: play.act(roster.retire, play[who], False),
    "plea": plead,
    "dismissal": lambda play, who: play.act(pleas.dismiss, plead(play, who).id),
    "prayer": lambda play, who: play.pray(CONDITIONAL, who),
    "counter": lambda play, who: play.counter(play.pray(CONDITIONAL, who).id),
    "vow": lambda play, who: play.owe(who, text="Gold", revealed=True),
    "settlement": lambda play, who: play.settle(play.owe(who), "refused"),
    "note": lambda play, who: record(play, e.Noted(f"{who} wins", 1, who=play[who].who)),
}


@pytest.mark.parametrize("who", ["Ann", "Monk", "Shade"])
@pytest.mark.parametrize("what", SHEET | OPENLY)
def test_players_get_a_pcs_sheet_an_npcs_deeds_and_nothing_of_the_hidden(play, what, who):
    (SHEET | OPENLY)[what](play, who)
    known = who == "Ann" or (who == "Monk" and what in OPENLY)
    assert who in told(play, GM)
    assert who in told(play) if known else told(play) == ""
    assert "Shade" not in repr(status(play.state, ANN))


@pytest.mark.parametrize("what", OPENLY)
def test_hiding_an_npc_hides_their_past_and_showing_one_does_not_show_it(play, what):
    for who, hidden in (("Monk", True), ("Shade", False)):
        id = play[who].id
        OPENLY[what](play, who)
        past = play.events
        play.act(roster.hide, play.state.characters[id], hidden)
        assert (told(play), told(play, events=past)) == ("", "")
        assert ("hidden from" if hidden else "known to") in told(play, GM)
    assert "Monk" not in repr(status(play.state, ANN))


def test_an_npcs_sheet_is_blank_to_a_player(play):
    play.give("Bell", "Siem", "Monk")
    mine, gms = (status(play.state, seat) for seat in (ANN, GM))
    sheets = [(each.name, each.hp, each.points) for each in mine.characters]
    assert sheets == [("Ann", 40, 9), ("Bob", 40, 9), ("Monk", None, None)]
    assert (len(gms.characters), len(gms.artifacts), mine.artifacts) == (4, 1, [])


def test_a_hidden_npcs_point_shows_only_as_someones(play):
    play.set("cost", "debt")
    play.attack(target="Shade", by="Ann")
    assert told(play).startswith("Ann’s attack on someone: 15")
    play.reroll(2, "Shade", why="The Shade slips away", pronoun="it")
    assert told(play).splitlines() == [
        "Someone calls on the gods, and they answer.",
        "Ann’s attack on someone: 15 → 2, total 2, a miss",
    ]
    assert "Shade" not in repr(status(play.state, ANN))
    play.on_paper(2, "Shade", was="7+4", why="The Shade resists")
    assert "Shade" not in told(play) + repr(status(play.state, ANN))
    assert "The Shade resists: 7 → 2" in told(play, GM)


def test_a_hidden_npc_is_left_out_of_areas_shares_and_aims(play):
    play.save(5)
    play.save(5, "Shade", together=True)
    play.save(5, "Imp", together=True, secret=True)
    play.save(15, "Orc", together=True)
    play.area(9, 4)
    assert told(play, events=[*play.events, e.FacesTyped((9,))]).splitlines() == [
        *("9 damage, or 4 with a save.", "Orc: takes 4", "Ann: takes 9: 40/40 hp → 31/40 hp")
    ]
    play.pay(play.end(), 20, Shade=77)
    assert told(play) == "Encounter 1 is worth 10 XP each.\nAnn: +10 XP\nBob: +10 XP"
    play.pray([20, 20], against=play["Shade"])
    assert told(play).startswith("Ann prays to Morgath against someone.")


def test_a_player_cannot_name_a_hidden_npc_or_their_plea(play):
    pleas = [plead(play, who).id for who in ("Shade", "Ann")]
    known = play.state.as_players_know_it()
    assert refused(known.character, "Shade") == "unknown_character"
    assert (list(known.pleas), known.combatant("Shade").id) == (pleas[1:], 0)
    assert [each.id for each in status(play.state, ANN).pleas] == pleas[1:]


def owed(play, seat=ANN):
    return [(each.text, each.due_in) for each in status(play.state, seat).debts]


def test_a_debts_terms_and_deadline_show_only_while_it_is_revealed(play):
    play.date("1 Nolus 720")
    play.owe(text="Gold", due="in 3 days")
    assert (told(play), owed(play)) == ("Debt 1: Ann owes Morgath a debt", [(None, None)])
    play.write(1, revealed=True)
    revealing = play.events
    assert ("Gold" in told(play), owed(play)) == (True, [("Gold", 3)])
    assert told(play, undone=True) == ""
    play.write(1, revealed=False)
    assert (told(play), told(play, events=revealing), owed(play)) == ("", "", [(None, None)])
    assert told(play, GM).endswith("hidden from the players")
    play.date("+3 days")
    assert told(play) == "It is now 4 Nolus 720 TR, 3 days later."
    assert told(play, GM) == told(play) + "\nDebt 1: Ann’s debt to Morgath falls due."
    assert [len(status(play.state, seat).reminders) for seat in (ANN, GM)] == [0, 1]
    play.settle(1, "fulfilled")
    assert ("Gold" in told(play), "Gold" in told(play, GM)) == (False, True)


def test_a_secret_prayers_debt_is_unknown_until_it_is_revealed(play):
    prayer = play.pray(CONDITIONAL, secret=True)
    praying = play.events
    assert (told(play), owed(play), status(play.state, ANN).last_prayer) == ("", [], None)
    assert "Ann prays in secret" in told(play, GM)
    play.write(1, text="Gold", revealed=True)
    assert ("Gold" in told(play), owed(play)) == (True, [("Gold", None)])
    assert told(play, events=praying) == ""
    play.counter(prayer.id)
    assert ("countered" in told(play), "undoes" in told(play)) == (True, False)
    assert told(play, undone=True) == ""


def test_the_log_and_a_standing_leave_out_what_is_secret(play):
    actions, ann = [], play["Ann"].who
    for deed in (
        lambda: play.pray(CONDITIONAL, why="Open"),
        lambda: play.pray(CONDITIONAL, why="Hush", secret=True),
        lambda: record(play, e.Noted("Open", 1, who=ann)),
        lambda: record(play, e.Noted("Hush", 1, True, ann)),
        lambda: play.act(roster.set_favor, play["Ann"], 50, "Hush"),
        lambda: play.act(balance.grant, [play["Monk"]], "Hush"),
        lambda: play.edit("Shade", piety=2),
    ):
        deed()
        actions.append(Action(len(actions) + 1, "2020-01-01", 0, "deed", tuple(play.events)))

    def read(seat):
        log = list(entries(((each, False) for each in actions), play.state, seat))
        pasts = Pasts(actions, play.state, seat)
        standings = repr([pasts.of(play[who]) for who in ("Ann", "Monk")])
        return [each.action for each in log], standings.count("Open"), standings.count("Hush")

    assert read(ANN) == ([None, None], 2, 0)
    assert read(GM) == ([1, 2, 3, 4, 5, 6, 7], 2, 4)


def test_the_log_tells_no_npcs_dying_check_from_a_secret_roll_or_of_one_since_hidden(play):
    def logged(command):
        action = Action(1, "2020-01-01", 0, command, events)
        return [each.command for each in entries([(action, False)], play.state, ANN)]

    play.damage(30, "Monk")
    play.bleed(12, "Monk")
    events = tuple(play.events)
    assert (logged("bleed"), told(play)) == (["roll"], "The GM rolls in secret.")
    play.owe("Monk")
    events = tuple(play.events)
    assert logged("owe") == ["owe"]
    play.act(roster.hide, play["Monk"], True)
    assert logged("owe") == []
