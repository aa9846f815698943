"""The chart of how a fight swung: each fighter's condition over time."""

import math
from collections.abc import Callable

from bot.engine.display import SwingChart, Track
from bot.engine.figures import clock
from bot.ui.pictures.canvas import BACKGROUND, GRID, MUTED, SIDES, Canvas, Point, blend

WIDTH, CHART_HEIGHT, LEGEND_ROW = 800, 360, 40
LEFT, RIGHT = 28, WIDTH - 28
LABEL = 22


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
    canvas.text((LEFT, at(0, 0)[1] - 18), chart.measure, LABEL, MUTED, halo=BACKGROUND)


def _level(track: Track, time: float) -> float:
    return next((level for when, level in reversed(track.points) if when <= time), 1.0)


def _marks(canvas: Canvas, chart: SwingChart, colours: list[str], at: Callable[[float, float], Point]) -> None:
    """Dot every mark, and label those that have room, the latest first."""
    taken: list[tuple[float, float, float]] = []
    for mark in reversed(chart.marks):
        x, y = at(mark.at, _level(chart.tracks[mark.track], mark.at))
        canvas.disc((x, y), 8, BACKGROUND, colours[mark.track], 3)
        label = canvas.fitted(mark.label, LABEL, 280, bold=True)
        half = canvas.measure(label, LABEL, bold=True) / 2
        centre = min(max(x, LEFT + half), RIGHT - half)
        for height in (y + 28, y - 28, y + 54, y - 54):
            clear = all(abs(centre - cx) > half + ch + 8 or abs(height - cy) > LABEL + 2 for cx, cy, ch in taken)
            if clear and at(0, 1)[1] - 28 <= height <= at(0, 0)[1] - 12:
                taken.append((centre, height, half))
                canvas.text(
                    (centre, height), label, LABEL, colours[mark.track], anchor="mm", bold=True, halo=BACKGROUND
                )
                break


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
    for index, (track, colour) in enumerate(zip(chart.tracks, colours, strict=True)):
        apart = 3 * index - 1.5 * (len(colours) - 1)  # so that equal lines do not hide each other
        if points := [(x, y + apart) for x, y in (at(*point) for point in track.points)]:
            canvas.line(points, colour, 5)
            canvas.disc(points[-1], 7, colour)
    _marks(canvas, chart, colours, at)
    return canvas.png()
