import pytest

from tests.table.playing import Game


@pytest.fixture
def new_game(tmp_path):
    """Makes campaigns that hold Ysa and Bram, at 20 hp each."""
    made = []

    def make(rules="3.5"):
        made.append(game := Game(tmp_path / str(len(made)), rules))
        for name in ("Ysa", "Bram"):
            game("add", who=name, hp=20)
        return game

    yield make
    for game in made:
        game.close()


@pytest.fixture
def game(new_game):
    return new_game()
