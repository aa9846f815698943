"""The games that a league can play."""

from collections.abc import Mapping

from bot.engine.game import AnyGame
from bot.engine.names import find
from bot.games.arena.game import GAME as ARENA
from bot.games.duel.game import GAME as DUEL
from bot.games.schools.game import GAME as SCHOOLS
from bot.games.wrestling.game import GAME as WRESTLING

_ALL: tuple[AnyGame, ...] = (ARENA, WRESTLING, DUEL, SCHOOLS)
GAMES: Mapping[str, AnyGame] = {game.key: game for game in _ALL}


def game_named(typed: str) -> AnyGame:
    """Find a game by its key or title."""
    return find(typed, {game.title: game for game in GAMES.values()} | dict(GAMES), "game")
