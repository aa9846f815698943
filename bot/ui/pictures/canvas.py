"""A drawing surface in Discord's dark colours, smoothed by painting large and scaling down."""

from collections.abc import Iterable
from io import BytesIO
from typing import TypeAlias

from PIL import Image, ImageColor, ImageDraw

from bot.ui.pictures.lettering import font, legible

Point: TypeAlias = tuple[float, float]

BACKGROUND = "#1e1f22"
PANEL = "#2b2d31"
GRID = "#3f4147"
MUTED = "#a3a8b0"
INK = "#f2f3f5"
GOLD = "#f0b232"
SIDES = ("#f2665e", "#56a8f5", "#f0b232", "#4cc38a", "#c58af9", "#f48fb1", "#4dd0e1", "#c0ca33")

_SCALE = 2


def blend(colour: str, toward: str, share: float) -> str:
    """Mix a share of one colour into another."""
    pairs = zip(ImageColor.getrgb(colour)[:3], ImageColor.getrgb(toward)[:3], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


class Canvas:
    """Coordinates and sizes are in pixels of the finished picture. A phone shows about 340 of them across."""

    def __init__(self, width: int, height: int, background: str = BACKGROUND) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), background)
        self._draw = ImageDraw.Draw(self._image)

    def line(self, points: Iterable[Point], colour: str, width: float = 1) -> None:
        """Join points."""
        self._draw.line(_scaled(points), colour, round(width * _SCALE), joint="curve")

    def polygon(self, points: Iterable[Point], fill: str | None, outline: str | None = None, width: float = 1) -> None:
        """Fill and outline a shape."""
        corners = list(points)
        if fill:
            self._draw.polygon(_scaled(corners), fill)
        if outline:
            self.line([*corners, *corners[:2]], outline, width)

    def box(self, corner: Point, opposite: Point, fill: str, radius: float = 0, outline: str | None = None) -> None:
        """Fill a rectangle, from its top left to its bottom right."""
        self._draw.rounded_rectangle(_scaled([corner, opposite]), radius * _SCALE, fill, outline, 2 * _SCALE)

    def disc(
        self, centre: Point, radius: float, fill: str | None, outline: str | None = None, width: float = 2
    ) -> None:
        """Fill and outline a circle."""
        self._draw.circle(_scaled([centre])[0], radius * _SCALE, fill, outline, round(width * _SCALE))

    def measure(self, text: str, size: int, *, bold: bool = False) -> float:
        """Return how wide a line of text is."""
        return font(size * _SCALE, bold=bold).getlength(legible(text)) / _SCALE

    def fitted(self, text: str, size: int, width: float, *, bold: bool = False) -> str:
        """Shorten text to a width, with an ellipsis."""
        text = legible(text)
        while len(text) > 1 and self.measure(text, size, bold=bold) > width:
            text = text[:-2].rstrip() + "…"
        return text

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: str = INK,
        *,
        anchor: str = "lm",
        bold: bool = False,
        halo: str = "",
    ) -> None:
        """Write one line. The anchor is Pillow's: l, m or r across, then a, m or s down."""
        face, stroke = font(size * _SCALE, bold=bold), 3 * _SCALE if halo else 0
        self._draw.text(
            _scaled([at])[0], legible(text), colour, face, anchor, stroke_width=stroke, stroke_fill=halo or None
        )

    def png(self) -> bytes:
        """Return the finished picture."""
        file = BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG", compress_level=3)
        return file.getvalue()
