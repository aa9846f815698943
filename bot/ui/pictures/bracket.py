"""A knock-out's bracket, with names large enough for a phone."""

from bot.engine.brackets import Berth, Bracket
from bot.ui.pictures.canvas import BACKGROUND, GOLD, GRID, INK, MUTED, PANEL, Canvas, blend

WIDTH, MARGIN, GUTTER = 800, 16, 26
TOP, BANNER = 124, 104
ROOMY, TIGHT = 116, 86  # the height that a tie takes up, in a short column and in a long one
LINE_SHARE = 0.44
NAME_SIZES = (28, 26, 24, 22)
FADED = blend(MUTED, PANEL, 0.1)


def _berth(canvas: Canvas, berth: Berth, left: float, right: float, y: float) -> None:
    if not berth.seed:
        canvas.text((left + 44, y), berth.name, 24, FADED)
        return
    canvas.text((left + 22, y + 1), str(berth.seed), 20, GOLD if berth.won else FADED, anchor="mm")
    room = right - left - 52
    size = next((size for size in NAME_SIZES if canvas.measure(berth.name, size, bold=berth.won) <= room), 24)
    colour = GOLD if berth.won else FADED if berth.out else INK
    canvas.text((left + 44, y), canvas.fitted(berth.name, size, room, bold=berth.won), size, colour, bold=berth.won)


def _tie(canvas: Canvas, tie: tuple[Berth, Berth], left: float, right: float, y: float, line: float) -> None:
    canvas.box((left, y - line), (right, y + line), PANEL, 10, GRID)
    canvas.line([(left + 10, y), (right - 10, y)], GRID)
    for berth, middle in zip(tie, (y - line / 2, y + line / 2), strict=True):
        _berth(canvas, berth, left, right, middle)


def _banner(canvas: Canvas, champion: str) -> None:
    top, middle = canvas.height - BANNER, WIDTH / 2
    canvas.box((MARGIN, top), (WIDTH - MARGIN, canvas.height - MARGIN), blend(BACKGROUND, GOLD, 0.14), 12, GOLD)
    canvas.text((middle, top + 20), "WINNER", 20, GOLD, anchor="mm", bold=True)
    name = canvas.fitted(champion, 38, WIDTH - 4 * MARGIN, bold=True)
    canvas.text((middle, top + 54), name, 38, anchor="mm", bold=True)


def paint(bracket: Bracket) -> bytes:
    """Return the bracket as a PNG."""
    columns = bracket.columns
    height = ROOMY if len(columns[0].ties) <= 4 else TIGHT
    depth, line = len(columns[0].ties) * height, height * LINE_SHARE
    canvas = Canvas(WIDTH, TOP + depth + MARGIN + BANNER * bool(bracket.champion))
    canvas.text((MARGIN, 42), canvas.fitted(bracket.title, 40, WIDTH - 2 * MARGIN, bold=True), 40, bold=True)
    pitch = (WIDTH - 2 * MARGIN + GUTTER) / len(columns)
    for number, column in enumerate(columns):
        left, right = MARGIN + number * pitch, MARGIN + (number + 1) * pitch - GUTTER
        canvas.text((left + 2, TOP - 20), column.name.upper(), 22, MUTED, bold=True)
        step = depth / len(column.ties)
        for index, tie in enumerate(column.ties):
            y = TOP + (index + 0.5) * step
            if len(columns[-1].ties) < len(column.ties):
                meeting, bend = TOP + (index // 2 * 2 + 1) * step, right + GUTTER / 2
                onward = meeting + (line / 2 if index % 2 else -line / 2)
                colour = GOLD if any(berth.won for berth in tie) else GRID
                canvas.line([(right, y), (bend, y), (bend, onward), (right + GUTTER, onward)], colour, 3)
            _tie(canvas, tie, left, right, y, line)
    if bracket.champion:
        _banner(canvas, bracket.champion)
    return canvas.png()
