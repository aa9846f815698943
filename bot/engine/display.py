"""What a game says a sheet or a fight looks like."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Value:
    """A named fact. With no label it is a line of text."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Gauge:
    """How much of something is left."""

    label: str
    now: int
    full: int
    key: str = ""  # which gauge a GM set, however it is labelled: lower case, and never changed


@dataclass(frozen=True, slots=True)
class Section:
    """A titled group of rows. Narrow ones sit side by side where there is room."""

    title: str
    rows: tuple[Value | Gauge, ...]
    narrow: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    """The facts of a picture. `painter` names the module of `bot.ui.pictures` that paints this kind."""

    painter: ClassVar[str]
    alt: str


@dataclass(frozen=True, slots=True)
class Track:
    """One fighter's line on a swing chart: points of time and condition, from 1 (fresh) to 0 (finished)."""

    name: str
    side: int
    points: tuple[tuple[float, float], ...]


@dataclass(frozen=True, slots=True)
class Mark:
    """A moment worth a label on a track, such as a special move or a near fall."""

    track: int
    at: float
    label: str


@dataclass(frozen=True, slots=True)
class SwingChart(Picture):
    """How a fight swung. Time is in seconds unless `unit` names what it counts, such as "Round"."""

    painter: ClassVar[str] = "swing"
    measure: str
    tracks: tuple[Track, ...]
    marks: tuple[Mark, ...] = ()
    unit: str = ""


def paged(rows: Sequence[T], page: int, size: int) -> tuple[int, int, Sequence[T]]:
    """Return the page to show, which is the last if the list has shrunk, how many pages there are, and its rows."""
    pages = max(1, -(-len(rows) // size))
    page = min(page, pages - 1)
    return page, pages, rows[page * size : (page + 1) * size]


def shortened(name: str, limit: int = 16) -> str:
    """Cut a name so that it shares one line of a phone with its numbers."""
    return name if len(name) <= limit else name[: limit - 1].rstrip() + "…"
