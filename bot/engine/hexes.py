"""Hexes with a point at the top, in axial coordinates. Directions count clockwise from east."""

from functools import cache
from math import sqrt
from typing import TypeAlias

Hex: TypeAlias = tuple[int, int]

ORIGIN: Hex = (0, 0)
DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def step(start: Hex, direction: int, count: int = 1) -> Hex:
    """Go in a straight line."""
    q, r = DIRECTIONS[direction % 6]
    return start[0] + q * count, start[1] + r * count


@cache
def neighbours(middle: Hex) -> tuple[Hex, ...]:
    """Return the six adjacent hexes, by direction."""
    return tuple(step(middle, direction) for direction in range(6))


def distance(a: Hex, b: Hex) -> int:
    """Count the steps between two hexes."""
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def bearing(start: Hex, goal: Hex) -> int:
    """Return the direction that points most nearly at a hex."""
    return _bearing(goal[0] - start[0], goal[1] - start[1])


@cache
def _bearing(q: int, r: int) -> int:
    x, y = centre((q, r))
    alignment = [x * across + y * down for across, down in map(centre, DIRECTIONS)]
    return max(range(6), key=lambda direction: round(alignment[direction], 6))


def ring(middle: Hex, radius: int) -> list[Hex]:
    """List the hexes at one distance, clockwise from the western corner."""
    corners = [step(middle, 3 + side, radius) for side in range(6)]
    return [step(corner, 5 + side, along) for side, corner in enumerate(corners) for along in range(radius)] or [middle]


def within(middle: Hex, radius: int) -> list[Hex]:
    """List the hexes up to a distance, nearest first."""
    return [place for reach in range(radius + 1) for place in ring(middle, reach)]


def between(a: Hex, b: Hex) -> list[Hex]:
    """List the hexes that a straight line crosses, without its ends."""
    length = distance(a, b)
    # The nudge settles a line that runs exactly along an edge.
    return [
        _nearest(a[0] + (b[0] - a[0]) * along / length + 1e-6, a[1] + (b[1] - a[1]) * along / length + 2e-6)
        for along in range(1, length)
    ]


def _nearest(q: float, r: float) -> Hex:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > max(off_r, off_s):
        return -whole_r - whole_s, whole_r
    return (whole_q, -whole_q - whole_s) if off_r > off_s else (whole_q, whole_r)


def centre(place: Hex) -> tuple[float, float]:
    """Locate a hex on a plane where neighbours are 1 apart and y grows downward."""
    return place[0] + place[1] / 2, place[1] * sqrt(3) / 2
