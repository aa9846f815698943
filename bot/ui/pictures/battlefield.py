"""A fight on hexes: the field cropped to the action, above a key to the fighters."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import cos, radians, sin, sqrt

from PIL import ImageColor

from bot.engine.hexes import ORIGIN, Hex, centre, distance, within
from bot.engine.scenes import Battlefield, Figure, Posture, Shape, Structure
from bot.ui.pictures.canvas import BACKGROUND, GOLD, GRID, INK, MUTED, PANEL, SIDES, Canvas, Point, blend

WIDTH = 900
HEADER = 72
MARGIN = 24
FEWEST_ACROSS = 6.5  # hexes; a close duel is not blown up beyond this
FIELD_HEIGHTS = (440, 820)
LEGIBLE_RADIUS = 33
LAST_LETTER = "\u045f"  # Latin, Greek and Cyrillic end here, and two letters of another script overflow a token
LABELLED = 4  # with more fighters than this, the field has initials only and the key has two columns

SAND, GRASS, EARTH = "#b79f72", "#66794a", "#85704d"
WOOD, DARK_WOOD, STONE, THATCH = "#7a4e28", "#43290f", "#8f959c", "#c9a24e"
HEALTHY, HURT, DYING = "#4cc38a", GOLD, "#f2453d"
MORE_SIDES = ("#ff9248", "#7c83fd", "#e9e4d8", "#1f9e8f")


@dataclass(frozen=True, slots=True)
class _View:
    """The part of the plane that is shown, and where."""

    middle: Point
    size: float  # pixels between neighbouring hexes
    height: int

    def at(self, place: Hex) -> Point:
        x, y = centre(place)
        return WIDTH / 2 + (x - self.middle[0]) * self.size, HEADER + self.height / 2 + (y - self.middle[1]) * self.size

    def shows(self, place: Hex) -> bool:
        x, y = self.at(place)
        return -self.size < x < WIDTH + self.size and -self.size < y - HEADER < self.height + self.size

    def corners(self, place: Hex, share: float = 1) -> list[Point]:
        return [_polar(self.at(place), self.size * share / sqrt(3), 30 + 60 * corner) for corner in range(6)]


def paint(scene: Battlefield) -> bytes:
    """Return the picture as a PNG."""
    view, tags = _frame(scene), _initials([figure.name for figure in scene.figures])
    few = len(scene.figures) <= LABELLED
    key_top = HEADER + view.height
    rows = len(scene.figures) if few else (len(scene.figures) + 1) // 2
    canvas = Canvas(WIDTH, key_top + rows * (76 if few else 60) + MARGIN + 6)
    _ground(canvas, view, scene)
    for structure in scene.structures:
        _structure(canvas, view, structure, scene)
    for place in scene.weapons:
        _lost_weapon(canvas, view.at(place), view.size)
    for figure, tag in sorted(zip(scene.figures, tags, strict=True), key=lambda each: each[0].posture != Posture.OUT):
        _token(canvas, view.at(figure.at), _radius(view, figure, scene.figures), figure, tag, facing=True)
    if few:
        _names(canvas, view, scene.figures)
    canvas.box((0, 0), (WIDTH, HEADER), BACKGROUND)
    canvas.box((0, key_top), (WIDTH, canvas.height), BACKGROUND)
    canvas.text((MARGIN, HEADER / 2), canvas.fitted(scene.title, 38, WIDTH - 2 * MARGIN, bold=True), 38, bold=True)
    _key(canvas, key_top + MARGIN / 2 + 4, scene.figures, tags)
    return canvas.png()


def _frame(scene: Battlefield) -> _View:
    """Crop to those still fighting and the walls, and in a small fight to the fallen too."""
    few = len(scene.figures) <= LABELLED
    places = [figure.at for figure in scene.figures if few or figure.posture is not Posture.OUT]
    places += [place for structure in scene.structures for place in structure.hexes]
    xs, ys = zip(*map(centre, places or [ORIGIN]), strict=True)
    across, down = max(max(xs) - min(xs) + 2.2, FEWEST_ACROSS), max(ys) - min(ys) + (2.6 if few else 2)
    size = min(WIDTH / across, FIELD_HEIGHTS[1] / down)
    middle = ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)
    return _View(middle, size, round(max(down * size, FIELD_HEIGHTS[0])))


def _radius(view: _View, figure: Figure, figures: Sequence[Figure]) -> float:
    """Where hexes are small, let a fighter who has room spill over theirs."""
    others = [other for other in figures if other is not figure and other.posture is not Posture.OUT]
    room = min((distance(figure.at, other.at) for other in others), default=2) * view.size * 0.47
    return view.size * 0.42 if figure.posture is Posture.OUT else max(view.size * 0.42, min(room, LEGIBLE_RADIUS))


def _polar(middle: Point, reach: float, degrees: float) -> Point:
    return middle[0] + reach * cos(radians(degrees)), middle[1] + reach * sin(radians(degrees))


def _ground(canvas: Canvas, view: _View, scene: Battlefield) -> None:
    soil = GRASS if scene.grass else SAND
    canvas.box((0, HEADER), (WIDTH, HEADER + view.height), PANEL)
    for place in filter(view.shows, within(ORIGIN, scene.radius + 1)):
        if distance(place, ORIGIN) > scene.radius:
            canvas.polygon(view.corners(place, 0.96), blend(soil, PANEL, 0.78))
            continue
        mottled = blend(soil, "#000000", (place[0] * 7 + place[1] * 13 + place[0] * place[1]) % 5 * 0.014)
        canvas.polygon(view.corners(place), mottled, blend(soil, "#000000", 0.16), 1.5)
    for place in scene.raised:
        canvas.polygon(view.corners(place), blend(soil, "#000000", 0.35))
        canvas.polygon(view.corners(place, 0.8), blend(soil, "#ffffff", 0.3))


def _structure(canvas: Canvas, view: _View, structure: Structure, scene: Battlefield) -> None:
    for place in structure.hexes:
        x, y = middle = view.at(place)
        if structure.left == 0:
            canvas.polygon(view.corners(place), blend(GRASS if scene.grass else SAND, EARTH, 0.7))
            for piece in range(4):
                splinter = _polar(middle, view.size * 0.22, piece * 95 + place[0] * 40)
                ends = [_polar(splinter, view.size * reach, piece * 50 + place[1] * 70) for reach in (-0.13, 0.13)]
                canvas.line(ends, DARK_WOOD, view.size * 0.07)
        elif structure.shape is Shape.BUILDING:
            roof, half = STONE if structure.left is None else THATCH, view.size * 0.4
            canvas.box((x - half * 0.8, y - half * 0.1), (x + half * 0.8, y + half), blend(roof, "#000000", 0.45))
            canvas.polygon([(x - half * 1.1, y), (x, y - half * 1.1), (x + half * 1.1, y)], roof, DARK_WOOD, 2)
            canvas.box((x - half * 0.2, y + half * 0.35), (x + half * 0.2, y + half), BACKGROUND)
        else:
            face = STONE if structure.left is None else THATCH if structure.shape is Shape.GATE else WOOD
            canvas.polygon(view.corners(place), face, blend(face, "#000000", 0.5), 2)
            _texture(canvas, middle, view.size, blend(face, "#000000", 0.35), stone=structure.left is None)
    if structure.left is not None and 0 < structure.left < 1:
        xs, ys = zip(*map(view.at, structure.hexes), strict=True)
        x, y, half = sum(xs) / len(xs), sum(ys) / len(ys), view.size * 0.48
        canvas.box((x - half - 3, y - 10), (x + half + 3, y + 10), BACKGROUND, 10)
        _bar(canvas, (x - half, y - 7), (x + half, y + 7), structure.left)


def _texture(canvas: Canvas, middle: Point, size: float, colour: str, *, stone: bool) -> None:
    """Draw courses of stone, or upright planks."""
    x, y = middle
    for offset in (-0.16, 0.16):
        if stone:
            canvas.line([(x - size * 0.48, y + size * offset), (x + size * 0.48, y + size * offset)], colour, 2)
        else:
            canvas.line([(x + size * offset, y - size * 0.46), (x + size * offset, y + size * 0.46)], colour, 2)
    if stone:
        canvas.line([(x, y - size * 0.16), (x, y + size * 0.16)], colour, 2)


def _lost_weapon(canvas: Canvas, middle: Point, size: float) -> None:
    """Draw a small sword at the edge of its hex, where a fighter does not hide it."""
    hilt = (middle[0] + size * 0.16, middle[1] + size * 0.44)
    blade = [_polar(hilt, -size * 0.1, -35), _polar(hilt, size * 0.4, -35)]
    canvas.line(blade, BACKGROUND, size * 0.075)
    canvas.line(blade, INK, size * 0.04)
    canvas.line([_polar(hilt, size * reach, 55) for reach in (-0.09, 0.09)], DARK_WOOD, size * 0.05)


def _colour(figure: Figure) -> str:
    stock = (*SIDES, *MORE_SIDES)
    colour = figure.colour or stock[figure.side % len(stock)]
    return blend(colour, BACKGROUND, 0.4) if not figure.colour and figure.side >= len(stock) else colour


def _brightness(colour: str) -> float:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _ink_on(colour: str) -> str:
    return BACKGROUND if _brightness(colour) > 135 else "#ffffff"


def _edge(colour: str) -> str:
    """Choose an outline, which for a dark colour has to set it off from the background."""
    return INK if _brightness(colour) < 75 else BACKGROUND


def _health(share: float) -> str:
    return HEALTHY if share > 2 / 3 else HURT if share > 1 / 3 else DYING


def _token(canvas: Canvas, middle: Point, radius: float, figure: Figure, tag: str, *, facing: bool) -> None:
    """Draw a disc with a nose and a ring of Strength, a slab for one who is down, or a cross for one who is out."""
    colour, (x, y) = _colour(figure), middle
    if figure.posture is Posture.OUT:
        for fill, width in ((_edge(colour), 0.46), (colour, 0.26)):
            for angle in (45, 135):
                reach = radius * (0.9 + width / 2)
                canvas.line([_polar(middle, -reach, angle), _polar(middle, reach, angle)], fill, radius * width)
        canvas.disc(middle, radius * 0.62, BACKGROUND, _edge(colour), radius * 0.05)
        canvas.text((x, y - radius * 0.03), tag, round(radius * 0.72), INK, anchor="mm", bold=True)
        return
    share = figure.now / figure.full
    if figure.posture is Posture.DOWN:
        wide, tall = radius * 1.08, radius * 0.62
        canvas.box((x - wide, y - tall), (x + wide, y + tall), BACKGROUND, tall * 0.5, _edge(colour))
        canvas.box((x - wide * 0.9, y - tall * 0.84), (x + wide * 0.9, y + tall * 0.5), colour, tall * 0.35)
        _bar(canvas, (x - wide * 0.8, y + tall * 0.6), (x + wide * 0.8, y + tall * 0.86), share)
        y -= tall * 0.17
    else:
        if facing:
            ahead = figure.facing * 60
            nose = [_polar(middle, radius * reach, ahead + turn) for reach, turn in ((0.9, -34), (1.36, 0), (0.9, 34))]
            canvas.polygon(nose, INK, BACKGROUND, 2)
        canvas.disc(middle, radius, BACKGROUND)
        sweep = [-90 + 360 * share * part / 40 for part in range(41)]
        canvas.polygon([middle, *(_polar(middle, radius * 0.93, angle) for angle in sweep)], _health(share))
        canvas.disc(middle, radius * 0.78, colour, _edge(colour), radius * 0.05)
    canvas.text((x, y - radius * 0.03), tag, round(radius * 0.86), _ink_on(colour), anchor="mm", bold=True)


def _bar(canvas: Canvas, corner: Point, opposite: Point, share: float) -> None:
    height = opposite[1] - corner[1]
    canvas.box(corner, opposite, GRID, height / 2)
    if share > 0:
        end = corner[0] + max((opposite[0] - corner[0]) * min(share, 1), height)
        canvas.box(corner, (end, opposite[1]), _health(share), height / 2)


def _initials(names: Iterable[str]) -> list[str]:
    """Give everyone a different tag of two characters, or failing that a number."""
    tags: list[str] = []
    for number, name in enumerate(names, 1):
        plain = unicodedata.normalize("NFKC", name)
        words = ["".join(c for c in word if c.isalnum() and c <= LAST_LETTER) for word in plain.split()]
        words = [word for word in words if word and word.lower() not in ("the", "of")]
        first, *rest = list("".join(words) or " ")
        seconds = [word[0].upper() for word in words[1:]] + [letter.lower() for letter in rest]
        options = [tag for second in seconds if (tag := first.upper() + second) not in tags and not tag.isdigit()]
        tags.append(options[0] if options else str(number))
    return tags


def _names(canvas: Canvas, view: _View, figures: Sequence[Figure]) -> None:
    """Write each name above or below its fighter, wherever it covers nothing."""
    taken = [(*view.at(figure.at), view.size * 0.42, view.size * 0.42) for figure in figures]
    for figure in sorted(figures, key=lambda figure: figure.at[1]):
        name = canvas.fitted(figure.name, 34, 300, bold=True)
        half, (x, y) = canvas.measure(name, 34, bold=True) / 2 + 12, view.at(figure.at)
        x, lift = min(max(x, half + 6), WIDTH - half - 6), view.size * 0.5 + 26
        for top in (y - lift, y + lift):
            if all(abs(x - ox) >= half + wide or abs(top - oy) >= 22 + tall for ox, oy, wide, tall in taken):
                taken.append((x, top, half, 22))
                canvas.box((x - half, top - 22), (x + half, top + 22), BACKGROUND, 12, _colour(figure))
                canvas.text(
                    (x, top - 1), name, 34, MUTED if figure.posture is Posture.OUT else INK, anchor="mm", bold=True
                )
                break


def _key(canvas: Canvas, top: float, figures: Sequence[Figure], tags: Sequence[str]) -> None:
    few = len(figures) <= LABELLED
    rows, pitch, size = (len(figures), 76, 36) if few else ((len(figures) + 1) // 2, 60, 30)
    column = (WIDTH - MARGIN) / (1 if few else 2)
    for index, (figure, tag) in enumerate(sorted(zip(figures, tags, strict=True), key=lambda each: each[0].side)):
        left, y = MARGIN + index // rows * column, top + (index % rows + 0.5) * pitch
        start, right, out = left + pitch + 4, left + column - MARGIN, figure.posture is Posture.OUT
        _token(canvas, (left + pitch * 0.44, y), pitch * 0.44, figure, tag, facing=False)
        status = figure.note if out else f"{figure.now}/{figure.full}"
        if not out and (few or figure.posture is Posture.DOWN):
            status = f"{figure.note} · {status}"
        small, line = size - 4, y if out else y - pitch * 0.14
        room = right - start - canvas.measure(status, small) - 12
        name = canvas.fitted(figure.name, size, room, bold=not out)
        canvas.text((start, line), name, size, MUTED if out else INK, bold=not out)
        canvas.text((right, line), status, small, MUTED, anchor="rm")
        if not out:
            _bar(canvas, (start, y + pitch * 0.2), (right, y + pitch * 0.35), figure.now / figure.full)
