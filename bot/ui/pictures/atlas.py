"""The campaign's map, above a key to the land and the schools."""

from collections.abc import Callable, Sequence
from math import cos, radians, sin, sqrt

from PIL import ImageColor

from bot.engine.hexes import centre
from bot.games.schools.campaign.atlas import Atlas, Fort, Presence
from bot.games.schools.land import PLACES, RADIUS, TOWN, Terrain
from bot.ui.pictures.canvas import BACKGROUND, INK, MUTED, Canvas, Point, blend

WIDTH, HEADER, MARGIN = 1000, 0, 24  # a phone fits a picture by its height too, so the title is left to the post
LABEL = 44  # about 13 pixels on a phone
SIZE = 108  # pixels between neighbouring hexes
CORNER = SIZE / sqrt(3)
MAP_HEIGHT = round(2 * (RADIUS * SIZE * sqrt(3) / 2 + CORNER)) + 20
KEY_ROW = 54

SOILS = {
    Terrain.OPEN: "#a9b665",
    Terrain.WOODS: "#5c8a4c",
    Terrain.MINE: "#8a7663",
    Terrain.QUARRY: "#b9b7ad",
    Terrain.TOWN: "#e0c48c",
}
WALLS = {"wood": "#6b3f1a", "stone": "#e6e8ec"}
SHADE, ALARM = "#23201b", "#e5322d"


def _at(label: str) -> Point:
    x, y = centre(PLACES[label])
    return WIDTH / 2 + x * SIZE, HEADER + MAP_HEIGHT / 2 + y * SIZE


def _corners(middle: Point, reach: float) -> list[Point]:
    return [(middle[0] + reach * cos(radians(a)), middle[1] + reach * sin(radians(a))) for a in range(150, 510, 60)]


def _shape(canvas: Canvas, at: Point, scale: float, points: Sequence[Point], fill: str) -> None:
    canvas.polygon([(at[0] + x * scale, at[1] + y * scale) for x, y in points], fill, SHADE, 1.5 * scale)


def _woods(canvas: Canvas, at: Point, scale: float) -> None:
    for x, y, green in ((-21, 2, "#2c5a34"), (21, 4, "#2c5a34"), (0, 14, "#37703f")):
        _shape(canvas, at, scale, [(x - 3, y + 12), (x + 3, y + 12), (x + 3, y + 21), (x - 3, y + 21)], "#5a3a1c")
        _shape(canvas, at, scale, [(x - 16, y + 13), (x, y - 24), (x + 16, y + 13)], green)


def _mine(canvas: Canvas, at: Point, scale: float) -> None:
    _shape(canvas, at, scale, [(-40, 28), (-16, -14), (-4, 0), (12, -16), (40, 28)], "#5b4d42")
    _shape(canvas, at, scale, [(-13, 28), (-13, 6), (13, 6), (13, 28)], "#c08a45")
    _shape(canvas, at, scale, [(-8, 28), (-8, 11), (8, 11), (8, 28)], "#14120f")


def _quarry(canvas: Canvas, at: Point, scale: float) -> None:
    for x, y, grey in ((-29, 10, "#e3e1d9"), (1, 10, "#8d8c86"), (-14, -9, "#f3f1ea")):
        _shape(canvas, at, scale, [(x, y), (x + 28, y), (x + 28, y + 19), (x, y + 19)], grey)


def _town(canvas: Canvas, at: Point, scale: float) -> None:
    _shape(canvas, at, scale, [(-34, 24), (-34, -4), (34, -4), (34, 24)], "#f6ecd4")
    for x in (-30, 30):
        _shape(canvas, at, scale, [(x - 9, 24), (x - 9, -12), (x + 9, -12), (x + 9, 24)], "#efe0bd")
        _shape(canvas, at, scale, [(x - 12, -12), (x, -28), (x + 12, -12)], "#b8442f")
    _shape(canvas, at, scale, [(-8, 24), (-8, 10), (0, 4), (8, 10), (8, 24)], "#4a2f17")


def _meadow(canvas: Canvas, at: Point, scale: float) -> None:
    for x, y in ((-20, 12), (18, 22)):
        tuft = [(x - 6, y - 7), (x - 2, y), (x, y - 10), (x + 2, y), (x + 6, y - 7)]
        canvas.line([(at[0] + a * scale, at[1] + b * scale) for a, b in tuft], "#879549", 2 * scale)


_MARKS: dict[Terrain, Callable[[Canvas, Point, float], None]] = {
    Terrain.TOWN: _town,
    Terrain.WOODS: _woods,
    Terrain.MINE: _mine,
    Terrain.QUARRY: _quarry,
    Terrain.OPEN: _meadow,
}


def _tent(canvas: Canvas, at: Point, scale: float, colour: str) -> None:
    _shape(canvas, at, scale, [(-25, 20), (0, -18), (25, 20)], colour)
    _shape(canvas, at, scale, [(-7, 20), (0, 3), (7, 20)], SHADE)


