"""Reading a time as people write it. It runs in the worker, so that only that process ever loads dateparser."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.engine.errors import Refusal
from bot.league.core import zones

MOST_DAYS_AHEAD = 180
EXAMPLES = "Try “Friday 8pm”, “14 March 20:00” or “in 2 hours”."

_STAMP = re.compile(r"<t:(\d{1,10})(?::\w)?>")
_DELAY = re.compile(r"(in )?(\d+(\.\d+)? ?|an? )(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\b")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_AMOUNT = re.compile(
    r"(\d{1,6}(?:\.\d+)?|an?(?= )) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?)(?![a-z])"
)
_AMOUNTS = re.compile(rf"(?:in |\+)?(?:{_AMOUNT.pattern},? ?(?:and )?)+(?:from now|later)?")
_PART_OF_DAY = re.compile(r"\b(?:in the |(?P<today>this |to))?(?P<part>morning|afternoon|evening|night)\b")
_BARE_HOUR = re.compile(
    r"(?:(?<=morning )|(?<=noon )|(?<=evening )|(?<=night ))(?:at )?(\d\d?)$"
    r"|\b(\d\d?)(?= in the | tonight| this [mae]| at night)"
)
_HOURS = {
    "morning": range(12),
    "afternoon": range(12, 19),
    "evening": range(16, 24),
    "night": (*range(18, 24), *range(6)),
}
_CLOCK = re.compile(
    r"""(?<![\d:./-]) (?: (?P<hour>\d{1,2}) (?:[:.](?P<minute>\d\d))? \ ?(?P<half>[ap])\.?m\b\.?
                        | (?P<hour24>\d{1,2}) (?:[:h]|\.(?=[03]0|[14]5)) (?P<minute24>\d\d) (?::00)? (?![\d./:]) )""",
    re.VERBOSE,
)
_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d{1,2})[./-](\d{1,2})(?!\d)")
_WEEKDAY = re.compile(r"\b(?:(next|this) )?(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?day)?\b\.?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_FILLER = re.compile(r"\b(at|on|the|of)\b|[,@]")
_IDIOMS = {
    r"\b(12 )?(noon|midday)\b": "12:00",
    r"\bmidnight\b": "23:59",
    r"(?<=\d)t(?=\d)": " ",
    r"(:\d\d|\d ?[ap]m)(z$|[+−-]\d\d:?\d\d$)": r"\1 \2",
    r"\b(tmrw?|tomorow|tommorr?ow)\b": "tomorrow",
    r"\bhalf an hour\b": "30m",
    r"\b(hours?) and a half\b": r"\1 30m",
    r"^(in \d+ ?h ?\d\d)$": r"\1m",
}
_DAWN = time(6)
_FEASTS = ("christmas", "easter")  # islands too, with zones of their own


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
        raise Refusal(
            f"I cannot read that time zone. Put a city or UTC+2 after the time, or leave it out for {base.tzinfo}."
        )
    if (found.date() - base.date()).days > MOST_DAYS_AHEAD:
        raise _too_far()
    return found


def _unreadable(words: str) -> Refusal:
    return Refusal(f"I cannot read “{words}” as part of a date or as a time zone. {EXAMPLES}")


def _too_far() -> Refusal:
    return Refusal(f"That date has passed this year, or is more than {MOST_DAYS_AHEAD} days away. Give a nearer one.")


def _read_clock(found: re.Match[str], part: str) -> time:
    hour, minute = int(found["hour"] or found["hour24"]), int(found["minute"] or found["minute24"] or 0)
    if minute > 59 or not (1 <= hour <= 12 if found["half"] else hour <= 23):
        raise Refusal(f"There is no such time of day as {found[0]}. {EXAMPLES}")
    if found["half"]:
        hours = [hour % 12 + 12 * (found["half"] == "p")]
    else:
        hours = [hour, (hour + 12) % 24] if 1 <= hour <= 12 else [hour]
    if not (fitting := [each for each in hours if not part or each in _HOURS[part]]):
        raise Refusal(f"{found[0]} is not in the {part}. Give the time alone, with am or pm.")
    return time(fitting[0], minute)


def _read_delay(words: str) -> timedelta:
    amounts = ((1 if number.isalpha() else float(number), _UNITS[unit[0]]) for number, unit in _AMOUNT.findall(words))
    delay = sum((timedelta(**{unit: number}) for number, unit in amounts), timedelta())
    if delay.days > MOST_DAYS_AHEAD:
        raise Refusal(f"That is more than {MOST_DAYS_AHEAD} days away. Give a nearer time.")
    return delay


def _take_zone(words: str, home: tzinfo | None) -> tuple[str, tzinfo | None]:
    """Split off a time zone that follows the clock. Of several that it may mean, the league's own is taken."""
    parts = re.sub(r"[(),]", " ", words).split()
    for length in range(4, 0, -1):
        for start in range(len(parts) - length + 1):
            name = " ".join(parts[start : start + length]).removeprefix("in ")
            if name not in _FEASTS and (found := zones.meanings(name)):
                rest = " ".join(parts[:start] + parts[start + length :])
                return rest, home if str(home) in found else zones.load(zones.named(name))
    return words, home


