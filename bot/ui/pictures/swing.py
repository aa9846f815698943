"""The chart of how a fight swung: each fighter's condition over time."""

import math
from collections.abc import Callable

from bot.engine.display import SwingChart, Track
from bot.engine.figures import clock
from bot.ui.pictures.canvas import BACKGROUND, GRID, MUTED, SIDES, Canvas, Point, blend
from bot.ui.pictures.labels import Box, Room

WIDTH, CHART_HEIGHT, LEGEND_ROW = 800, 360, 40
LEFT, RIGHT = 28, WIDTH - 28
LABEL, DOT = 22, 8


def _colours(chart: SwingChart) -> list[str]:
    """Colour by side, paler for each further member."""
    places = [sum(other.side == track.side for other in chart.tracks[:n]) for n, track in enumerate(chart.tracks)]
    pairs = zip(chart.tracks, places, strict=True)
    return [blend(SIDES[track.side % len(SIDES)], "#ffffff", min(0.45 * place, 0.8)) for track, place in pairs]


def _legend(canvas: Canvas, chart: SwingChart, colours: list[str]) -> None:
    column = (RIGHT - LEFT) / 2
    two_teams = {track.side for track in chart.tracks} == {0, 1}
    for index, (track, colour) in enumerate(zip(chart.tracks, colours, strict=True)):
        place = sum(other.side == track.side for other in chart.tracks[:index])
        row, side = (place, track.side) if two_teams else divmod(index, 2)
        name = canvas.fitted(track.name, 30, column - 16, bold=True)
        canvas.text(
            (RIGHT if side else LEFT, 34 + row * LEGEND_ROW), name, 30, colour, anchor="rm" if side else "lm", bold=True
        )


def _legend_rows(chart: SwingChart) -> int:
    sides = [track.side for track in chart.tracks]
    return max(sides.count(0), sides.count(1)) if set(sides) == {0, 1} else math.ceil(len(sides) / 2)


def _axes(canvas: Canvas, chart: SwingChart, span: float, at: Callable[[float, float], Point]) -> None:
    for level in (0, 0.5, 1):
        canvas.line([at(0, level), at(span, level)], GRID, 2 if level == 0 else 1)
    steps = (1, 2, 5, 10, 20, 50, 100) if chart.unit else (5, 15, 30, 60, 120, 300, 600, 1200)
    step = next((each for each in steps if span / each <= 6), math.ceil(span / 6))
    for tick in range(step, int(span) + 1, step):
        x, y = at(tick, 0)
        canvas.line([(x, y), (x, y + 6)], GRID, 2)
        if x > LEFT + canvas.measure(chart.unit or "Time", LABEL) + 34:
            label = str(tick) if chart.unit else clock(tick)
            canvas.text((min(x, RIGHT - 8), y + 24), label, LABEL, MUTED, anchor="mm")
    canvas.text((LEFT, at(0, 0)[1] + 24), chart.unit or "Time", LABEL, MUTED)


def _level(track: Track, time: float) -> float:
    return next((level for when, level in reversed(track.points) if when <= time), 1.0)


def _marks(
    canvas: Canvas, chart: SwingChart, colours: list[str], at: Callable[[float, float], Point], room: Room
) -> None:
    """Dot every mark, and label those that have room, the latest first."""
    dots = [at(mark.at, _level(chart.tracks[mark.track], mark.at)) for mark in chart.marks]
    for mark, dot in zip(chart.marks, dots, strict=True):
        canvas.disc(dot, DOT, BACKGROUND, colours[mark.track], 3)
        room.take(Box(*dot, DOT, DOT))
    for mark, dot in reversed(list(zip(chart.marks, dots, strict=True))):
        label = canvas.fitted(mark.label, LABEL, 280, bold=True)
        if box := room.near(dot, canvas.measure(label, LABEL, bold=True), LABEL):
            canvas.text((box.x, box.y), label, LABEL, colours[mark.track], anchor="mm", bold=True, halo=BACKGROUND)


def paint(chart: SwingChart) -> bytes:
    """Return the chart as a PNG."""
    top = 14 + _legend_rows(chart) * LEGEND_ROW + 42
    canvas, colours = Canvas(WIDTH, top + CHART_HEIGHT - 20), _colours(chart)
    bottom = canvas.height - 50
    span = max(1.0, *(when for track in chart.tracks for when, _ in track.points))

    def at(time: float, level: float) -> Point:
        return LEFT + (RIGHT - LEFT) * time / span, bottom - (bottom - top) * min(max(level, 0), 1)

    _legend(canvas, chart, colours)
    _axes(canvas, chart, span, at)
    room = Room((LEFT, top - 42), (RIGHT, bottom))
    for index, (track, colour) in enumerate(zip(chart.tracks, colours, strict=True)):
        apart = 3 * index - 1.5 * (len(colours) - 1)  # so that equal lines do not hide each other
        if points := [(x, y + apart) for x, y in (at(*point) for point in track.points)]:
            canvas.line(points, colour, 5)
            canvas.disc(points[-1], 7, colour)
            room.cross(points)
    if box := room.near((LEFT, bottom), canvas.measure(chart.measure, LABEL), LABEL):
        canvas.text((box.x, box.y), chart.measure, LABEL, MUTED, anchor="mm", halo=BACKGROUND)
    _marks(canvas, chart, colours, at, room)
    return canvas.png()