def _fort(canvas: Canvas, fort: Fort, colour: str) -> None:
    x, y = middle = _at(fort.at)
    canvas.polygon(_corners(middle, CORNER - 2), blend(colour, "#cdbb8e", 0.55))
    corners = _corners(middle, CORNER - 8)
    for section, wall in enumerate(fort.walls):
        if wall:
            ends = [corners[section], corners[(section + 1) % 6]]
            canvas.line(ends, SHADE, 12)
            canvas.line(ends, WALLS[wall], 8)
    for across, down in ((-32, 4), (32, 4), (-26, 23), (26, 23), (0, 38))[: fort.buildings]:
        _shape(canvas, (x + across, y + down), 1, [(-8, 8), (-8, -2), (0, -9), (8, -2), (8, 8)], "#f1e3bf")
    _tent(canvas, (x, y + 10), 0.8, colour)
    if fort.threatened:
        canvas.polygon(_corners(middle, CORNER), None, ALARM, 7)


def _token(canvas: Canvas, at: Point, radius: float, colour: str, text: str) -> None:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    canvas.disc(at, radius + 2.5, SHADE)
    canvas.disc(at, radius, colour, INK, 2)
    ink = "#111111" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"
    canvas.text(at, text, round(radius * 1.45), ink, anchor="mm", bold=True)


def _units(canvas: Canvas, label: str, schools: Sequence[Presence]) -> None:
    """Set tokens along the foot of a hex, in more and smaller rows as it gets crowded."""
    here, (x, y) = [school for school in schools if label in school.units], _at(label)
    across, radius = (3, 19 if len(here) < 3 else 16) if len(here) <= 6 else (4, 15) if len(here) <= 12 else (6, 11)
    rows = [here[start : start + across] for start in range(0, len(here), across)]
    for number, row in enumerate(rows):
        for place, school in enumerate(row):
            at = (
                x + (place - (len(row) - 1) / 2) * 2.05 * radius,
                y + (36 if len(here) == 1 else 28) - number * 1.9 * radius,
            )
            _token(canvas, at, radius, school.colour, str(school.units[label]))


def _key(canvas: Canvas, top: float, atlas: Atlas) -> None:
    names = {Terrain.TOWN: "Town", Terrain.OPEN: "Open"} | {each: each.title() for each in _MARKS if " " not in each}
    for number, (terrain, name) in enumerate(names.items()):
        at: Point = (MARGIN + 26 + number * 194, top + 34)
        canvas.polygon(_corners(at, 31), SOILS[terrain])
        _MARKS[terrain](canvas, (at[0], at[1] - 3), 0.56)
        canvas.text((at[0] + 38, at[1]), name, 34)
    y = top + 98
    _tent(canvas, (MARGIN + 26, y), 0.8, MUTED)
    for x, wall in ((218, "wood"), (412, "stone")):
        canvas.line([(x + 2, y), (x + 50, y)], MUTED, 14)
        canvas.line([(x + 4, y), (x + 48, y)], WALLS[wall], 10)
    canvas.polygon(_corners((MARGIN + 26 + 3 * 194, y), 24), None, ALARM, 5)
    _token(canvas, (MARGIN + 26 + 4 * 194, y), 19, MUTED, "3")
    for number, name in enumerate(("Camp", "Palisade", "Wall", "Raid", "Unit")):
        canvas.text((MARGIN + 64 + number * 194, y), name, 34)
    canvas.text((MARGIN + 4, top + 160), "Schools, and how many each has in town" if atlas.schools else "", 30, MUTED)
    for number, school in enumerate(atlas.schools):
        at = (MARGIN + 26 + number % 2 * (WIDTH / 2 - 15), top + 208 + number // 2 * KEY_ROW)
        _token(canvas, at, 19, school.colour, str(school.units.get(TOWN, 0)))
        canvas.text((at[0] + 38, at[1]), canvas.fitted(school.name, 34, WIDTH / 2 - 100, bold=True), 34, bold=True)


def paint(atlas: Atlas) -> bytes:
    """Return the picture as a PNG."""
    key_top = HEADER + MAP_HEIGHT
    canvas = Canvas(WIDTH, key_top + 188 + (len(atlas.schools) + 1) // 2 * KEY_ROW + MARGIN // 2)
    for label, terrain in atlas.land.items():
        q, r = PLACES[label]
        soil = blend(SOILS[terrain], "#000000", (q * 7 + r * 13 + q * r) % 5 * 0.018)
        canvas.polygon(_corners(_at(label), CORNER), soil, BACKGROUND, 3)
        _MARKS[terrain](canvas, (_at(label)[0], _at(label)[1] + 19), 0.75)
    for school in atlas.schools:
        for fort in school.forts:
            _fort(canvas, fort, school.colour)
    for label in atlas.land:
        x, y = _at(label)
        text, size = ("Town", 36) if label == TOWN else (label, LABEL)
        canvas.text((x, y - 22), text, size, INK, anchor="mm", bold=True, halo=SHADE)
    for label in sorted(atlas.land.keys() - {TOWN}):  # the town's crowd is counted in the key
        _units(canvas, label, atlas.schools)
    _key(canvas, key_top, atlas)
    return canvas.png()
