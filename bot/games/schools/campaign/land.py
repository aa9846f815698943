"""The released path of `bot.games.schools.land`."""

from bot.games.schools.land import PLACES, RADIUS, TOWN, Land, Terrain, around, distance, generate

__all__ = ["PLACES", "RADIUS", "TOWN", "Land", "Terrain", "around", "distance", "generate"]
