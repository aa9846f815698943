"""Dice that anyone can re-run from a seed."""

import hashlib
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A stream of rolls named by its parts, such as a match's seed and a step's number.

    Everything derives from `Random.random`, the only method whose sequence Python keeps stable.
    """

    __slots__ = ("_random",)

    def __init__(self, *parts: object) -> None:
        self._random = Random(":".join(map(str, parts))).random

    def roll(self, sides: int = 6) -> int:
        """Roll one die."""
        return int(self._random() * sides) + 1

    def faces(self, count: int, sides: int = 6) -> tuple[int, ...]:
        """Roll several dice and keep each face."""
        roll = self.roll
        return tuple([roll(sides) for _ in range(count)])

    def chance(self, percent: int) -> bool:
        """Roll a hundred-sided die at or under a percentage."""
        return self.roll(100) <= percent

    def pick(self, options: Sequence[T]) -> T:
        """Choose one option, all equally likely."""
        return options[self.roll(len(options)) - 1]

    def weighted(self, options: Sequence[T], weights: Iterable[int]) -> T:
        """Choose one option by whole-number weights."""
        bounds = list(accumulate(weights))
        return options[bisect(bounds, self.roll(bounds[-1]) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """Return the options in a random order."""
        left = list(options)
        return [left.pop(self.roll(len(left)) - 1) for _ in range(len(left))]


def fingerprint(seed: str) -> str:
    """Return the hash that is published before a fight, to prove later that its seed was not swapped."""
    return hashlib.sha256(seed.encode()).hexdigest()
