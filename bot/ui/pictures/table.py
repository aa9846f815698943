"""A round robin's table."""

from bot.engine.brackets import Table
from bot.ui.pictures.canvas import BACKGROUND, GOLD, INK, MUTED, PANEL, Canvas, blend

WIDTH, MARGIN, TOP, ROW = 800, 20, 128, 62
COLUMNS = {"W": 520, "D": 580, "L": 640, "PTS": 728}


def paint(table: Table) -> bytes:
    """Return the table as a PNG."""
    canvas = Canvas(WIDTH, TOP + ROW * len(table.rows) + MARGIN - 6)
    canvas.text((MARGIN, 42), canvas.fitted(table.title, 40, WIDTH - 2 * MARGIN, bold=True), 40, bold=True)
    canvas.text((MARGIN + 2, TOP - 24), table.caption.upper(), 22, MUTED, bold=True)
    for heading, x in COLUMNS.items():
        canvas.text((x, TOP - 24), heading, 22, MUTED, anchor="mm", bold=True)
    for index, (berth, score) in enumerate(table.rows):
        top, colour = TOP + index * ROW, GOLD if berth.won else MUTED if berth.out else INK
        y, fill = top + ROW / 2 - 3, blend(BACKGROUND, GOLD, 0.14) if berth.won else PANEL
        canvas.box((MARGIN, top), (WIDTH - MARGIN, top + ROW - 6), fill, 10, GOLD if berth.won else None)
        canvas.text((MARGIN + 34, y), "out" if berth.out else str(index + 1), 24, MUTED, anchor="mm")
        canvas.text((MARGIN + 70, y), canvas.fitted(berth.name, 30, 400, bold=True), 30, colour, bold=berth.won)
        for x, number in zip(COLUMNS.values(), (score.wins, score.draws, score.losses), strict=False):
            canvas.text((x, y), str(number), 28, MUTED, anchor="mm")
        canvas.text((COLUMNS["PTS"], y), str(score.points), 32, colour, anchor="mm", bold=True)
    return canvas.png()
