"""One scenario through the command line, HTTP and the bot gives the same events."""

import json
import re
from unittest.mock import Mock

import httpx

from divine_intervention.storage.home import Home
from divine_intervention.web.app import make_app
from divine_intervention.web.live.open_campaigns import OpenCampaigns
from divine_intervention.web.serving.site import Site

PARTY = ("Rannos", "Lars", "Davion")
# Who sends it (None for the GM), the command, its positional arguments and its options.
SCENARIO = [
    (None, "edit", {"who": "Lars"}, {"level": 3, "max_hp": 30, "god": "Peoni", "favor": 100}),
    (None, "edit", {"who": "Lars"}, {"no_favor": True}),
    (None, "edit", {"who": "Rannos"}, {"max_hp": 20, "hp": 20}),
    (None, "piety", {"who": "Davion", "god": "Ilvir", "piety": 2}, {}),
    (
        None,
        "roll",
        {"who": "Ogre", "expression": "d20+8"},
        {"kind": "attack", "vs": 18, "target": "Rannos", "dice": "15"},
    ),
    (None, "damage", {"who": "Rannos", "expression": "32"}, {}),
    ("Lars", "reroll", {"who": "Lars"}, {"roll": 1, "dice": "3"}),
    (None, "damage", {"who": "Rannos", "expression": "29"}, {"loose": True}),
    ("Rannos", "bleed", {"who": "Rannos"}, {"dice": "77"}),
    ("Rannos", "stabilize", {"who": "Rannos"}, {}),
    (None, "end-encounter", {"name": "Ogre"}, {"xp": 900}),
    ("Davion", "plead", {"who": "Davion"}, {"to": "Ilvir", "plea": "Let us *both* live"}),
    (None, "pray", {}, {"request": 1, "ceremony": 1, "dice": "16,8"}),
    (None, "debt", {"id": 1}, {"text": "Mend the murals", "reveal": True}),
    (None, "undo", {}, {}),
]


def begun(divine, name):
    divine(f"new {name}", *(f"add {who}" for who in PARTY))


def exported(divine, name, tmp_path):
    divine(f'export "{tmp_path / name}" --campaign {name}')
    timeless = re.sub(r'"time":("[^"]*"|\d+)', '"time":""', (tmp_path / name).read_text("utf-8"))
    lines = map(json.loads, timeless.splitlines())
    return [line for line in lines if "events" in line]


def at_the_command_line(divine):
    begun(divine, "typed")
    for _, command, positional, options in SCENARIO:
        words = [command, *(f'"{value}"' for value in positional.values())]
        for name, value in options.items():
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [f'"{value}"'])]
        divine(" ".join(words))


async def over_http(divine):
    begun(divine, "web")
    tokens = {who: divine(f"invite {who or '--gm'}")["token"] for who in (None, *PARTY)}
    app = make_app(Site(OpenCampaigns(Home()), 0), Mock())
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
    async with app.router.lifespan_context(app), client:
        for who, command, positional, options in SCENARIO:
            response = await client.post(
                f"/api/campaigns/web/commands/{command}",
                json=positional | options,
                headers={"Authorization": f"Bearer {tokens[who]}"},
            )
            assert response.status_code == 200, response.text


async def in_discord(divine, club):
    begun(divine, "discord")
    await club.run("campaign link", code=divine("link")["code"])
    members = dict(zip(PARTY, (club.ann, club.bob, club.stranger), strict=True))
    for who, member in members.items():
        await club.run("campaign seat", member=member, character=who)
    for who, command, positional, options in SCENARIO:
        given = {name.replace("_", "-"): value for name, value in (positional | options).items()}
        if command == "undo":
            await club.confirmed(command)
        else:
            await club.by(members.get(who, club.gm), command, **given)


async def test_three_front_ends_write_the_same_events(divine, empty, tmp_path):
    at_the_command_line(divine)
    await over_http(divine)
    await in_discord(divine, empty)

    typed, web, discord = (exported(divine, name, tmp_path) for name in ("typed", "web", "discord"))
    assert len(typed) == 1 + len(PARTY) + len(SCENARIO)
    for other in (web, discord):
        assert [(a["command"], a["events"]) for a in other] == [
            (a["command"], a["events"]) for a in typed
        ]
    assert [action["seat"] for action in web] == [action["seat"] for action in discord]
