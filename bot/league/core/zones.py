"""Time zones as people name them: by city, by abbreviation or by their distance from UTC."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from bot.engine.errors import Refusal
from bot.engine.names import listed, nearest
from bot.league.core.values import loose

# People say EST all year round, so an abbreviation stands for a region, with its summer time.
_REGIONS = {
    "UTC": "utc gmt z zulu",
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pst pdt pt pacific",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt atlantic",
    "America/Puerto_Rico": "ast",
    "America/St_Johns": "nst ndt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst uk british",
    "Europe/Lisbon": "wet west",
    "Europe/Paris": "cet cest met centraleuropean",
    "Europe/Athens": "eet eest easterneuropean",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat",
    "Africa/Johannesburg": "sast",
    "Africa/Nairobi": "eat",
    "Asia/Riyadh": "ast",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist india",
    "Europe/Dublin": "ist",
    "Asia/Jerusalem": "ist idt",
    "Asia/Jakarta": "wib",
    "Asia/Shanghai": "cst china",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Darwin": "acst",
    "Australia/Sydney": "aest aedt aet",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst nzdt nzt",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.]?([0-5]\d)|(\.5))?", re.ASCII)
_SUFFIX = re.compile(r"(standard|daylight|summer)?time$")
_SIGNS = str.maketrans("−–", "--", " ")


@cache
def regions() -> list[str]:
    """Return the zones that are worth offering. The signs of the Etc/GMT ones are the reverse of what people mean."""
    return ["UTC", *sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))]


@cache
def _by_name() -> dict[str, list[str]]:
    known = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    names = {loose(name.rpartition("/")[2]): [name] for name in known if not re.search(r"GMT[+-]", name)}
    names |= {loose(name): [name] for name in known}
    short = {word for words in _REGIONS.values() for word in words.split()}
    return names | {word: [name for name, words in _REGIONS.items() if word in words.split()] for word in short}


def _offset(text: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(text.casefold().translate(_SIGNS))):
        return None
    ahead = timedelta(hours=int(found[2]), minutes=30 if found[4] else int(found[3] or 0))
    ahead = -ahead if found[1] == "-" else ahead
    if not timedelta(hours=-12) <= ahead <= timedelta(hours=14) or ahead % timedelta(minutes=15):
        raise Refusal(f"No time zone is {text} from UTC. They run from UTC-12 to UTC+14, as in UTC+5:30.")
    return ahead


def meanings(typed: str) -> list[str]:
    """Return every zone that some words may mean, as it is stored."""
    if (ahead := _offset(typed)) is not None:
        return [str(timezone(ahead))]
    return _by_name().get(_SUFFIX.sub("", loose(typed)), [])


def named(typed: str) -> str:
    """Return the one zone that some words mean, as it is stored."""
    found = meanings(typed)
    if len(found) > 1:
        raise Refusal(f"More than one time zone is called {typed.upper()}. Do you mean {listed(found, 'or')}?")
    if not found:
        close = nearest(typed, regions())
        advice = f"Did you mean {listed(close, 'or')}?" if close else "Use a city's, such as London, or UTC+5:30."
        raise Refusal(f"There is no time zone called “{typed[:60]}”. {advice}")
    return found[0]


@lru_cache(maxsize=1024)
def load(stored: str) -> tzinfo:
    """Return the zone of a stored name."""
    ahead = _offset(stored)
    return ZoneInfo(stored) if ahead is None else timezone(ahead)


def said_back(stored: str, now: datetime) -> str:
    """Name a zone with the time there, so that a wrong one is noticed."""
    there = now.astimezone(load(stored))
    return f"{stored}, where it is now {there:%A %H:%M}"
