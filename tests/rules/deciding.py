"""The rules played directly: each action is one `Decision` on a `State`, and nothing is stored."""

import pytest

from divine_intervention.rules import (
    aftermath,
    amending,
    area,
    artifacts,
    dates,
    debts,
    dying,
    encounters,
    harm,
    notation,
    options,
    questions,
    rolls,
    roster,
)
from divine_intervention.rules.decision import Decision
from divine_intervention.rules.dice import Dice
from divine_intervention.rules.events import OptionSet
from divine_intervention.rules.evolve import evolve
from divine_intervention.rules.points import paper_rolls, reroll, stabilize
from divine_intervention.rules.points.invoke import Invocation
from divine_intervention.rules.prayers import call, pantheon
from divine_intervention.rules.refusals import Refusal
from divine_intervention.rules.sheets import Sheet
from divine_intervention.rules.state import State

GAMES = ["3.5", "pf1", "5e"]


def refused(action, *given, **named):
    """The code of an action that must be refused."""
    with pytest.raises(Refusal) as caught:
        action(*given, **named)
    assert caught.value.reason
    return caught.value.code


def _no_die(sides):
    raise AssertionError(f"a d{sides} was rolled that the test did not give")


def _text(amount):
    return None if amount is None else str(amount)


class Play:
    """Ann and Bob have 40 hp and 9 points each. `events` are those of the last action."""

    def __init__(self, game="3.5", party=("Ann", "Bob"), **choices):
        self.state, self.events = State(), options.beginning(game, options.Choices(**choices))
        for event in self.events:
            self.state = evolve(self.state, event)
        for name in party:
            self.add(name, max_hp=40, level=1, points=9)

    def __getitem__(self, name):
        return self.state.named(name)

    def act(self, rule, *given, dice=(), **named):
        decision = Decision(self.state, Dice(_no_die, dice), "2020-01-01")
        result = rule(decision, *given, **named)
        decision.dice.finish()
        aftermath.conclude(decision, self.state)
        self.before, self.state, self.events = self.state, decision.state, decision.events
        return result

    def hp(self, name="Ann"):
        return self[name].vitals.hp

    def health(self, name="Ann"):
        return self[name].vitals.hp, self[name].vitals.state

    def asked(self, name="Ann"):
        """The questions that the GM has yet to answer about their harm."""
        return [
            owed.harm.question
            for owed in questions.owed_for(self.state, self[name])
            if owed.harm.question
        ]

    def add(self, name, npc=False, hidden=False, points=None, **sheet):
        self.act(roster.join, Sheet(name, **sheet), "undevoted" if npc or hidden else None, hidden)
        if points is not None:
            self.act(roster.set_totals, self[name], points, None)

    def edit(self, who, name=None, **sheet):
        self.act(roster.edit, self[who], Sheet(name or who, **sheet))

    def set(self, option, value):
        if option == "xp":
            self.act(options.change_xp, "on" if value else "off")
        else:
            self.act(Decision.record, OptionSet(option, value))

    def give(self, name, god, bearer):
        artifact = artifacts.marked(self.state, name, artifacts.Marks(god))
        self.act(artifacts.give, artifact, self[bearer])

    def roll(self, who, kind, face, vs=10, target=None, expression="d20", **how):
        roller, aim = self.state.combatant(who), target and self.state.combatant(target)
        thrown, dice = notation.parse(expression), face if isinstance(face, list) else [face]
        return self.act(rolls.make, roller, thrown, kind, vs=vs, target=aim, dice=dice, **how).id

    def attack(self, face=15, target="Ann", by="Ogre", **how):
        return self.roll(by, "attack", face, target=target, **how)

    def save(self, face=5, who="Ann", **how):
        return self.roll(who, "save", face, **how)

    def judge(self, success, roll=None):
        return self.act(rolls.judge, rolls.to_judge(self.state, roll), success).id

    def damage(self, amount, who="Ann", otherwise=None, normal=None, dice=(), **how):
        blow = harm.Blow(_text(amount), _text(otherwise), normal=_text(normal), **how)
        self.act(harm.deal, self[who], blow, dice=dice)

    def slay(self, who="Ann", **how):
        self.damage(None, who, **how)

    def area(self, amount, otherwise):
        _, shares = self.act(area.deal, str(amount), str(otherwise))
        return [(area.saver(self.state, roll).name, share) for roll, share in shares]

    def amend(self, amount, who="Ann", roll=None, dice=()):
        self.act(amending.amend, self[who], str(amount), roll, dice=dice)

    def heal(self, amount, who="Ann"):
        self.act(dying.heal, self[who], str(amount))

    def revive(self, who="Ann", hp=1):
        self.act(dying.revive, self[who], hp)

    def bleed(self, face, who="Ann"):
        return self.act(dying.bleed, self[who], dice=[face])

    def reroll(self, face, who="Ann", roll=None, die=None, paper=None, **invocation):
        """Gives the roll as it then stands. A player asks if `by_gm` is false."""

        def spend(decision):
            asking = Invocation(self[who], **invocation)
            chosen = paper_rolls.roll_meant(decision, asking, roll, paper)
            reroll.reroll(decision, asking, chosen, die)
            return rolls.named(decision.state, chosen.id)

        return self.act(spend, dice=[face])

    def on_paper(self, face, who="Ann", harmed=None, die=None, asking=None, **said):
        paper = paper_rolls.Paper(harmed=harmed and self[harmed], **said)
        return self.reroll(face, who, die=die, paper=paper, **asking or {})

    def stabilize(self, who="Ann", patient=None, at=None, **invocation):
        asking = Invocation(self[who], **invocation)
        return self.act(stabilize.stabilize, asking, self[patient or who], at)

    def end(self, absent=()):
        return self.act(encounters.end, "", [self[name] for name in absent])

    def pay(self, encounter, total, **own):
        shares = {self[name].id: xp for name, xp in own.items()}
        self.act(encounters.award, encounter, encounters.share_of(total, encounter), shares)
        return {each.name: each.xp for each in self.state.roster}

    def pray(self, dice, who="Ann", to="Morgath", plea=None, spare=False, **said):
        """To Morgath, 20 and 1 is conditional, and 1 and 1 is retribution."""

        petition = call.Petition(self[who], to, plea and plea.id, spare=spare, **said)
        return self.act(call.pray, petition, dice=dice).prayer

    def counter(self, prayer, by="Larani"):
        return self.act(call.counter, prayer, pantheon.of(self.state).find(by))

    def owe(self, who="Ann", god="Morgath", prayer=None, secret=False, **terms):
        debtor, terms = self[who].who, debts.Terms(**terms)
        return self.act(debts.incur, debtor, god, "vow", prayer, terms=terms, secret=secret).id

    def write(self, debt, **terms):
        return self.act(debts.write, debts.find(self.state, debt), debts.Terms(**terms))

    def settle(self, debt, how):
        self.act(debts.settle, debts.find(self.state, debt), how)

    def date(self, when, calendar=None):
        return self.act(dates.move, when, calendar)
