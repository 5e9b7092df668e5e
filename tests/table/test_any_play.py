"""What holds however a campaign is played."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from divine_intervention.rules.records import Ids
from divine_intervention.rules.structs import replace
from divine_intervention.storage import history
from tests.table.machines import (
    AMOUNT,
    ANYONE,
    COIN,
    D20,
    PC,
    SMALL,
    Playing,
    command,
    maybe,
    search,
)
from tests.table.playing import GAMES


def state_of(game):
    """Read afresh from the file. Ids are left out, since an undo never gives them back."""
    with game.table.store.reading():
        return replace(history.present(game.table.store).state, ids=Ids())


KIND = st.sampled_from(["attack", "save", "check", "damage"])
FIGHT = st.one_of(
    command("roll", who=ANYONE, expression=st.sampled_from(["d20", "2d20kh1", "d6"]), kind=KIND,
            vs=maybe(st.just(10)), target=ANYONE, together=COIN, secret=COIN),
    command("damage", who=ANYONE, expression=AMOUNT, otherwise=AMOUNT, critical=COIN),
    command("reroll", who=ANYONE, die=maybe(SMALL)),
    command("reroll", who=ANYONE, paper=True, harmed=maybe(ANYONE)),
    command("stabilize", who=ANYONE, patient=maybe(ANYONE), at=maybe(st.integers(-10, 0))),
    command("judge", verdict=st.sampled_from(["success", "failure"])),
    command("heal", who=ANYONE, expression=AMOUNT),
    st.one_of(command(name, who=ANYONE) for name in ("bleed", "aid", "slay", "revive")),
)  # fmt: skip
DOWNTIME = st.one_of(
    command("edit", who=ANYONE, level=maybe(SMALL), points=maybe(st.integers(0, 2)),
            hp=maybe(st.integers(-9, 8)), god=maybe(st.sampled_from(["Siem", "Naveh"]))),
    command("grant", god="Siem"),
    command("artifact", name="Harp", god="Siem", bearer=ANYONE),
    command("set", option=st.sampled_from(["allies", "points"]),
            value=st.sampled_from(["on", "off"])),
    command("end-encounter", xp=maybe(st.just(100))),
    command("award", encounter=SMALL, each=5),
    command("plead", who=PC, to="Siem", plea="Help"),
    command("pray", who=ANYONE, to="Klyss", spare=COIN),
    command("pray", request=SMALL),
    command("debt", id=SMALL, reveal=COIN, settle=maybe(st.just("refused"))),
    command("counter", prayer=SMALL, by="Peoni"),
    command("retire", who="Col", back=COIN),
)  # fmt: skip


class Bookkeeping(Playing):
    """Points, refusals, undo, export and offers."""

    def __init__(self, rules):
        super().__init__()
        self.game = game = self.open(game=rules)
        game("add", who="Ysa", hp=8, god="Siem", favor=50)
        game("add", who="Bram", hp=8, god="Siem", con=12)
        game("add", who="Col")
        game("add", who="Monk", hp=8, npc="devout", no_hidden=True, level=4, dice=[4])
        game("grant", god="Siem")
        self.states = [state_of(game)]

    def play(self, name, arguments, seat=None):
        head, before = self.game.table.head(), self.game.sheets()
        reply = self.game.attempt(name, seat, **arguments)
        if self.game.table.head() == head:
            assert state_of(self.game) == self.states[-1]
        else:
            assert "error" not in reply
            self.states.append(state_of(self.game))
        if "answered" in reply:
            for who, sheet in self.game.sheets().items():
                paid = reply["answered"] and who == arguments["who"]
                assert sheet["points"] == before[who]["points"] - paid
        return reply

    @rule(play=FIGHT, d20=D20, d100=st.sampled_from([5, 95]))
    def fight(self, play, d20, d100):
        self.game.faces = {20: d20, 100: d100}
        self.play(*play)

    @rule(play=DOWNTIME, d20=D20)
    def downtime(self, play, d20):
        self.game.faces = {20: d20}
        self.play(*play)

    @rule(who=PC, vs=maybe(st.just(10)), secret=COIN, amount=AMOUNT)
    def strike(self, who, vs, secret, amount):
        attack = {"who": "Wolf", "expression": "d20", "kind": "attack", "dice": [15]}
        self.play("roll", {**attack, "target": who, "vs": vs, "secret": secret})
        self.play("damage", {"who": who, "expression": amount})

    @rule(seat=maybe(PC), d20=D20, d100=st.sampled_from([5, 95]), pick=st.integers(0, 50))
    def press_an_offer_twice(self, seat, d20, d100, pick):
        self.game.faces = {20: d20, 100: d100}
        offers = self.game("status", seat)["offers"]
        for offer in offers[pick % len(offers) :][:1] if offers else ():
            assert "error" not in self.play(offer["command"], offer["arguments"], seat), offer
            assert "error" in self.play(offer["command"], offer["arguments"], seat), offer

    @rule()
    def undo(self):
        if len(self.states) > 1:
            self.game("undo")
            self.states.pop()
            assert state_of(self.game) == self.states[-1]

    @rule()
    def carry_on_from_an_export(self):
        copy = self.open(restored_from=self.game.exported())
        assert state_of(copy) == self.states[-1]
        assert copy("log", limit=1000) == self.game("log", limit=1000)
        self.game = copy

    @invariant()
    def points_and_hp_stay_in_bounds(self):
        for each in self.states[-1].characters.values():
            assert each.points >= 0
            assert each.vitals.max_hp is None or each.vitals.hp <= each.vitals.max_hp


@pytest.mark.parametrize("rules", GAMES)
def test_the_books_balance(rules):
    search(Bookkeeping, rules, 0.1)
