"""What is printed on a wrestler's card."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal, TypeAlias

Column: TypeAlias = Literal["A", "B", "C"]
Contest: TypeAlias = Literal["agility", "power"]

COLUMNS: tuple[Column, ...] = ("A", "B", "C")
LEVELS = (1, 2, 3)
FACES = 6


class Chart(StrEnum):
    """A table that some moves send the opponent to."""

    ROPES = "ropes"
    TURNBUCKLE = "turnbuckle"
    RING = "ring"
    DEATHJUMP = "deathjump"
    DOUBLE_TEAM = "double-team"


@dataclass(frozen=True, slots=True)
class Move:
    """An entry on offense: a chart move, a finisher, or a move that the opponent defends at `level`."""

    name: str
    level: int = 3
    chart: Chart | None = None
    finisher: int | None = None  # its bonus
    span: tuple[int, int] | None = None  # a finisher's range
    contest: Contest | None = None  # (ag), (pw)
    foul: bool = False  # (dq)
    optional: bool = False  # (c)
    spot: bool = False  # (add 1)
    team: bool = False  # (tag)
    hold: bool = False  # as a finisher, it wins by submission
    other: "Move | None" = None  # (ch)
    trained: bool = False
    learned: date | None = None  # None for a move that the wrestler came with

    @property
    def regular(self) -> bool:
        """Whether this is a single move of the kind that training can improve."""
        return self.chart is None and self.finisher is None and self.other is None


class Effect(StrEnum):
    """What a defense roll does."""

    DAZED = "dazed"
    HURT = "hurt"
    DOWN = "down"
    PIN = "pin"
    COUNTER = "counter"


@dataclass(frozen=True, slots=True)
class Guard:
    """An entry on defense. `level` is the offense level that comes next, for whoever then has control."""

    effect: Effect
    level: int = 3
    name: str = ""  # of a counter
    tag: bool = False
    leave: bool = False


Offense: TypeAlias = tuple[tuple[Move, ...], ...]
Defense: TypeAlias = tuple[tuple[Guard, ...], ...]


@dataclass(frozen=True, slots=True)
class Ratings:
    """All of a card but its offense. The Pin rating x(y) is `pin_outer` and `pin`."""

    defense: Defense
    ropes: Column
    turnbuckle: Column
    ring: Column
    deathjump: Column
    agility: int
    power: int
    cage: int
    pin_outer: int
    pin: int
    disqualification: int
    finisher: int = 0  # added to the bonus of the wrestler's finishers

    def column(self, chart: Chart) -> Column:
        """Return the column that the wrestler rolls in when thrown."""
        column: Column = getattr(self, chart)
        return column

    def matches(self, other: "Ratings", contest: Contest) -> bool:
        """Say whether this card's Agility or Power is as good as another's. Low is good."""
        return self.agility <= other.agility if contest == "agility" else self.power <= other.power


def with_move(offense: Offense, level: int, face: int, move: Move) -> Offense:
    """Return the offense with one entry replaced."""
    return tuple(
        tuple(move if (row, place) == (level, face) else old for place, old in enumerate(moves, 1))
        for row, moves in enumerate(offense, 1)
    )


def entries(offense: Offense) -> list[tuple[int, int, Move]]:
    """List each entry with its level and face."""
    return [(level, face, move) for level, moves in enumerate(offense, 1) for face, move in enumerate(moves, 1)]
