"""The facts of a picture of a season."""

from dataclasses import dataclass
from typing import ClassVar

from bot.engine.display import Picture


@dataclass(frozen=True, slots=True)
class Line:
    """Somebody's honour: its title, or the points of a place in the table, then who and how."""

    label: str
    name: str
    detail: str


@dataclass(frozen=True, slots=True)
class Poster(Picture):
    """A season's champion, the head of its table, and its awards."""

    painter: ClassVar[str] = "poster"
    league: str
    title: str
    dates: str
    champion: Line
    places: tuple[Line, ...]
    awards: tuple[Line, ...]
