"""What a seat is told on coming back, and the log that the table sees."""

from datetime import timedelta

from divine_intervention.table.seats import GM, ONLOOKER
from divine_intervention.table.views.history import played
from divine_intervention.table.views.recap import recap
from tests.table.playing import NOON


def told(game, seat, **later):
    state = game.state()
    with game.table.store.reading():
        found = recap(game.table.store, state, seat, NOON + timedelta(**later))
    return found and [str(line) for line in found.lines]


def test_after_a_day_a_seat_hears_who_spent_what_and_what_falls_due_next(game):
    game("date", when="1 Nuzyael 720")
    game("reroll", who="Ysa", paper=True)
    game("owe", who="Bram", to="Ilvir", text="A bone", due="in 3 days", reveal=True)
    game("owe", who="Ysa", to="Peoni", text="A field", reveal=True)
    assert told(game, ONLOOKER, hours=23) is None
    spent, due, owed = told(game, ONLOOKER, days=7)
    assert spent == "1 January 2020: Ysa spent a point on a reroll."
    assert due.startswith("3 days left: Bram owes Ilvir")
    assert owed.startswith("Owed: Ysa owes Peoni")


def test_it_keeps_the_gms_secrets(game):
    game("add", who="Spy", npc="undevoted", hidden=True)
    game("grant", who="Spy")
    game("reroll", who="Spy", paper=True)
    game("pray", who="Bram", to="Ilvir", secret=True)
    game("owe", who="Ysa", to="Peoni", text="A field")
    gm, players = (" ".join(told(game, seat, days=7)) for seat in (GM, ONLOOKER))
    for secret in ("Spy", "Bram", "A field"):
        assert (secret in gm, secret in players) == (True, False)


def test_setting_up_stays_out_of_the_tables_log(game):
    game("reroll", who="Ysa", paper=True)
    game("edit", who="Ysa", god="Peoni")
    state = game.state()
    with game.table.store.reading():
        log = list(played(game.table.store.newest_first(), state, GM))
    assert [entry.command for entry in log] == ["reroll"]
