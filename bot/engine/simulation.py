"""Fights played to the end on their defaults, for odds, balance figures and the command line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.engine.dice import Dice
from bot.engine.fights import Bout, C, Event, Outcome, S, State, Step
from bot.engine.game import Game


def play_out(game: Game[S, C, State, Event], bout: Bout[S, C], seed: str) -> Iterator[Step[State, Event]]:
    """Yield each step of a fight in which everyone takes the default."""
    step = game.fights.begin(bout, Dice(seed, 0))
    yield step
    number = 0
    while game.turns and not step.outcome:
        number += 1
        defaults = {prompt.seat: prompt.default for prompt in step.prompts}
        step = game.turns.advance(bout, step.state, defaults, Dice(seed, number))
        yield step


def outcome_of(game: Game[S, C, Any, Any], bout: Bout[S, C], seed: str) -> Outcome:
    """Play one fight and return how it ended."""
    return next(step.outcome for step in play_out(game, bout, seed) if step.outcome)


@dataclass(slots=True)
class Tally:
    """The results of many bouts."""

    bouts: int = 0
    turns: int = 0
    wins: Counter[int | None] = field(default_factory=Counter)  # by side; None counts draws
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        """Count one more bout."""
        self.bouts += 1
        self.turns += outcome.turns
        self.wins[outcome.winner] += 1
        self.endings[outcome.ending] += 1

    def include(self, other: "Tally") -> None:
        """Count another tally's bouts too."""
        self.bouts += other.bouts
        self.turns += other.turns
        self.wins.update(other.wins)
        self.endings.update(other.endings)

    def share(self, side: int | None) -> float:
        """Return the share of bouts that a side won."""
        return self.wins[side] / self.bouts

    def margin(self, side: int | None) -> float:
        """Return the 95% margin of that share (Agresti-Coull, which stays honest near 0 and 1)."""
        bouts = self.bouts + 4
        share = (self.wins[side] + 2) / bouts
        return float(1.96 * (share * (1 - share) / bouts) ** 0.5)


def tally(game: Game[S, C, Any, Any], bout: Bout[S, C], seed: str, numbers: Iterable[int]) -> Tally:
    """Play a bout once for each number."""
    results = Tally()
    for number in numbers:
        results.add(outcome_of(game, bout, f"{seed}/{number}"))
    return results
