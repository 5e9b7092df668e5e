import pytest

from divine_intervention.storage.home import Home
from tests.bot.club import Club, make_bot


@pytest.fixture
def faces():
    return []


@pytest.fixture
def simcord_bot(divine_home, faces):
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
