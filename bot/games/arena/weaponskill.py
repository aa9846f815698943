"""Weaponskill: the chances of five grades of action, and the courses that shift them."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

Bands: TypeAlias = tuple[int, int, int, int, int]

UNTRAINED: Bands = (15, 40, 30, 10, 5)
STEP = 5
FLOOR = 5


class Grade(IntEnum):
    """How well one attack or parry comes off."""

    FUMBLE = 0
    WEAK = 1
    MEDIUM = 2
    GOOD = 3
    BRILLIANT = 4

    @property
    def word(self) -> str:
        """The grade in a sentence."""
        return self.name.lower()


class Course(NamedTuple):
    """Moves one step from a grade's band to the next higher."""

    key: str
    label: str
    source: Grade

    @property
    def target(self) -> Grade:
        """The grade that gains."""
        return Grade(self.source + 1)

    @property
    def effect(self) -> str:
        """What one step does."""
        return f"Moves {STEP}% from {self.source.word} to {self.target.word}"

    def taken(self, bands: Bands, steps: int = 1) -> Bands:
        """Return the bands after some steps, legal or not."""
        shift = {self.source: -STEP * steps, self.target: STEP * steps}
        fumble, weak, medium, good, brilliant = (bands[grade] + shift.get(grade, 0) for grade in Grade)
        return fumble, weak, medium, good, brilliant

    def closed(self, bands: Bands) -> str:
        """Say why no further step is possible, or nothing if one is."""
        if bands[self.source] - STEP >= FLOOR:
            return ""
        if self.source is Grade.FUMBLE:
            return f"Fumbles cannot go below {FLOOR}%."
        below = [course for course in COURSES[: self.source] if not course.closed(bands)]
        advice = f" Take {below[-1].label} first." if below else ""
        return f"{self.source.word.capitalize()} actions cannot go below {FLOOR}%.{advice}"


COURSES = (
    Course("reduce_risk", "Reduce Risk", Grade.FUMBLE),
    Course("get_steady", "Get Steady", Grade.WEAK),
    Course("new_moves", "New Moves", Grade.MEDIUM),
    Course("fancy_tricks", "Fancy Tricks", Grade.GOOD),
)


def spelled(bands: Bands) -> str:
    """Write the bands with their names."""
    return ", ".join(f"{grade.word} {bands[grade]}%" for grade in Grade)
