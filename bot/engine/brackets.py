"""Who meets whom in a tournament, who finishes where, and who is paid what. Entrants are seeds, counted from 1."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeAlias

from bot.engine.display import Picture

Pair: TypeAlias = tuple[int | None, int | None]

WIN_POINTS, DRAW_POINTS = 3, 1
PRIZE_SHARES = (50, 30, 20)


class Format(StrEnum):
    """How a tournament finds its winner."""

    KNOCK_OUT = "knock-out"
    ROUND_ROBIN = "round robin"

    @property
    def most(self) -> int:
        """How many may enter."""
        return 32 if self is Format.KNOCK_OUT else 12

    def rounds(self, entrants: int) -> int:
        """Return how many rounds a field needs."""
        return (entrants - 1).bit_length() if self is Format.KNOCK_OUT else entrants - 1 + entrants % 2

    def round_name(self, number: int, entrants: int) -> str:
        """Name a round, counted from 1."""
        names = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"} if self is Format.KNOCK_OUT else {}
        return names.get(self.rounds(entrants) - number, f"Round {number}")


def neighbours(seeds: Sequence[int | None]) -> list[Pair]:
    """Pair a column of a bracket, from the top."""
    return list(zip(seeds[::2], seeds[1::2], strict=True))


def opening_round(entrants: int) -> list[Pair]:
    """Draw a knock-out in which the best seeds have the byes, and meet as late as they can."""
    order = [1]
    while len(order) < entrants:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return neighbours([seed if seed <= entrants else None for seed in order])


def robin_round(entrants: int, number: int) -> list[Pair]:
    """Draw one round by the circle method, which keeps the top two seeds for the last. An odd one out rests."""
    size = entrants + entrants % 2
    others = list(range(2, size + 1))
    cut = len(others) - (number - 1)
    circle = [1, *others[cut:], *others[:cut]]
    pairs = (sorted((circle[n], circle[-1 - n])) for n in range(size // 2))
    return [(one, other) for one, other in pairs if other <= entrants]


@dataclass(frozen=True, slots=True)
class Meeting:
    """A settled game of a round robin. With no winner it is a draw."""

    seeds: Collection[int]
    winner: int | None


@dataclass(frozen=True, slots=True)
class Score:
    """One entrant's games."""

    seed: int
    wins: int
    draws: int
    losses: int

    @property
    def points(self) -> int:
        """What they add up to."""
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws


def _score(seed: int, meetings: Sequence[Meeting]) -> Score:
    winners = [meeting.winner for meeting in meetings if seed in meeting.seeds]
    wins, draws = winners.count(seed), winners.count(None)
    return Score(seed, wins, draws, len(winners) - wins - draws)


def table(entrants: int, meetings: Sequence[Meeting]) -> list[Score]:
    """Rank by points, then by the games between those who are level, then by wins, and last by seed."""
    scores = [_score(seed, meetings) for seed in range(1, entrants + 1)]

    def merit(score: Score) -> tuple[int, ...]:
        level = {other.seed for other in scores if other.points == score.points}
        between = [meeting for meeting in meetings if level.issuperset(meeting.seeds)]
        return score.points, _score(score.seed, between).points, score.wins, -score.seed

    return sorted(scores, key=merit, reverse=True)


def share_out(prize: int, places: Sequence[Sequence[int]]) -> dict[int, int]:
    """Split a whole prize down the finishing order. Those who tie pool their shares; odd coins go to the first."""
    shares = PRIZE_SHARES[: sum(map(len, places))]
    paid: dict[int, int] = {}
    for tied in filter(None, places):
        pooled = sum(shares[len(paid) : len(paid) + len(tied)])
        paid |= dict.fromkeys(tied, prize * pooled // (sum(shares) * len(tied)))
    if paid:
        paid[next(iter(paid))] += prize - sum(paid.values())
    return paid


@dataclass(frozen=True, slots=True)
class Berth:
    """One line of a bracket. With no seed it is empty, and its name says why or is blank."""

    name: str = ""
    seed: int | None = None
    won: bool = False
    out: bool = False


@dataclass(frozen=True, slots=True)
class Column:
    """One round of a bracket."""

    name: str
    ties: tuple[tuple[Berth, Berth], ...]


@dataclass(frozen=True, slots=True)
class Bracket(Picture):
    """Up to three neighbouring rounds of a knock-out, or the two halves of one round."""

    painter: ClassVar[str] = "bracket"
    title: str
    columns: tuple[Column, ...]
    champion: str


@dataclass(frozen=True, slots=True)
class Table(Picture):
    """A round robin's standings, best first."""

    painter: ClassVar[str] = "table"
    title: str
    caption: str
    rows: tuple[tuple[Berth, Score], ...]
