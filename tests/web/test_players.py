"""What a player may do, and what no route may tell them."""

import re

from divine_intervention.table import registry
from divine_intervention.web.pages.dialogs import DIALOGS

READS = {"status", "log", "gods", "debts", "chronicle", "reference", "date", "standing"}
READS |= {"odds pray", "odds gods", "odds reroll", "odds dying"}
OWN = {
    "roll": {"expression": "d20"},
    "reroll": {"paper": True},
    "stabilize": {},
    "bleed": {},
    "plead": {"to": "Ilvir", "plea": "Help"},
}
OWN_BY_NUMBER = {"withdraw"}
ROUTES = ("/api/campaigns/test/commands", "/table/test/do")


def slug(name):
    return name.replace(" ", "-")


def test_every_command_is_the_gms_unless_it_is_listed(lars, gm, party):
    before = party("log")
    for route in ROUTES:
        for name, command in registry.COMMANDS.items():
            refused = lars.post(f"{route}/{slug(name)}").status_code == 403
            assert refused == (name not in READS | set(OWN) | OWN_BY_NUMBER), name
            hosts = gm.post(f"{route}/{slug(name)}", json={"nonsense": 1}).status_code == 403
            assert hosts == (command.about.access == "host"), name
    assert party("log") == before


def test_a_player_acts_only_for_their_own_character(lars, party):
    party("damage Rannos 22")
    before = party("log")
    for route in ROUTES:
        for name, arguments in OWN.items():
            answer = lars.post(f"{route}/{name}", json={"who": "Rannos", **arguments})
            assert answer.status_code == 403, name
        for name in ("status", "log", "debts", "chronicle"):
            assert lars.post(f"{route}/{name}", json={"as": "Rannos"}).status_code == 403
    assert lars.do("roll", who="Ogre", expression="d20").status_code == 403
    assert party("log") == before


def test_some_options_are_the_gms(lars, party):
    for name, extra in [
        ("roll", {"vs": 0}),
        ("roll", {"secret": True}),
        ("reroll", {"favor_roll": 1}),
        ("stabilize", {"favor_roll": 1}),
    ]:
        assert lars.do(name, who="Lars", **OWN[name], **extra).status_code == 403
    assert lars.post("/table/test/do/roll?who=Lars&expression=d20&vs=3").status_code == 403
    assert 'name="dice"' in lars.get("/table/test/dialog/dice").text
    party("set typed-dice off")
    assert lars.do("roll", who="Lars", expression="d20", dice=[20]).status_code == 403
    assert 'name="dice"' not in lars.get("/table/test/dialog/dice").text


def test_the_gms_dialogs_are_closed_to_a_player(lars):
    opened = {name for name in DIALOGS if lars.get(f"/table/test/dialog/{name}").status_code != 403}
    fight, prayers = (
        {"dice", "spend", "spend-preview"},
        {"plea", "prayer-odds", "standing", "odds-gods", "gods-chart"},
    )
    assert opened == fight | prayers | {"date", "history", "menu", "rules"}


def everything(caller):
    """All that a seat can get by asking, without changing the table."""
    seen = {path: caller.get(path).text for path in ("/", "/table/test", f"{caller.api}/log")}
    for path in (f"{caller.api}/stream", "/table/test/live"):
        seen[path] = str(caller.follow(path).next())
    for path in re.findall(r'data-dialog="([^"]+)"', seen["/table/test"]):
        seen[path] = caller.get(path).text
    for name in (*DIALOGS, *map(slug, registry.COMMANDS)):
        seen[name] = caller.get(f"/table/test/dialog/{name}?who=Priest&id=1&to=Ilvir").text
    asks = [(name, {}) for name in READS if name in registry.COMMANDS]
    asks += [("chronicle", {"file": "story.html"}), ("gods", {"god": "Ilvir"})]
    for who in ("Lars", "Priest"):
        asks += [("odds dying", {"for": who, "hp": -5}), ("odds pray", {"for": who, "to": "Siem"})]
        asks += [("odds reroll", {"for": who, "expression": "d20", "vs": 11})]
        asks += [("stabilize", {"who": "Lars", "patient": who})]
    asks += [
        ("reroll", {"who": "Lars", "roll": 1, "die": 9}),
        ("reroll", {"who": "Lars", "roll": 9}),
    ]
    for route in ROUTES:
        for name, arguments in asks:
            answer = caller.post(f"{route}/{slug(name)}", json=arguments)
            seen[f"{route} {name} {arguments}"] = answer.text
    clock = re.compile(r"\d\d:\d\d(:\d\d)?|entry-\w+|time.: ?\d+")
    return {path: clock.sub("", text) for path, text in seen.items()}


def play(divine, favor, hp, points, vs, face, debt):
    divine(
        "new test",
        f"add Lars --hp 30 --god Peoni --favor {favor}",
        f"add Priest --npc undevoted --no-hidden --level 9 --hp {hp}",
        f"edit Priest --points {points}",
        "pray Lars --to Ilvir --dice 19,1",
        f"debt 1 --kind {debt} --text '{debt} errand' --due 'a {debt} feast'",
        f"damage Priest {hp + points - 3}",
        f"roll Ogre d20 --kind attack --target Lars --vs {vs} --dice 19",
        f"roll Spy d20+{points} --secret --together --vs {vs} --dice {face}",
        "grant Lars",
        f"reroll Lars --roll 2 --favor-roll {points} --dice {face + 1}",
    )


def test_two_tables_that_differ_only_in_secrets_look_the_same(site, divine, monkeypatch, tmp_path):
    players, gms = [], []
    for secrets in ((37, 41, 2, 12, 3, "minor"), (83, 67, 5, 16, 18, "major")):
        site.stop()
        monkeypatch.setenv("DIVINE_HOME", str(tmp_path / secrets[-1]))
        site.start()
        play(divine, *secrets)
        players.append(everything(site.seat("Lars")))
        gms.append(site.seat().get("/table/test").text)
    assert players[0] == players[1]
    assert "rolls in secret" in players[0]["/table/test"]
    assert "minor errand" in gms[0] and "Favor 83%" in gms[1]


def test_a_wholly_secret_action_sends_a_player_nothing(gm, lars, party):
    party("add Priest --npc undevoted --no-hidden --hp 30", "pray Lars --to Ilvir --dice 19,1")
    api, page, watching = lars.follow(), lars.follow("/table/test/live"), gm.follow()
    for stream in (api, page, watching):
        stream.next()
    for line in ("edit Lars --favor 40", "damage Priest 7", "debt 1 --text Hush", "undo"):
        party(line)
        watching.next()
    party("grant Lars")
    assert api.next()["characters"][1]["points"] == 2
    assert "2 points" in page.next()["regions"]["hero"]
