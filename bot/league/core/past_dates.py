"""Dates that are over, as people write them. Figures that could be two dates are refused, never guessed at."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from enum import Enum

from bot.engine.errors import Refusal

EARLIEST = date(1980, 1, 1)

_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:length]: n for n, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, len(name))}
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_WEEKDAY = {name[:length]: n for n, name in enumerate(_DAYS.split()) for length in (3, 4, 5, len(name))}
_FILLERS = frozenset({"st", "nd", "rd", "th", "of", "the", "on", "last", *_WEEKDAY})
_CLOCK = re.compile(r"(?:(?<=\d)t|\s+(?:at\s+)?)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m)?\s*(?:z|utc|[+-][\d:]+)?$")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.ASCII)
_WORD = re.compile(r"[0-9]+|[^\W\d_]+")
_ADVICE = "Write a date such as 2024-03-14 or 14 March 2024."


class Order(Enum):
    """Which of two figures is the day."""

    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"


def _words(typed: str) -> list[str]:
    text = _CLOCK.sub("", typed[:80].strip().lstrip("'").lower())
    if packed := _PACKED.fullmatch(text):
        return list(packed.groups())
    return _WORD.findall(text)


def _parts(typed: str) -> list[str]:
    return [word for word in _words(typed) if word not in _FILLERS]


def _figures(parts: list[str]) -> tuple[int, int] | None:
    """Return a day and a month that are both in figures, in the order written."""
    if len(parts) in (2, 3) and all(map(str.isdecimal, parts)) and len(parts[0]) <= 2 and len(parts[1]) <= 2:
        return int(parts[0]), int(parts[1])
    return None


def orders_shown(dates: Iterable[str]) -> dict[Order, str]:
    """Return each order that some of these dates can only be in, with the first that shows it."""
    shown: dict[Order, str] = {}
    for typed in dates:
        if (pair := _figures(_parts(typed))) and 0 < min(pair) <= 12 < max(pair) <= 31:
            shown.setdefault(Order.DAY_FIRST if pair[0] > 12 else Order.MONTH_FIRST, typed)
    return shown


def spelled(day: date) -> str:
    """Write a date that cannot be misread."""
    return f"{day.day} {day:%B %Y}"


def _day_and_month(first: int, second: int, shown: dict[Order, str]) -> tuple[int, int]:
    if first == second or max(first, second) > 12 or not min(first, second):
        return (second, first) if second > 12 else (first, second)
    if len(shown) == 1:
        return (first, second) if Order.DAY_FIRST in shown else (second, first)
    names = _MONTHS.title().split()
    mixed = f", since both orders are used: {' and '.join(each[:30] for each in shown.values())}" if shown else ""
    raise Refusal(
        f"That date is ambiguous: it could be {first} {names[second - 1]} or {second} {names[first - 1]}{mixed}. "
        "Write the month in words, or the year first, as in 2024-03-14."
    )


def _split(parts: list[str], shown: dict[Order, str]) -> tuple[str, int, int]:
    """Return the year as it is written, if it is, the month and the day."""
    months, numbers = [part for part in parts if part in _MONTH], [part for part in parts if part.isdecimal()]
    if len(months) + len(numbers) != len(parts) or len(months) > 1:
        raise Refusal(_ADVICE)
    if pair := _figures(parts):
        day, month = _day_and_month(*pair, shown)
        return "".join(parts[2:]), month, day
    if len(parts) == 3 and len(parts[0]) == 4 and parts[0] in numbers and parts[2] in numbers:
        return parts[0], _MONTH.get(parts[1]) or int(parts[1]), int(parts[2])
    if months and len(numbers) in (1, 2) and len(numbers[0]) <= 2:
        return "".join(numbers[1:]), _MONTH[months[0]], int(numbers[0])
    if len(parts) <= 2 and any(len(each) == 4 for each in numbers):
        raise Refusal("It has no day. Add one, such as the 1st if nobody remembers.")
    if len(numbers) in (1, 2) and len(numbers[0]) == 5:
        raise Refusal("That is a spreadsheet's own number for a date. Format the column as dates, and save it again.")
    raise Refusal(_ADVICE)


def _checked(year: str, month: int, day: int) -> date:
    century = 0 if len(year) != 2 else 1900 if int(year) >= EARLIEST.year % 100 else 2000
    try:
        found = date(century + int(year), month, day)
    except (ValueError, OverflowError):
        raise Refusal(f"The calendar has no such day. {_ADVICE}") from None
    if found < EARLIEST:
        raise Refusal(f"It must be in {EARLIEST.year} or later.")
    return found


def over(day: date, today: date) -> date:
    """Refuse a date that is still to come."""
    if day > today:
        raise Refusal(f"{spelled(day)} is still to come. The league's date is {spelled(today)}.")
    return day


def in_a_file(typed: str, shown: dict[Order, str]) -> date:
    """Read a date with its year, given the `orders_shown` by the dates around it."""
    year, month, day = _split(_parts(typed), shown)
    if not year:
        raise Refusal(f"It has no year. {_ADVICE}")
    return _checked(year, month, day)


def lately(typed: str, today: date) -> date:
    """Read a date as it is said in chat, where "yesterday", "Friday" and "3 March" are the latest such day."""
    words, parts = _words(typed), _parts(typed)
    if parts in (["today"], ["yesterday"]):
        return today - timedelta(parts == ["yesterday"])
    if not parts and words and words[-1] in _WEEKDAY:
        ago = (today.weekday() - _WEEKDAY[words[-1]]) % 7
        return today - timedelta(ago or 7 * ("last" in words))
    year, month, day = _split(parts, {})
    latest = today.year - ((month, day) > (today.month, today.day))
    return over(_checked(year or str(latest), month, day), today)
