"""No run of play lets a player tell one secret from another."""

import io

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from divine_intervention import Refusal
from divine_intervention.files.upload import Upload
from tests.table.machines import AMOUNT, COIN, D20, PC, PCS, SMALL, Playing, command, maybe, search
from tests.table.playing import GAMES

# Each twin has a hidden villain of its own, and any of the hidden extras.
VILLAINS = ("Vampire", "Lich")
EXTRA = st.sampled_from(["Ysabel", "Ysabel", "Brute"])
TYPED = st.sampled_from([*PCS, "Col", "Monk", "Vampire", "Vampyre", "Lich", "Ys", "Br", "Spy"])
GOD = st.sampled_from(["Siem", "Morgath", "Orcus"])
WORDS = st.sampled_from(["Fast", "Kneel"])
DUE = maybe(st.sampled_from(["at death", "tomorrow", "in 3 days"]))
# Far from every target number below, so that a roll's result is the same in both campaigns.
CLEAR = st.sampled_from([1, 3, 18, 20])
PRAYING = st.sampled_from([[20, 1], [20, 20], [1, 1]])

ON_THE_NPC = st.one_of(
    command("edit", who="Monk", hp=st.integers(-5, 9), points=SMALL, favor=st.integers(0, 100)),
    command("edit", who="Monk", temp_hp=SMALL),
    command("damage", who="Monk", expression=AMOUNT),
    command("amend", who="Monk", amount="d6", dice=SMALL),
    command("heal", who="Monk", expression="d6", dice=SMALL),
    command("artifact", name="Bell", god="Siem", bearer="Monk"),
    st.one_of(command(name, who="Monk") for name in ("grant", "slay", "revive", "aid")),
)
ON_THE_HIDDEN = st.one_of(
    command("add", who=EXTRA, npc="casual", hp=9, god=GOD, dice=[2]),
    command("edit", who=EXTRA, god=GOD, level=SMALL, correct=COIN, xp=SMALL, reason=WORDS),
    command("edit", who=EXTRA, no_god=True, name=maybe(EXTRA)),
    command("level-up", who=st.tuples(EXTRA).map(list)),
    command("piety", who=EXTRA, god="Siem", piety=SMALL, reason=WORDS),
    command("artifact", name="Fang", god="Morgath", bearer=EXTRA),
    command("damage", who=EXTRA, expression=AMOUNT),
    command("plead", who=EXTRA, to="Morgath", plea=WORDS, pledge=WORDS),
    command("owe", who=EXTRA, to="Morgath", text=WORDS, due=DUE, reveal=COIN),
    command("artifact", name="Fang", bearer="nobody", relic=COIN),
    command("retire", who=EXTRA, back=COIN),
    command("note", text=WORDS, secret=True),
)
SECRET_PRAYER = st.one_of(
    command("pray", who=PC, to="Siem", secret=True, pledge=WORDS, dice=PRAYING),
    command("pray", who=EXTRA, to="Morgath", plea=WORDS, against=maybe(PC), dice=PRAYING),
)
SEQUEL = st.sampled_from(["counter", "set aside", "note", "owe", "refused", "forgiven", "shown"])
SECRET_ROLL = command(
    "roll", who=st.sampled_from(["Monk", "Wolf", "villain"]), target=maybe(st.just("Monk")),
    expression=st.sampled_from(["d20", "d20+7 sneak", "2d20kl1"]), vs=maybe(st.integers(1, 30)),
    kind=st.sampled_from(["attack", "save", "check"]), dice=D20,
)  # fmt: skip
# A command, the argument that takes the GM's words, and its others.
SLIPS = st.sampled_from([
    ("note", "text", {}),
    ("grant", "reason", {"who": "Ysa"}),
    ("piety", "reason", {"who": "Ysa", "god": "Siem", "piety": 2}),
    ("pray", "plea", {"who": "Ysa", "to": "Siem", "dice": [20, 20]}),
    ("roll", "who", {"expression": "d6", "kind": "damage", "dice": 3}),
    ("add", "who", {"npc": "undevoted", "no_hidden": True}),
    ("artifact", "name", {"god": "Siem", "bearer": "Ysa"}),
])  # fmt: skip
DETAILS = command("debt", id=SMALL, text=maybe(WORDS), idea=maybe(SMALL), spare=COIN, due=DUE)
IN_PUBLIC = st.one_of(
    command("revive", who=PC),
    command("amend", who=PC, amount="half"),
    command("edit", who=PC, temp_hp=SMALL, level=SMALL, correct=COIN),
    command("pray", who=PC, to="Klyss", dice=[20, 1]),
    command("owe", who=PC, to="Siem", text=WORDS, due=DUE, reveal=True),
    command("debt", id=1, settle=st.sampled_from(["refused", "fulfilled"])),
    command("date", when=st.sampled_from(["+2 days", "-1 day"])),
    command("set", option="cost", value=st.sampled_from(["debt", "xp"])),
    command("note", text=WORDS),
    command("level-up"),
    command("god", name="Orcus", like="death"),
)
BY_A_PLAYER = st.one_of(
    command("reroll", paper=True, harmed=maybe(TYPED)),
    command("reroll", was="7+4", why=WORDS, kind="save", dry_run=COIN),
    command("stabilize", patient=maybe(TYPED), at=maybe(st.just(-2))),
    command("bleed", dice=CLEAR),
    command("roll", expression="d20", kind="attack", target=maybe(TYPED), dice=CLEAR),
    command("plead", to=GOD, plea=WORDS),
    command("plead", who=TYPED, to="Siem", plea=WORDS),
)
ASKED = st.one_of(
    command("odds dying", **{"for": TYPED}),
    command("odds reroll", expression="d20", vs=12, **{"for": TYPED}),
    command("odds pray", to=GOD, against=maybe(TYPED), **{"for": maybe(TYPED)}),
    command("odds gods", **{"for": TYPED}),
    command("status", **{"as": TYPED}),
    command("standing", who=TYPED),
    command("debts", who=TYPED),
    command("gods", god=GOD),
    command("withdraw", request=SMALL),
    command("date"),
)


