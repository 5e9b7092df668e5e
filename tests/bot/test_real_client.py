"""`divine bot` itself, with the real discord.py client, against a fake on loopback."""

import asyncio
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from subprocess import PIPE

import discord
import pytest
import yarl

from divine_intervention.bot import launch
from divine_intervention.storage.home import Home
from divine_intervention.storage.store import Store
from tests.bot.fake_discord import APPLICATION, CHANNEL, TOKEN, WAIT, FakeDiscord

GM, BOB = 1, 2
MESSAGE, DEFERRED_UPDATE, EPHEMERAL = 4, 6, 64

# In a process of its own, pointed at loopback before anything can connect.
PROGRAM = """
import signal, sys
import discord, yarl

rest, gateway = sys.argv[1:3]
discord.http.Route.BASE = f"{rest}/api" if "://" in rest else f"http://{rest}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{gateway}/gateway")
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.argv[1:3] = ["bot"]

from divine_intervention.__main__ import main
main()
"""


@asynccontextmanager
async def running(rest, gateway, token):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", PROGRAM, rest, gateway),
        env=os.environ | {"DISCORD_TOKEN": token},
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        async with asyncio.timeout(4 * WAIT):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def refused(rest, gateway, token=TOKEN):
    async with running(rest, gateway, token) as process:
        out, err = await process.communicate()
    assert process.returncode == 1
    assert token.encode() not in out + err
    return " ".join(err.decode().split())


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def nowhere():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


async def test_login_sync_a_command_and_a_button(fake, table):
    code = table("add Lars", "grant Lars", "link")["code"]

    def commands():
        return [each["command"] for each in table("log")["log"]]

    async with running(fake.address, fake.address, f" {TOKEN}\n") as process:
        await asyncio.wait_for(fake.ready.wait(), WAIT)
        assert {"roll", "reroll", "campaign", "odds"} <= {each["name"] for each in fake.commands}
        assert fake.identified["intents"] == discord.Intents(guilds=True).value

        await fake.callback(await fake.slash(GM, "campaign link", code=code))
        await fake.callback(await fake.slash(GM, "campaign seat", member="2", character="Lars"))
        rolled = await fake.slash(BOB, "roll", expression="d20+1", dice="4")
        answer = await fake.callback(rolled)
        assert answer["type"] == MESSAGE and not answer["data"].get("flags")
        assert answer["data"]["content"].startswith("**Lars’s roll: 5.**")
        assert answer["data"]["allowed_mentions"] == {"parse": []}
        roll = fake.messages[rolled]

        # The same interaction again, as after a resumed connection, is not a second roll.
        await fake.ask_to_reconnect()
        await asyncio.wait_for(fake.resumed.wait(), WAIT)
        await fake.slash(BOB, "roll", id=rolled, expression="d20+1", dice="4")
        assert (await fake.callback(rolled))["data"]["flags"] == EPHEMERAL
        assert commands().count("roll") == 1

        asked = await fake.click(BOB, roll)
        assert "paid by Lars" in (await fake.callback(asked))["data"]["content"]
        terms = fake.messages[asked]

        # A double click, while another program holds the file. Both are deferred meanwhile.
        with closing(Store(Home().path("test"))) as store, store.writing():
            clicks = [await fake.click(BOB, terms), await fake.click(BOB, terms)]
            for click in clicks:
                deferral = await fake.callback(click)
                assert deferral["type"] == DEFERRED_UPDATE
        news = await fake.call("POST", f"channels/{CHANNEL}/messages")
        assert "Lars has 1 point left" in news["content"]
        # Either may have come second.
        refusal = await fake.call("POST", f"webhooks/{APPLICATION}/token")
        assert "Nothing has changed" in refusal["content"]
        tidied = await fake.call("PATCH", f"channels/{CHANNEL}/messages/{roll['id']}")
        assert tidied["components"] == []
        assert (commands().count("reroll"), table.sheet("Lars", "points")) == (1, 1)

        table('plead Lars --to Peoni --plea "Rain"')
        plea = await fake.call("POST", f"channels/{CHANNEL}/messages")
        assert plea["content"].startswith("**Lars pleads with Peoni")
        assert plea["allowed_mentions"] == {"parse": [], "users": [GM]}
        assert plea["enforce_nonce"] and len(plea["nonce"]) <= 25

        if os.name == "posix":
            process.send_signal(signal.SIGINT)
            out, err = await process.communicate()
            assert (process.returncode, err) == (0, b"")
            assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION}&" in out.decode()


