"""The map. A hex is known by its row's letter and its place in that row, such as C4."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeAlias

from bot.engine import hexes
from bot.engine.dice import Dice
from bot.engine.hexes import ORIGIN, Hex

RADIUS = 4


class Terrain(StrEnum):
    """What a hex holds."""

    TOWN = "town"
    OPEN = "open land"
    WOODS = "woods"
    MINE = "mine"
    QUARRY = "quarry"


Land: TypeAlias = Mapping[str, Terrain]


def _label(place: Hex) -> str:
    q, r = place
    return f"{chr(ord('A') + r + RADIUS)}{q + RADIUS + min(r, 0) + 1}"


PLACES = dict(sorted((_label(place), place) for place in hexes.within(ORIGIN, RADIUS)))
TOWN = _label(ORIGIN)

# What one third of each ring holds, by its distance from the town. The rest is open land.
_FEATURES = {
    2: (Terrain.WOODS, Terrain.QUARRY),
    3: (Terrain.WOODS, Terrain.MINE),
    4: (Terrain.WOODS, Terrain.WOODS),
}


def generate(seed: str) -> dict[str, Terrain]:
    """Lay out a third of the land by the dice and repeat it around the town, so that no direction is favoured."""
    dice, land = Dice(seed, "land"), dict.fromkeys(PLACES, Terrain.OPEN) | {TOWN: Terrain.TOWN}
    for radius, features in _FEATURES.items():
        ring, third = hexes.ring(ORIGIN, radius), 2 * radius
        for terrain, offset in zip(features, dice.shuffled(range(third)), strict=False):
            land |= {_label(place): terrain for place in ring[offset::third]}
    return land


def distance(one: str, other: str) -> int:
    """Count the hexes from one place to another."""
    return hexes.distance(PLACES[one], PLACES[other])


def around(middle: str, reach: int) -> list[str]:
    """List the other places within reach, nearest first."""
    return sorted((at for at in PLACES if 0 < distance(middle, at) <= reach), key=lambda at: distance(middle, at))
