"""The schools' colours, which must be told apart on one map."""

import re
from collections.abc import Collection, Iterable

from bot.engine.names import fold, unknown

ALIKE = 100  # two colours nearer than this pass for one on a phone
COLOURS = {
    "red": "#e03131",
    "crimson": "#b3153b",
    "orange": "#f76707",
    "gold": "#f0b232",
    "yellow": "#ffe14d",
    "lime": "#94d82d",
    "green": "#2f9e44",
    "teal": "#12a594",
    "cyan": "#3bc9db",
    "blue": "#2f7de1",
    "navy": "#27408b",
    "purple": "#8e44c9",
    "violet": "#b197fc",
    "pink": "#f06595",
    "brown": "#8d5a2b",
    "white": "#f5f5f5",
    "silver": "#c0c4cc",
    "grey": "#80848e",
    "black": "#202225",
}


def read(typed: str) -> str:
    """Turn a colour's name or code into a code of six digits."""
    word = fold(typed).replace("gray", "grey")
    if code := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (code[1] or "".join(digit * 2 for digit in code[2]))
    if word not in COLOURS:
        raise unknown(typed, COLOURS, "colour", "Use a name such as red, or a code such as #c0392b.")
    return COLOURS[word]


def _gaps(colour: str, others: Iterable[bytes]) -> list[int]:
    """Measure how different a colour looks from each of some others, squared. The eye is keenest for green."""
    red, green, blue = _channels(colour)
    return [2 * (red - r) ** 2 + 4 * (green - g) ** 2 + 3 * (blue - b) ** 2 for r, g, b in others]


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _crowding(colour: str, worn: Iterable[bytes]) -> int:
    """Measure how far a colour falls short of being unlike all of some others."""
    return ALIKE**2 - min([ALIKE**2, *_gaps(colour, worn)])


def free(taken: Collection[str]) -> list[str]:
    """Name the colours that are unlike all of these."""
    worn = [_channels(each) for each in taken]
    return [name for name, code in COLOURS.items() if not _crowding(code, worn)]


def distinct(wanted: str, taken: Collection[str]) -> str:
    """Return the colour that is wanted if it is free, or else the nearest that is, or else the least crowded."""
    worn = [_channels(each) for each in taken]
    if not _crowding(wanted, worn):
        return wanted
    shades = ("20", "60", "a0", "e0")
    others = (f"#{red}{green}{blue}" for red in shades for green in shades for blue in shades)
    named = {wanted, *COLOURS.values()}
    return min(
        (wanted, *COLOURS.values(), *others),
        key=lambda code: (_crowding(code, worn), code not in named, _gaps(code, [_channels(wanted)])),
    )
