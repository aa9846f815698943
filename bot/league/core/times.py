"""Reading a time as people write it. It runs in the worker, so that only that process ever loads dateparser."""

import re
from datetime import UTC, date, datetime, time, timedelta

from bot.engine.errors import Refusal

MOST_DAYS_AHEAD = 180
EXAMPLES = "Try “Friday 8pm”, “14 March 20:00” or “in 2 hours”."

_STAMP = re.compile(r"<t:(\d{1,10})(?::\w)?>")
_DELAY = re.compile(r"(in )?(\d+(\.\d+)? ?|an? )(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\b")
_CLOCK = re.compile(
    r"""(?<![\d:./-]) (?: (?P<hour>\d{1,2}) (?:[:.](?P<minute>\d\d))? \ ?(?P<half>[ap])\.?m\b\.?
                        | (?P<hour24>\d{1,2}) (?:[:h]|\.(?=[03]0|[14]5)) (?P<minute24>\d\d) (?::00)? (?![\d./:]) )""",
    re.VERBOSE,
)
_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d{1,2})[./-](\d{1,2})(?!\d)")
_WEEKDAY = re.compile(r"\b(?:(next|this) )?(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?day)?\b\.?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_FILLER = re.compile(r"\b(at|on|the|of|night|evening)\b|[,@]")
_IDIOMS = {r"\b(12 )?(noon|midday)\b": "12:00", r"\bmidnight\b": "23:59", r"(?<=\d)t(?=\d)": " "}


def _read_date(words: str, base: datetime) -> datetime:
    """Have dateparser read a date or a delay, counted from a local time."""
    import dateparser

    found = dateparser.parse(
        words,
        languages=["en"],
        settings={"RELATIVE_BASE": base.replace(tzinfo=None), "PREFER_DATES_FROM": "future", "TIMEZONE": "UTC"},
    )
    if not found:
        raise Refusal(f"I cannot read “{words}” as a date. {EXAMPLES}")
    if found.tzinfo:
        raise Refusal(f"Leave out the time zone. Times are read in the league's, which is {base.tzinfo}.")
    if (found.date() - base.date()).days > MOST_DAYS_AHEAD:
        raise _too_far()
    return found


def _too_far() -> Refusal:
    return Refusal(f"That date has passed this year, or is more than {MOST_DAYS_AHEAD} days away. Give a nearer one.")


def _read_clock(found: re.Match[str], *, evening: bool) -> time:
    hour, minute = int(found["hour"] or found["hour24"]), int(found["minute"] or found["minute24"] or 0)
    if minute > 59 or not (1 <= hour <= 12 if found["half"] else hour <= 23):
        raise Refusal(f"There is no such time of day as {found[0]}. {EXAMPLES}")
    if found["half"]:
        return time(hour % 12 + 12 * (found["half"] == "p"), minute)
    return time(hour + 12 * (evening and 0 < hour < 12), minute)


def _read_day(words: str, clock: time, now: datetime) -> date:
    """Read what is left of a time once its clock is gone. With no date it is the next day that fits."""
    weekday = _WEEKDAY.search(words)
    words = " ".join(_FILLER.sub(" ", _WEEKDAY.sub(" ", words)).split())
    if not words:
        first = now.date() + timedelta(clock <= now.time() or bool(weekday and weekday[1] == "next"))
        return first + timedelta((_WEEKDAYS.index(weekday[2]) - first.weekday()) % 7 if weekday else 0)
    relative = re.search(r"\b(today|tomorrow|yesterday)\b", words) or _DELAY.match(words)
    if not relative and (not re.search(r"(?<!\d)\d\d?(?!\d)", words) or re.fullmatch(r"\d+(st|nd|rd|th)?", words)):
        raise Refusal(f"“{words}” does not say which day. Give a day and a month, and no time zone. {EXAMPLES}")
    # Counted from today, dateparser would take today's own date for next year's.
    day = _read_date(words.replace(".", "/" if _DAY_AND_MONTH.search(words) else ""), now - timedelta(not relative))
    if weekday and _WEEKDAYS[day.weekday()] != weekday[2]:
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Check the date, or leave out the weekday.")
    return day.date()


def _read(words: str, now: datetime) -> datetime:
    if stamp := _STAMP.fullmatch(words):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    clock = _CLOCK.search(words)
    rest = words.replace(clock[0], " ", 1) if clock else words
    if not clock and _DELAY.match(words):
        return now.astimezone(UTC) + (_read_date(words, now) - now.replace(tzinfo=None))
    if (pair := _DAY_AND_MONTH.search(rest)) and int(pair[1]) != int(pair[2]) and max(map(int, pair.groups())) <= 12:
        raise Refusal(f"{pair[0]} is ambiguous: either number could be the month. Write the month's name. {EXAMPLES}")
    if not clock:
        raise Refusal(f"“{words}” has no time of day that I can read, such as 8pm or 20:00. {EXAMPLES}")
    hour = _read_clock(clock, evening=bool(re.search(r"(\b|to)night\b|\bevening\b", words)))
    day = _read_day(rest.replace("tonight", "today"), hour, now)
    moment = datetime.combine(day, hour, now.tzinfo)
    if moment.astimezone(UTC).astimezone(now.tzinfo).time() != hour:
        raise Refusal(f"The clocks skip {hour:%H:%M} on {day.day} {day:%B} in {now.tzinfo}. Choose another time.")
    return moment.astimezone(UTC)


def spelled(moment: datetime) -> str:
    """Write a local time in full, so that it can be checked against what was meant."""
    return f"{moment:%A} {moment.day} {moment:%B %Y at %H:%M} ({moment.tzinfo})"


def parse(typed: str, now: datetime) -> datetime:
    """Return the coming instant that the words mean, in the zone of `now`."""
    if len(typed) > 80:
        raise Refusal(f"A time can have up to 80 characters. {EXAMPLES}")
    words = " ".join(typed.casefold().split())
    for idiom, plain in _IDIOMS.items():
        words = re.sub(idiom, plain, words)
    moment = _read(words, now)
    if moment <= now:
        raise Refusal(f"{spelled(moment.astimezone(now.tzinfo))} has already passed. Give a time that is to come.")
    if moment > now + timedelta(MOST_DAYS_AHEAD):
        raise _too_far()
    return moment
