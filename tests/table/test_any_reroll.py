"""Harm after any run of rerolls, against a second model of the rules."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tests.table.as_if import Body
from tests.table.machines import AMOUNT, COIN, D20, PCS, Playing, search
from tests.table.playing import GAMES


class AsIf(Playing):
    """After any reroll, Ysa is as a model of the rules leaves her from the start."""

    def __init__(self, rules):
        super().__init__()
        self.game = self.open(game=rules)
        self.game("add", who="Ysa", hp=10, con=13)
        self.game("add", who="Bram")
        for name in PCS:
            self.game("edit", who=name, points=999)
        self.rules, self.steps, self.rolls = rules, [], {}

    def body(self):
        body = Body(self.rules, max_hp=10, con=13)
        for step in self.steps:
            step(body)
        return body

    def harmful(self, roll):
        return (roll["face"] >= 10) == (roll["kind"] == "attack")

    @rule(kind=st.sampled_from(["attack", "save"]), face=D20, together=COIN, harm=AMOUNT,
          otherwise=AMOUNT, critical=COIN, slays=st.sampled_from([False] * 4 + [True]))  # fmt: skip
    def strike(self, kind, face, together, harm, otherwise, critical, slays):
        who = {"who": "Wolf", "target": "Ysa"} if kind == "attack" else {"who": "Ysa"}
        made = self.game(
            "roll", expression="d20", kind=kind, vs=10, dice=[face], together=together, **who
        )
        id, roll = made["roll"]["id"], {"kind": kind, "face": face}
        self.rolls = (self.rolls if together else {}) | {id: roll}
        if not self.harmful(roll):
            return
        hung = {"who": "Ysa", "otherwise": otherwise, "roll": id if together else None}
        if slays:
            self.game("slay", **hung)
        else:
            self.game("damage", expression=harm, critical=critical, **hung)

        def step(body):
            if not self.harmful(roll):
                body.hurt(otherwise)
            elif slays:
                body.die()
            else:
                body.hurt(harm, critical)

        self.steps.append(step)

    @rule(face=D20, pick=st.integers(0, 5))
    def reroll(self, face, pick):
        if self.rolls:
            id = list(self.rolls)[pick % len(self.rolls)]
            self.game("reroll", who="Bram", roll=id, dice=[face])
            self.rolls[id]["face"] = face

    @rule(face=D20)
    def bleed(self, face):
        reply, roll = self.game.attempt("bleed", who="Ysa", dice=[face]), {"face": face}
        if "error" not in reply:
            self.rolls = {reply["roll"]["id"]: roll} if reply["roll"] else {}
            self.steps.append(lambda body: body.check(roll["face"]))

    @rule(amount=st.sampled_from([1, 4, 11]))
    def hurt(self, amount):
        self.game("damage", who="Ysa", expression=amount, loose=True)
        self.steps.append(lambda body: body.hurt(amount))

    @rule(how=st.sampled_from(["heal", "heal", "aid", "stabilize"]), amount=st.integers(1, 12))
    def help(self, how, amount):
        how = "revive" if self.body().state == "dead" else how
        arguments = {"heal": {"expression": amount}, "revive": {"hp": amount}}.get(how, {})
        if "error" not in self.game.attempt(how, who="Ysa", **arguments):
            self.steps.append(lambda body: getattr(body, how)(*arguments.values()))

    @invariant()
    def she_is_as_if_it_had_gone_that_way(self):
        sheet = self.game.sheets()["Ysa"]
        assert (sheet["hp"], sheet["state"], sheet["death_saves"]) == self.body().shown()


@pytest.mark.parametrize("rules", GAMES)
def test_a_character_ends_up_as_if_it_had_gone_that_way(rules):
    search(AsIf, rules, 0.2)
