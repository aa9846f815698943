"""The facts of a picture of a fight on hexes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from bot.engine.display import Picture
from bot.engine.hexes import Hex


class Posture(StrEnum):
    """How a figure is drawn."""

    STANDING = "standing"
    DOWN = "down"  # on the ground, but still in the fight
    OUT = "out"


@dataclass(frozen=True, slots=True)
class Figure:
    """One fighter on the field."""

    name: str
    side: int
    at: Hex
    facing: int
    now: int
    full: int
    posture: Posture = Posture.STANDING
    note: str = ""  # a word or two, such as the weapon in hand or "yielded"
    colour: str = ""  # as #rrggbb; without one, the side has a stock colour


class Shape(StrEnum):
    """What a structure is."""

    WALL = "wall"
    GATE = "gate"
    BUILDING = "building"


@dataclass(frozen=True, slots=True)
class Structure:
    """Something built. Wood has a share left, from 1 (whole) to 0 (rubble); stone has None."""

    shape: Shape
    name: str
    hexes: tuple[Hex, ...]
    left: float | None = None


@dataclass(frozen=True, slots=True)
class Battlefield(Picture):
    """A field of every hex within `radius` of the origin."""

    painter: ClassVar[str] = "battlefield"
    title: str
    radius: int
    figures: tuple[Figure, ...]
    structures: tuple[Structure, ...] = ()
    raised: tuple[Hex, ...] = ()
    weapons: tuple[Hex, ...] = ()  # where one lies on the ground
    grass: bool = False  # sand otherwise
