"""Who outlasted whom: a bar for each fighter, in two columns once one would be too tall for a phone."""

import math

from bot.engine.survival import Stay, Survival
from bot.ui.pictures.canvas import BACKGROUND, GOLD, INK, MUTED, PANEL, SIDES, Canvas, Point, blend

WIDTH, MARGIN, GAP, TOP, ROW = 800, 16, 12, 108, 48
ONE_COLUMN = 10
TEXT = 27


def _row(canvas: Canvas, stay: Stay, corner: Point, width: float) -> None:
    (left, top), won = corner, stay.place == 1
    right, bottom, middle = left + width, top + ROW - 5, top + ROW / 2 - 3
    canvas.box(corner, (right, bottom), PANEL, 8)
    bar = blend(BACKGROUND, GOLD if won else SIDES[1], 0.34)
    canvas.box(corner, (left + max(width * stay.share, 16), bottom), bar, 8, GOLD if won else None)
    canvas.text((left + 24, middle), str(stay.place), 22, GOLD if won else MUTED, anchor="mm", bold=True)
    name = canvas.fitted(stay.name, TEXT, width - (100 if stay.scalps else 56), bold=won)
    canvas.text((left + 48, middle), name, TEXT, INK, bold=won)
    if stay.scalps:
        canvas.text((right - 10, middle), f"×{stay.scalps}", 24, GOLD, anchor="rm", bold=True)


def paint(chart: Survival) -> bytes:
    """Return the chart as a PNG."""
    columns = 1 if len(chart.stays) <= ONE_COLUMN else 2
    rows, width = math.ceil(len(chart.stays) / columns), (WIDTH - 2 * MARGIN - GAP * (columns - 1)) / columns
    canvas = Canvas(WIDTH, TOP + ROW * rows + MARGIN - 5)
    canvas.text((MARGIN, 38), chart.title, 38, bold=True)
    canvas.text((WIDTH - MARGIN, 38), chart.length, 30, MUTED, anchor="rm")
    canvas.text((MARGIN, 82), "Bars show how long each lasted", 24, MUTED)
    canvas.text((WIDTH - MARGIN, 82), "× eliminations", 24, GOLD, anchor="rm")
    for index, stay in enumerate(chart.stays):
        column, row = divmod(index, rows)
        _row(canvas, stay, (MARGIN + column * (width + GAP), TOP + row * ROW), width)
    return canvas.png()