def _read_day(words: str, clock: time, now: datetime) -> date:
    """Read what is left of a time once its clock is gone. With no date it is the next day that fits."""
    weekday = _WEEKDAY.search(words)
    words = " ".join(_FILLER.sub(" ", _WEEKDAY.sub(" ", words)).split())
    if not words:
        first = now.date() + timedelta(clock <= now.time() or bool(weekday and weekday[1] == "next"))
        return first + timedelta((_WEEKDAYS.index(weekday[2]) - first.weekday()) % 7 if weekday else 0)
    relative = re.search(r"\b(today|tomorrow|yesterday)\b", words) or _DELAY.match(words)
    if not relative and (not re.search(r"(?<!\d)\d\d?(?!\d)", words) or re.fullmatch(r"\d+(st|nd|rd|th)?", words)):
        if weekday and not re.search(r"\d", words):
            raise _unreadable(words)
        raise Refusal(f"“{words}” does not say which day, and is no time zone that I know. {EXAMPLES}")
    if strays := re.fullmatch(r"(?:today|tomorrow) ([a-z ]+)", words):
        raise _unreadable(strays[1])
    # Counted from today, dateparser would take today's own date for next year's.
    day = _read_date(words.replace(".", "/" if _DAY_AND_MONTH.search(words) else ""), now - timedelta(not relative))
    if weekday and _WEEKDAYS[day.weekday()] != weekday[2]:
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Check the date, or leave out the weekday.")
    return day.date()


def _read(words: str, now: datetime) -> datetime:
    if stamp := _STAMP.fullmatch(words):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    if _AMOUNTS.fullmatch(words):
        return now.astimezone(UTC) + _read_delay(words)
    if not _CLOCK.search(words):
        words = _BARE_HOUR.sub(lambda hour: f"{hour[1] or hour[2]}:00", words, 1)
    rest = words
    if clock := _CLOCK.search(words):
        after, zone = _take_zone(words[clock.end() :], now.tzinfo)
        rest, now = f"{words[: clock.start()]} {after}", now.astimezone(zone)
    if (pair := _DAY_AND_MONTH.search(rest)) and int(pair[1]) != int(pair[2]) and max(map(int, pair.groups())) <= 12:
        raise Refusal(f"{pair[0]} is ambiguous: either number could be the month. Write the month's name. {EXAMPLES}")
    if not clock:
        raise Refusal(f"“{words}” has no time of day that I can read, such as 8pm or 20:00. {EXAMPLES}")
    part = found["part"] if (found := _PART_OF_DAY.search(rest)) else ""
    hour = _read_clock(clock, part)
    rest = _PART_OF_DAY.sub(lambda each: " today " if each["today"] else " ", rest)
    if part == "night" and hour < _DAWN:  # a night is called after the day on which it begins
        day = _read_day(rest, time.max, now - timedelta(hours=_DAWN.hour)) + timedelta(1)
    else:
        day = _read_day(rest, hour, now)
    moment = datetime.combine(day, hour, now.tzinfo)
    if moment.astimezone(UTC).astimezone(now.tzinfo).time() != hour:
        raise Refusal(f"The clocks skip {hour:%H:%M} on {day.day} {day:%B} in {now.tzinfo}. Choose another time.")
    return moment.astimezone(UTC)


def spelled(moment: datetime) -> str:
    """Write a local time in full, so that it can be checked against what was meant."""
    return f"{moment:%A} {moment.day} {moment:%B %Y at %H:%M} ({moment.tzinfo})"


def parse(typed: str, now: datetime) -> datetime:
    """Return the coming instant that the words mean, in the zone of `now` unless they name another."""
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
