"""A season on one sheet, upright for a phone."""

from math import cos, radians, sin

from bot.engine.posters import Line, Poster
from bot.ui.pictures.canvas import BACKGROUND, GOLD, GRID, INK, MUTED, PANEL, Canvas, Point, blend

WIDTH, MARGIN, GAP = 800, 24, 10
MIDDLE, ROOM = WIDTH / 2, WIDTH - 4 * MARGIN
HERO, ROW, TILE = 500, 58, 124
MEDALS = (GOLD, "#c9ced6", "#d08a52")
NIGHT = blend(BACKGROUND, GOLD, 0.07)


def _toward(centre: Point, degrees: float, distance: float) -> Point:
    return centre[0] + distance * cos(radians(degrees)), centre[1] + distance * sin(radians(degrees))


def _sized(canvas: Canvas, text: str, sizes: range, room: float) -> tuple[str, int]:
    """Return bold text in the largest size at which it fits, or else cut short in the smallest."""
    size = next((size for size in sizes if canvas.measure(text, size, bold=True) <= room), sizes[-1])
    return canvas.fitted(text, size, room, bold=True), size


def _wreath(canvas: Canvas, centre: Point, radius: float) -> None:
    """Draw two branches of laurel that rise from the foot of a circle, round a star."""
    for way in (1, -1):
        canvas.line([_toward(centre, 90 + way * step, radius) for step in range(-8, 140, 4)], GOLD, 3)
        for step in range(14, 141, 18):
            stem = _toward(centre, 90 + way * step, radius)
            for splay, shade in ((34, GOLD), (-34, blend(GOLD, BACKGROUND, 0.25))):
                heading = 90 + way * (step + 90 + splay)
                edge = [_toward(stem, heading + turn, 28 * (1 - abs(turn) / 30) ** 0.6) for turn in range(-30, 31, 5)]
                canvas.polygon([stem, *edge], shade)
    canvas.polygon([_toward(centre, n * 36 - 90, radius * (0.22 if n % 2 else 0.52)) for n in range(10)], GOLD)


def _hero(canvas: Canvas, poster: Poster) -> None:
    centre = (MIDDLE, 250.0)
    canvas.box((0, 0), (WIDTH, HERO), NIGHT)
    for degrees in range(0, 360, 20):
        ray = [centre, _toward(centre, degrees - 5, WIDTH), _toward(centre, degrees + 5, WIDTH)]
        canvas.polygon(ray, blend(NIGHT, GOLD, 0.06))
    canvas.box((0, HERO), (WIDTH, canvas.height), BACKGROUND)
    canvas.line([(0, HERO), (WIDTH, HERO)], GOLD, 3)
    canvas.text(
        (MIDDLE, 42), canvas.fitted(poster.league.upper(), 26, ROOM, bold=True), 26, GOLD, anchor="mm", bold=True
    )
    canvas.text((MIDDLE, 90), *_sized(canvas, poster.title, range(54, 29, -4), ROOM), anchor="mm", bold=True)
    canvas.text((MIDDLE, 138), poster.dates, 24, MUTED, anchor="mm")
    _wreath(canvas, centre, 62)
    canvas.text((MIDDLE, 350), poster.champion.label.upper(), 26, GOLD, anchor="mm", bold=True)
    canvas.text((MIDDLE, 402), *_sized(canvas, poster.champion.name, range(76, 35, -4), ROOM), anchor="mm", bold=True)
    canvas.text((MIDDLE, 464), canvas.fitted(poster.champion.detail, 28, ROOM), 28, anchor="mm")


def _place(canvas: Canvas, index: int, line: Line, top: float) -> None:
    y, medal = top + (ROW - 6) / 2, MEDALS[index] if index < len(MEDALS) else None
    canvas.box((MARGIN, top), (WIDTH - MARGIN, top + ROW - 6), PANEL, 10)
    canvas.disc((MARGIN + 32, y), 18, medal or GRID)
    canvas.text((MARGIN + 32, y), str(index + 1), 24, BACKGROUND if medal else INK, anchor="mm", bold=True)
    left, right, detail = MARGIN + 66, WIDTH - MARGIN - 110, canvas.fitted(line.detail, 26, 180)
    room = right - canvas.measure(detail, 26) - GAP - left
    canvas.text((left, y), *_sized(canvas, line.name, range(30, 23, -2), room), bold=True)
    canvas.text((right, y), detail, 26, MUTED, anchor="rm")
    canvas.text((WIDTH - MARGIN - 18, y), line.label, 30, anchor="rm", bold=True)


def _award(canvas: Canvas, line: Line, left: float, right: float, top: float) -> None:
    x, room = left + 18, right - left - 36
    canvas.box((left, top), (right, top + TILE - GAP), PANEL, 10, GRID)
    canvas.text((x, top + 23), line.label.upper(), 21, GOLD, bold=True)
    canvas.text((x, top + 56), *_sized(canvas, line.name, range(34, 23, -2), room), bold=True)
    canvas.text((x, top + 90), canvas.fitted(line.detail.removesuffix("."), 24, room), 24, MUTED)


def _rows(awards: tuple[Line, ...]) -> list[tuple[Line, ...]]:
    """Give the first award a row to itself, and pair the rest."""
    return [awards[:1], *(awards[at : at + 2] for at in range(1, len(awards), 2))] if awards else []


def paint(poster: Poster) -> bytes:
    """Return the poster as a PNG."""
    rows, below = _rows(poster.awards), HERO + MARGIN + ROW * len(poster.places) + GAP
    canvas = Canvas(WIDTH, below + TILE * len(rows) + MARGIN - GAP)
    _hero(canvas, poster)
    for index, line in enumerate(poster.places):
        _place(canvas, index, line, HERO + MARGIN + index * ROW)
    for number, row in enumerate(rows):
        pitch = (WIDTH - 2 * MARGIN + GAP) / len(row)
        for index, line in enumerate(row):
            _award(canvas, line, MARGIN + index * pitch, MARGIN + (index + 1) * pitch - GAP, below + number * TILE)
    return canvas.png()
