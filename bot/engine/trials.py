"""How a game puts a row of one of its tables to the test, so that a GM can be told whether it is fair."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Class:
    """What a row is measured against: the rows of its `group` that are nearest in `rank`."""

    group: str
    rank: int = 0
    words: str = ""  # the rank, as people say it: "450 gold"


@dataclass(frozen=True)
class Trial:
    """For a table of things that fighters have. Opponents need none, since they can fight for themselves."""

    classed: Callable[[Any, Any], Class | None]
    """Place a row, given the league's settings. One that has no class is not tried."""
    pair: Callable[[Any, Any, Any], tuple[Any, Any]]
    """Given a row, a template's sheet and the settings, return sheets with and without the row, otherwise alike."""
