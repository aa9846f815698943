"""Finding a place on a chart where a label covers no line, dot or other label."""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from bot.ui.pictures.canvas import Point

GAP = 6  # around a label, which allows for the thickness of a line
STRIDE = 4  # between the points at which a line is tested
RISES = (0, 24, -24, 36, -36, 50, -50, 66, -66)


class Box(NamedTuple):
    """A centre, with half the width and half the height."""

    x: float
    y: float
    across: float = 0
    down: float = 0

    def touches(self, other: "Box") -> bool:
        """Say whether two boxes come too close."""
        beside = abs(self.x - other.x) >= self.across + other.across + GAP
        return not beside and abs(self.y - other.y) < self.down + other.down + GAP


class Room:
    """What is still free of a rectangle."""

    def __init__(self, corner: Point, opposite: Point) -> None:
        self.corner, self.opposite = corner, opposite
        self.taken: list[Box] = []

    def take(self, box: Box) -> None:
        """Keep labels off a box."""
        self.taken.append(box)

    def cross(self, points: Sequence[Point]) -> None:
        """Keep labels off a line."""
        for (x, y), (to_x, to_y) in pairwise(points):
            steps = math.ceil(math.hypot(to_x - x, to_y - y) / STRIDE) or 1
            self.taken += [Box(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps + 1)]

    def near(self, point: Point, width: float, height: float) -> Box | None:
        """Take the free place that is nearest to a point, if there is one close enough to belong to it."""
        (left, top), (right, bottom), across, down = self.corner, self.opposite, width / 2, height / 2
        for rise, shift in product(RISES, (0, -across, across, -across - 18, across + 18)):
            box = Box(min(max(point[0] + shift, left + across), right - across), point[1] + rise, across, down)
            if top <= box.y - down and box.y + down <= bottom and not any(map(box.touches, self.taken)):
                self.take(box)
                return box
        return None