@pytest.fixture
def beside(fake, monkeypatch):
    """The bot as `serve --bot` runs it, in this process and pointed at the fake."""
    gateway = yarl.URL(f"ws://{fake.address}/gateway")
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{fake.address}/api")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    monkeypatch.setattr(launch, "RETRY_SECONDS", 0)
    monkeypatch.setattr(launch.fault_log, "start", lambda token: None)
    return lambda token: launch.run_beside(Home(), token, lambda name, invite: None)


async def test_beside_the_table_a_rejected_token_is_only_logged(beside, caplog):
    await asyncio.wait_for(beside("wrong.token"), WAIT)
    assert "the table plays on. Discord rejected the token" in caplog.text


async def test_beside_the_table_it_tries_again_when_discord_turns_it_away(beside, fake):
    fake.endpoint = "https://example.com/interactions"
    running = asyncio.create_task(beside(TOKEN))
    await fake.call("GET", "oauth2/applications/@me")
    fake.endpoint = None
    await asyncio.wait_for(fake.ready.wait(), WAIT)
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running


@pytest.mark.parametrize("token", ["wrong.token", "pasted\nover two lines"])
async def test_a_rejected_token(fake, token):
    said = await refused(fake.address, fake.address, token)
    assert said.startswith("Discord rejected the token") and "Reset Token" in said


async def test_no_network(nowhere):
    assert (await refused(nowhere, nowhere)).startswith("The bot cannot reach Discord.")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_that_python_does_not_trust(nowhere, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    await asyncio.to_thread(
        subprocess.run, make.split(), cwd=tmp_path, check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    loop = asyncio.get_running_loop()
    async with await loop.create_server(asyncio.Protocol, "127.0.0.1", 0, ssl=context) as server:
        said = await refused(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}", nowhere)
    assert "does not trust its certificate" in said and "Install Certificates.command" in said


async def test_faults_reach_the_host_without_a_token(fake):
    async with running(fake.address, fake.address, TOKEN) as process:
        await asyncio.wait_for(fake.ready.wait(), WAIT)
        # A command with no name is a fault in the bot, which discord.py catches.
        await fake.interact(GM, 2, {"type": 1})
        assert b"ERROR discord.client" in await process.stderr.readuntil(b"KeyError")

        fake.refusing = True
        id = await fake.slash(GM, "help")
        said = (await process.stderr.readuntil(b"callback")).decode()
        assert "A private reply could not be sent" in said
        assert said.endswith(f"[token] at interactions/{id}/[token]/callback")


async def test_a_gateway_that_cannot_be_reached(fake, nowhere):
    assert "The bot cannot reach Discord." in await refused(fake.address, nowhere)


async def test_an_application_that_sends_its_commands_elsewhere(fake):
    fake.endpoint = "https://example.com/interactions"
    assert "Clear Interactions Endpoint URL" in await refused(fake.address, fake.address)


def test_no_token(divine, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    refusal = divine.refusal("bot")
    assert refusal["code"] == "no_token" and "DISCORD_TOKEN" in refusal["message"]


def test_a_missing_extra(divine, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setitem(sys.modules, "discord", None)
    refusal = divine.refusal("bot")
    assert refusal["code"] == "missing_extra" and "[discord]" in refusal["message"]
