"""No run of play lets a player tell one secret from another."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tests.table.machines import (
    AMOUNT,
    ANYONE,
    COIN,
    D20,
    PC,
    PCS,
    SMALL,
    Playing,
    command,
    maybe,
    search,
)
from tests.table.playing import GAMES

# Far from every target number below, so that a roll's result is the same in both campaigns.
CLEAR = st.sampled_from([1, 3, 18, 20])
ON_THE_NPC = st.one_of(
    command("edit", who="Monk", hp=st.integers(-5, 9), points=SMALL, favor=st.integers(0, 100)),
    command("damage", who="Monk", expression=AMOUNT),
    command("heal", who="Monk", expression="d6", dice=SMALL),
    command("artifact", name="Bell", god="Siem", bearer="Monk"),
    st.one_of(command(name, who="Monk") for name in ("grant", "slay", "revive", "aid")),
)
SECRET_ROLL = command(
    "roll", who=st.sampled_from(["Monk", "Wolf"]), target=maybe(st.just("Monk")), secret=True,
    expression=st.sampled_from(["d20", "d20+7 sneak", "2d20kl1"]), vs=maybe(st.integers(1, 30)),
    kind=st.sampled_from(["attack", "save", "check"]), dice=D20,
)  # fmt: skip
DETAILS = command(
    "debt", id=SMALL, text=maybe(st.sampled_from(["Fast", "Kneel"])), idea=maybe(SMALL), spare=COIN,
    due=maybe(st.just("May")),
)  # fmt: skip
BY_A_PLAYER = st.one_of(
    command("reroll", paper=True, harmed=maybe(ANYONE)),
    command("stabilize", patient=maybe(ANYONE), at=maybe(st.just(-2))),
    command("bleed", dice=CLEAR),
    command("roll", expression="d20", dice=CLEAR),
)
ASKED = st.one_of(
    command("odds dying", **{"for": ANYONE}),
    command("odds reroll", expression="d20", vs=12, **{"for": ANYONE}),
    command("odds pray", to="Siem", **{"for": ANYONE}),
    command("status", **{"as": ANYONE}),
)


class Twins(Playing):
    """Two campaigns that differ only in the GM's secrets."""

    def __init__(self, rules):
        super().__init__()
        self.games = [self.open(game=rules), self.open(game=rules)]
        for game, secret in zip(self.games, (30, 70), strict=True):
            game("add", who="Ysa", hp=8, favor=secret)
            game("add", who="Bram", hp=8, favor=secret + 1)
            game("add", who="Col")
            game("add", who="Monk", hp=secret, npc="devout", level=4, dice=[secret // 20 + 1])
            game("set", option="allies", value="on")
            game("pray", who="Ysa", to="Siem", spare=secret == 30, dice=[1, 1])
            for name in PCS:
                game("edit", who=name, points=4)

    def both(self, name, seat, answered=True, face=1, **arguments):
        replies = []
        for game, die in zip(self.games, (30, 2) if answered else (32, 100), strict=True):
            game.faces = {100: die, 20: face}
            replies.append(game.attempt(name, seat, **arguments))
        assert not seat or replies[0] == replies[1]

    @rule(plays=st.tuples(*[st.tuples(ON_THE_NPC, DETAILS)] * 2))
    def the_gm_works_behind_the_screen(self, plays):
        for game, own in zip(self.games, plays, strict=True):
            for name, arguments in own:
                game.attempt(name, **arguments)

    @rule(plays=st.tuples(SECRET_ROLL, SECRET_ROLL), harm=st.tuples(AMOUNT, AMOUNT))
    def the_gm_rolls_in_secret(self, plays, harm):
        for game, (name, arguments), amount in zip(self.games, plays, harm, strict=True):
            game(name, **arguments)
            game("damage", who="Monk", expression=amount)

    @rule(who=PC, face=CLEAR, armour=st.tuples(*[st.integers(4, 18)] * 2), harm=AMOUNT)
    def strike(self, who, face, armour, harm):
        for game, vs in zip(self.games, armour, strict=True):
            game("roll", who="Wolf", expression="d20", kind="attack", target=who, vs=vs, dice=face)
            game("damage", who=who, expression=harm)

    @rule(play=st.one_of(command("end-encounter", xp=90), command("revive", who=PC),
                         command("pray", who=PC, to="Klyss", dice=[20, 1])))  # fmt: skip
    def the_gm_does_something_public(self, play):
        self.both(play[0], None, **play[1])

    @rule(seat=PC, answered=COIN, face=CLEAR, die=maybe(SMALL))
    def a_player_rerolls(self, seat, answered, face, die):
        for roll in self.games[0]("status", seat)["open_rolls"]:
            self.both("reroll", seat, answered, face, who=seat, roll=roll["id"], die=die)

    @rule(seat=PC, play=BY_A_PLAYER, answered=COIN)
    def a_player_acts(self, seat, play, answered):
        self.both(play[0], seat, answered, who=seat, **play[1])

    @rule(seat=PC, play=ASKED)
    def a_player_asks(self, seat, play):
        self.both(play[0], seat, **play[1])

    @invariant()
    def they_look_the_same(self):
        assert self.games[0].seen_by("Ysa") == self.games[1].seen_by("Ysa")


@pytest.mark.parametrize("rules", GAMES)
def test_campaigns_that_differ_only_in_secrets_look_the_same(rules):
    search(Twins, rules, 0.08)
