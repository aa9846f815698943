"""The worker's part of the odds: bouts on their defaults, a slice of time at a go."""

import time
from collections import Counter
from typing import Any, TypeAlias

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Outcome
from bot.engine.simulation import Tally, outcome_of
from bot.league.core.catalogue import GAMES
from bot.league.core.confined import others_wait

SLICE = 0.07  # seconds of one asker's turn. Each slice costs the bot's own process a little
SEED = "odds"  # never a match's, and fixed, so that asking again does not shop for a better answer
TOSSES = 64

Endings: TypeAlias = Counter[tuple[int | None, str]]
"""Bouts by their winning side and their ending."""


class _Rolled(Exception):
    """The rules asked for a die."""


class _NoDice(Dice):
    __slots__ = ()

    def roll(self, sides: int = 6) -> int:
        raise _Rolled(sides)


def run_slice(game: str, bout: Bout[Any, Any], first: int, last: int) -> list[Outcome]:
    """Play numbered bouts until the slice is used up or a picture waits, and at least one."""
    outcomes, until = [], time.perf_counter() + SLICE
    for number in range(first, last):
        outcomes.append(outcome_of(GAMES[game], bout, f"{SEED}/{number}"))
        time.sleep(0)  # on a shared core the bot would otherwise wait out this process's turn, however nice it is
        if time.perf_counter() >= until or others_wait():
            break
    return outcomes


def count_slice(game: str, bout: Bout[Any, Any], first: int, last: int) -> tuple[Tally, Endings]:
    """Play a slice and add it up, which spares the bot's own process hundreds of outcomes to unpickle."""
    tally, outcomes = Tally(), run_slice(game, bout, first, last)
    for outcome in outcomes:
        tally.add(outcome)
    return tally, Counter((outcome.winner, outcome.ending) for outcome in outcomes)


def foregone(game: str, bout: Bout[Any, Any], side: int) -> Outcome | None:
    """Return how a fight must end if this side moves first, provided that no die is rolled after the toss."""
    rules = GAMES[game]
    openings = (rules.fights.begin(bout, Dice(SEED, number)) for number in range(TOSSES if rules.turns else 0))
    step = next((each for each in openings if each.prompts and each.prompts[0].seat in bout.seats(side)), None)
    try:
        while rules.turns and step and not step.outcome:
            step = rules.turns.advance(bout, step.state, {p.seat: p.default for p in step.prompts}, _NoDice())
    except _Rolled:
        return None
    return step.outcome if step else None
