"""Whole worlds that are shipped, for a league to start from. Each is a folder of `data/GAME/`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import JsonValue

from bot.engine import revision
from bot.engine.content import Content, exists, load
from bot.engine.errors import Refusal
from bot.engine.game import AnyGame
from bot.engine.names import fold, unknown
from bot.engine.story import phrasebook
from bot.engine.world import SHIPPED, World
from bot.league.core.catalogue import GAMES

NAMES = {"fantasy": "High fantasy"}


class _File(Content):
    settings: dict[str, JsonValue]
    changed: dict[str, list[dict[str, Any]]]
    added: dict[str, list[dict[str, Any]]]
    """A table of opponents has these alone."""


@dataclass(frozen=True, slots=True)
class Preset:
    """Tables, and the settings that name things to suit them."""

    world: World
    settings: Mapping[str, JsonValue]


USUAL = Preset(SHIPPED, {})


def games_with(name: str) -> list[str]:
    """List the games that have a world."""
    return [key for key in GAMES if exists(f"{key}/{name}/world.toml")]


def key_of(game: AnyGame, typed: str) -> str:
    """Find the name of one of a game's worlds."""
    name = next((key for key, title in NAMES.items() if fold(typed) in (key, fold(title))), None)
    if not name:
        raise unknown(typed, NAMES, "world")
    if game.key not in (games := games_with(name)):
        raise Refusal(f"{NAMES[name]} is a world for {' and '.join(games)}. Choose that game, or leave the world out.")
    return name


def named(game: AnyGame, typed: str) -> Preset:
    """Find one of a game's worlds."""
    return _read(game.key, key_of(game, typed))


@cache
def stories(game_key: str) -> frozenset[str]:
    """Return the stories of the opponents that a game ships, in any world."""
    files = (load(f"{game_key}/{name}/world.toml", _File) for name in NAMES if game_key in games_with(name))
    added = (row.get("story", "") for file in files for rows in file.added.values() for row in rows)
    return frozenset([*(house.story for house in GAMES[game_key].house(SHIPPED)), *added])


@cache
def _read(game_key: str, name: str) -> Preset:
    """Make a world as a GM's workbook would, so that it passes the same checks."""
    game, folder = GAMES[game_key], f"{game_key}/{name}"
    file, draft = load(f"{folder}/world.toml", _File), revision.drafted(game.tables, SHIPPED)
    for table in game.tables:
        ours = {row["key"]: row for row in draft[table.name]}
        kept = ours | {row["key"]: ours[row["key"]] | row for row in file.changed.get(table.name, ())}
        added = [ours.get(row.pop("like", ""), {}) | row | {"key": ""} for row in file.added.get(table.name, ())]
        draft[table.name] = added if table.cast else [*kept.values(), *added]
    if game.script:
        draft[game.script.table.name] = [
            {"topic": topic, "line": line, "use": use}
            for use in ("replace", "add")
            for topic, deck in phrasebook(f"{folder}/{use}.toml").items()
            for line in deck
        ]
    return Preset(revision.revised(game.tables, SHIPPED, draft), file.settings)
