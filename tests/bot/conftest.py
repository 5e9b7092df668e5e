from functools import partialmethod

import pytest
from simcord import Env

from divine_intervention.storage.home import Home
from tests.bot.club import Club, make_bot


@pytest.fixture
def faces():
    return []


@pytest.fixture
def simcord_bot(divine_home, faces, monkeypatch):
    # Otherwise the simulation looks only every 50 ms to see whether the bot has finished.
    monkeypatch.setattr(Env, "_settle_internal", partialmethod(Env._settle_internal, idle=0.002))
    return make_bot(faces)


@pytest.fixture
async def empty(simcord_env, faces):
    """A server whose channel has no campaign yet."""
    return Club(simcord_env, faces)


@pytest.fixture
async def club(empty):
    await empty.set_up()
    return empty


@pytest.fixture
def host(club, divine):
    """The command line, playing the club's campaign."""
    (name,) = Home().names()
    divine(f'use "{name}"')
    return divine
