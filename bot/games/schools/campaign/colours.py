"""The schools' colours, which must be told apart on one map."""

import re
from collections.abc import Collection
from math import sqrt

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


def _gap(one: str, other: str) -> float:
    """Measure how different two colours look. The eye is keenest for green."""
    pairs = zip((2, 4, 3), bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return sqrt(sum(weight * (a - b) ** 2 for weight, a, b in pairs))


def _room(colour: str, taken: Collection[str]) -> float:
    return min([ALIKE, *(_gap(colour, other) for other in taken)])


def free(taken: Collection[str]) -> list[str]:
    """Name the colours that are unlike all of these."""
    return [name for name, code in COLOURS.items() if _room(code, taken) == ALIKE]


def distinct(wanted: str, taken: Collection[str]) -> str:
    """Return the colour that is wanted if it is free, or else the nearest that is, or else the least crowded."""
    if _room(wanted, taken) == ALIKE:
        return wanted
    shades = ("20", "60", "a0", "e0")
    others = (f"#{red}{green}{blue}" for red in shades for green in shades for blue in shades)
    named = {wanted, *COLOURS.values()}
    return max(
        (wanted, *COLOURS.values(), *others), key=lambda code: (_room(code, taken), code in named, -_gap(code, wanted))
    )
