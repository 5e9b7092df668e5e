"""The host games. Nothing outside this package asks which game is being played."""

from .base import Game
from .fifth import Fifth
from .none import NoGame
from .pathfinder import Pathfinder
from .third import Third

__all__ = ["DEFAULT_GAME", "GAMES", "Game"]

GAMES: dict[str, Game] = {game.name: game for game in (Third(), Pathfinder(), Fifth(), NoGame())}
DEFAULT_GAME = Third.name
