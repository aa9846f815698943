"""Push levels, after Jeff Berry. Points are whole hundredths."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine import figures
from bot.engine.errors import Refusal
from bot.games.wrestling.sheet import NUMERALS as NUMERALS
from bot.games.wrestling.sheet import STANDARD_UPKEEP, Trait, Wrestler, WrestlingCareer
from bot.games.wrestling.sheet import span as span

TOP = len(NUMERALS)
REVERSALS = (1, 2, 2, 3, 3, 4, 4)
SAVES = (0, 0, 1, 1, 2, 2, 3)

_STAKES = {1: 100, 0: 50, -1: 30, -2: 20}  # by how far the loser stood above the winner
_LEAST_STAKE = 10
_UPSET = 2
_TYPED = re.compile(
    r"(?:push\s*)?(?:level\s*)?([IV]+|[0-9])(?:\.0+)?(?:[\s,;/]+([0-9]?\.[0-9]{1,2}|[0-9]))?", re.IGNORECASE
)


def total(sheet: Wrestler) -> int:
    """Return the points that separate a wrestler from the very bottom."""
    return sum(map(span, range(1, sheet.push_level))) + sheet.push_points


def add_points(sheet: Wrestler, points: int) -> None:
    """Gain or lose points, carrying them over into the next level either way."""
    level, left = 1, max(total(sheet) + points, 0)
    while level < TOP and left >= span(level):
        level, left = level + 1, left - span(level)
    _place(sheet, level, min(left, span(level)))


def apply_result(sheet: Wrestler, *, won: bool, gap: int) -> None:
    """Move a winner or a loser. `gap` is the loser's level less the winner's, before the match."""
    sign = 1 if won else -1
    if gap < _UPSET:
        add_points(sheet, sign * _STAKES.get(gap, _LEAST_STAKE))
    elif 1 <= (level := sheet.push_level + sign) <= TOP:
        # Level VI holds more points than V, and keeping them all would undo the drop.
        _place(sheet, level, min(sheet.push_points, span(level) - 1))


def _place(sheet: Wrestler, level: int, points: int) -> None:
    before = total(sheet)
    sheet.push_level, sheet.push_points = level, points
    sheet.week.push += total(sheet) - before


def reversals(sheet: Wrestler) -> int:
    """Count the Reversals that a wrestler takes into a match."""
    poor = sheet.upkeep_paid < STANDARD_UPKEEP
    return REVERSALS[sheet.push_level - 1] + (Trait.RING_GENERAL in sheet.traits) - poor


def saves(sheet: Wrestler) -> int:
    """Count the Saves that a wrestler takes into a match."""
    return SAVES[sheet.push_level - 1]


def points_text(points: int, *, signed: bool = False) -> str:
    """Write hundredths as points: 1.8, or +0.01."""
    text = figures.signed(points / 100, ".2f" if points % 10 else ".1f")
    return text if signed else text.removeprefix("+")


def write_push(sheet: Wrestler) -> str:
    """Write a level and its points as they are typed: III, 0.8."""
    return f"{NUMERALS[sheet.push_level - 1]}, {points_text(sheet.push_points)}"


def push_text(sheet: Wrestler) -> str:
    """Write a wrestler's push: Push III, 0.8."""
    return f"Push {write_push(sheet)}"


@contextmanager
def reported(career: WrestlingCareer) -> Iterator[None]:
    """Note how the enclosed change moved a wrestler's push."""
    sheet = career.sheet
    level, before = sheet.push_level, total(sheet)
    yield
    if sheet.push_level != level:
        career.note(f"{'rises' if sheet.push_level > level else 'drops'} to {push_text(sheet)}")
    elif change := total(sheet) - before:
        career.note(f"{points_text(change, signed=True)} push, now {push_text(sheet)}")


def read_push(sheet: Wrestler, typed: str) -> None:
    """Set a wrestler's push from a level and perhaps its points: `3`, `III`, `Level III, 0.8`."""
    found = _TYPED.fullmatch(typed.strip())
    levels = {name: level for level, numeral in enumerate(NUMERALS, 1) for name in (numeral, str(level))}
    if not found or not (level := levels.get(found[1].upper())):
        raise Refusal("Push is a level from 1 to 7 or I to VII, and perhaps its points, as in “III, 0.8”.")
    points = round(float(found[2] or 0) * 100)
    if points >= span(level) + (level == TOP):
        raise Refusal(f"Push level {NUMERALS[level - 1]} runs from 0 to {span(level) // 100} points.")
    sheet.push_level, sheet.push_points = level, points
