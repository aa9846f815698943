"""The facts of a picture of who outlasted whom."""

from dataclasses import dataclass
from typing import ClassVar

from bot.engine.display import Picture


@dataclass(frozen=True, slots=True)
class Stay:
    """How one fighter did: their place, the share of the fight that they lasted, and how many they put out."""

    name: str
    place: int
    share: float
    scalps: int


@dataclass(frozen=True, slots=True)
class Survival(Picture):
    """Everyone in a fight of eliminations, the winner first."""

    painter: ClassVar[str] = "survival"
    title: str
    length: str
    stays: tuple[Stay, ...]