def each_twin(strategy):
    return st.tuples(strategy, strategy)


def outcome(game, name, seat=None, /, **arguments):
    """The reply's data, all else that its sender gets, and what the whole table is told."""
    try:
        reply = game.reply(name, seat, **arguments)
    except Refusal as refusal:
        return None, (refusal.code, refusal.message), []
    return reply.json(), (reply.lines, reply.warnings, reply.tips), list(reply.public)


def in_secret(game, name, /, **arguments):
    data, _, public = outcome(game, name, **arguments)
    assert public == []
    return data


class Twins(Playing):
    """Two campaigns that differ only in the GM's secrets."""

    def __init__(self, rules):
        super().__init__()
        self.games = [self.open(game=rules), self.open(game=rules)]
        for game, secret, villain in zip(self.games, (30, 70), VILLAINS, strict=True):
            game("add", who="Ysa", hp=8, favor=secret)
            game("add", who="Bram", hp=8, favor=secret + 1)
            game("add", who="Col")
            die = secret // 20 + 1
            game("add", who="Monk", hp=secret, npc="devout", no_hidden=True, level=4, dice=[die])
            game("add", who=villain, npc="undevoted", god=villain + " King", hp=secret)
            game("set", option="allies", value="on")
            game("date", when="1 Nolus 720")
            game("pray", who="Ysa", to="Siem", spare=secret == 30, dice=[1, 1])
            for name in PCS:
                game("edit", who=name, points=4)
        self.games[0]("add", who="Ysabel", npc="undevoted", god="Orcus", hp=9)

    def both(self, name, seat, /, answered=True, face=1, own=({}, {}), **arguments):
        outcomes = []
        dice = (30, 2) if answered else (32, 100)
        for game, die, its_own in zip(self.games, dice, own, strict=True):
            game.faces = {100: die, 20: face}
            outcomes.append(outcome(game, name, seat, **arguments, **its_own))
        if seat:
            assert outcomes[0] == outcomes[1]
        else:
            assert outcomes[0][2] == outcomes[1][2], [sent for _, sent, _ in outcomes]
        return outcomes[0][2]

    def close_the_gaps(self):
        """Gaps in ids are accepted, so the twin that is behind uses some up, and undoes that."""
        uses = {
            "debt": ("owe", {}),
            "plea": ("plead", {"plea": "Wait"}),
            "prayer": ("pray", {"dice": [20, 20]}),
        }
        for kind, (name, arguments) in uses.items():
            highest = [getattr(game.state().ids, kind) for game in self.games]
            for game, villain, own in zip(self.games, VILLAINS, highest, strict=True):
                for _ in range(max(highest) - own):
                    game(name, who=villain, to="Peoni", **arguments)
                    game("undo")

    @rule(plays=each_twin(st.tuples(ON_THE_NPC, DETAILS, ON_THE_HIDDEN, ON_THE_HIDDEN)), back=COIN)
    def the_gm_works_behind_the_screen(self, plays, back):
        for game, own in zip(self.games, plays, strict=True):
            revealed = [id for id, debt in game.state().debts.items() if debt.revealed]
            for name, arguments in own:
                head = game.table.head()
                if arguments.get("id") not in revealed:
                    in_secret(game, name, **arguments)
                if back and game.table.head() != head:
                    in_secret(game, "undo")
                    in_secret(game, "redo")
        self.close_the_gaps()

    @rule(plays=each_twin(maybe(st.tuples(SECRET_PRAYER, st.lists(SEQUEL, max_size=3)))))
    def someone_prays_in_secret(self, plays):
        for game, play in zip(self.games, plays, strict=True):
            made = play and in_secret(game, "pray", **play[0][1])
            for sequel in play[1] if made else ():
                prayer, debt = made["prayer"], made["debt"]
                if sequel == "counter":
                    in_secret(game, "counter", prayer=prayer["id"], by="Agrik")
                elif sequel == "set aside":
                    in_secret(game, "dismiss", prayer=prayer["id"])
                elif sequel == "note":
                    in_secret(game, "note", prayer=prayer["id"], text="It rains")
                elif sequel == "owe":
                    in_secret(game, "owe", prayer=prayer["id"], who=prayer["who"], due="tomorrow")
                elif debt and sequel == "shown":
                    game("debt", id=debt["id"], text="Kneel", reveal=True)
                    game("debt", id=debt["id"], hide=True)
                elif debt:
                    in_secret(game, "debt", id=debt["id"], settle=sequel)
        self.close_the_gaps()

    @rule(terms=each_twin(st.fixed_dictionaries({"text": WORDS, "due": DUE})), undo=COIN)
    def a_debt_is_revealed_and_hidden_again(self, terms, undo):
        for game, own in zip(self.games, terms, strict=True):
            game("debt", id=1, reveal=True, **own)
            if undo:
                in_secret(game, "undo")
            else:
                in_secret(game, "debt", id=1, hide=True)

    @rule(twin=st.integers(0, 1))
    def an_npc_is_hidden_after_all(self, twin):
        game = self.games[twin]
        if "error" not in game.attempt(
            "add", who="Spy", npc="undevoted", no_hidden=True, god="Naveh"
        ):
            game("plead", who="Spy", plea="Hide me")
            game("owe", who="Spy", text="Silence", reveal=True)
            in_secret(game, "edit", who="Spy", hidden=True)
        self.close_the_gaps()

    @rule(words=each_twin(WORDS), slip=SLIPS)
    def the_gm_takes_back_a_slip(self, words, slip):
        name, worded, arguments = slip
        for game, own in zip(self.games, words, strict=True):
            game(name, **arguments, **{worded: own})
        assert self.both("undo", None)

    @rule(aimed=COIN)
    def the_villain_retires_and_is_still_rolled_for(self, aimed):
        for game, villain in zip(self.games, VILLAINS, strict=True):
            in_secret(game, "retire", who=villain)
        own = [{"who": "Wolf", "target": name} if aimed else {"who": name} for name in VILLAINS]
        assert self.both("roll", None, own=own, expression="d20", kind="attack", dice=3)
        for game, villain in zip(self.games, VILLAINS, strict=True):
            in_secret(game, "retire", who=villain, back=True)

    @rule(reasons=each_twin(WORDS), twin=st.integers(0, 1))
    def favor_changes_for_a_reason(self, reasons, twin):
        for reason, change in zip(reasons, ("+1", "-1"), strict=True):
            in_secret(self.games[twin], "edit", who="Ysa", favor=change, reason=reason)

    @rule(favor=st.integers(2, 100), twin=st.integers(0, 1))
    def a_file_changes_only_favor(self, favor, twin):
        file = Upload("party.csv", io.BytesIO(f"Name,Favor\nCol,{favor}%\n".encode()))
        assert in_secret(self.games[twin], "import", files=[file])

    @rule(plays=each_twin(SECRET_ROLL), harm=each_twin(AMOUNT), area=COIN)
    def the_gm_rolls_in_secret(self, plays, harm, area):
        own = [
            arguments | ({"who": villain} if arguments["who"] == "villain" else {"secret": True})
            for (_, arguments), villain in zip(plays, VILLAINS, strict=True)
        ]
        self.both("roll", None, own=own)
        for game, amount in zip(self.games, harm, strict=True):
            in_secret(game, "damage", who="Monk", expression=amount)
            if area:
                in_secret(game, "area", damage=amount)

    @rule(who=PC, face=CLEAR, armour=each_twin(st.integers(4, 18)), harm=AMOUNT)
    def strike(self, who, face, armour, harm):
        attack = {"who": "Wolf", "expression": "d20", "kind": "attack", "target": who, "dice": face}
        self.both("roll", None, own=[{"vs": vs} for vs in armour], **attack)
        self.both("damage", None, who=who, expression=harm)

    @rule(who=PC, faces=st.tuples(CLEAR, D20, D20), dcs=each_twin(st.integers(4, 18)), harm=AMOUNT)
    def a_fireball_catches_the_villain_too(self, who, faces, dcs, harm):
        own = [
            {"vs": vs, "save": [f"{who}={faces[0]}", f"{villain}={face}"]}
            for vs, villain, face in zip(dcs, VILLAINS, faces[1:], strict=True)
        ]
        assert self.both("area", None, own=own, damage=harm)

    @rule(face=CLEAR, paper=COIN, bluffs=each_twin(maybe(st.integers(35, 40))))
    def the_villain_spends_a_point(self, face, paper, bluffs):
        for game, villain in zip(self.games, VILLAINS, strict=True):
            in_secret(game, "revive", who=villain)
            in_secret(game, "grant", who=villain)
        own = [
            {"who": villain, "why": f"{villain} resists", "tricked": bluff}
            for villain, bluff in zip(VILLAINS, bluffs, strict=True)
        ]
        on_paper = {"was": "7+4", "kind": "check"} if paper else {}
        self.both("reroll", None, face=face, own=own, die=1, **on_paper)

    @rule(who=PC, bluffs=each_twin(maybe(st.integers(35, 40))), answered=COIN)
    def a_pc_is_tricked(self, who, bluffs, answered):
        own = [{"tricked": bluff} for bluff in bluffs]
        self.both("reroll", None, answered, own=own, who=who, paper=True, kind="check")

    @rule(shares=each_twin(SMALL))
    def the_encounter_ends(self, shares):
        own = [{"share": [f"{name}={xp}"]} for name, xp in zip(VILLAINS, shares, strict=True)]
        assert self.both("end-encounter", None, own=own, xp=90)

    @rule(play=IN_PUBLIC, back=COIN)
    def the_gm_does_something_public(self, play, back):
        if self.both(play[0], None, **play[1]) and back:
            assert self.both("undo", None)
            assert self.both("redo", None)

    @rule(seat=PC, answered=COIN, face=CLEAR, die=maybe(SMALL))
    def a_player_rerolls(self, seat, answered, face, die):
        for roll in self.games[0]("status", seat)["open_rolls"]:
            for dry_run in (True, False):
                asked = {"who": seat, "roll": roll["id"], "die": die, "dry_run": dry_run}
                self.both("reroll", seat, answered, face, **asked)

    @rule(seat=PC, play=BY_A_PLAYER, answered=COIN)
    def a_player_acts(self, seat, play, answered):
        self.both(play[0], seat, answered, **{"who": seat} | play[1])

    @rule(seat=PC, plays=st.lists(ASKED, min_size=3, max_size=3))
    def a_player_asks(self, seat, plays):
        for name, arguments in plays:
            self.both(name, seat, **arguments)

    @rule(seat=PC)
    def a_player_reads_up(self, seat):
        for name in (*PCS, "Monk"):
            self.both("standing", seat, who=name)
        for page in ("chronicle", "reference"):
            assert self.games[0].page(page, seat) == self.games[1].page(page, seat)
        assert self.games[0].page("chronicle") == self.games[1].page("chronicle")

    @invariant()
    def they_look_the_same(self):
        assert self.games[0].seen_by("Ysa") == self.games[1].seen_by("Ysa")


@pytest.mark.parametrize("rules", GAMES)
def test_campaigns_that_differ_only_in_secrets_look_the_same(rules):
    search(Twins, rules, 0.08)
