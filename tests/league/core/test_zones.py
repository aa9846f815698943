from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.engine.errors import Refusal
from bot.league import suggestions
from bot.league.core import zones
from bot.league.core.times import parse
from bot.league.gm import settings
from bot.league.gm.settings import Directory

JULY = datetime(2027, 7, 5, 12, tzinfo=UTC)
MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=ZoneInfo("America/Chicago"))
HOURS_IN_JULY = {
    "GMT-5": -5,
    "utc − 5": -5,
    "UTC+2": 2,
    "UTC+5:30": 5.5,
    "+0545": 5.75,
    "GMT+9.5": 9.5,
    "UTC-03:30": -3.5,
    "GMT+0": 0,
    "GMT": 0,
    "EST": -4,
    "pst": -7,
    "BST": 1,
    "CET": 2,
    "Eastern Standard Time": -4,
    "new york": -4,
    "São Paulo": -3,
}


@pytest.mark.parametrize(("typed", "hours"), HOURS_IN_JULY.items())
def test_a_zone_is_the_one_that_people_mean(typed, hours):
    assert JULY.astimezone(zones.load(zones.named(typed))).utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("IST", "Asia/Kolkata, Europe/Dublin or"),
        ("UTC+15", "UTC-12 to UTC"),
        ("Londn", "Europe/London"),
        ("", "no time"),
    ],
)
def test_a_doubtful_zone_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        zones.named(typed)


@pytest.mark.parametrize(("stored", "hours"), [("Etc/GMT-5", 5), ("EST", -5), ("GMT+0", 0), ("EST5EDT", -4)])
def test_a_stored_zone_keeps_its_meaning(stored, hours):
    assert JULY.astimezone(zones.load(stored)).utcoffset() == timedelta(hours=hours)


def test_autocomplete_offers_no_inverted_zone():
    assert suggestions.time_zones("GMT-5") == [("UTC-05:00", "UTC-05:00")]
    assert not [name for name, _ in suggestions.time_zones("GM") if "GMT" in name]


async def test_a_zone_is_said_back_with_the_time_there(hall):
    await hall.found("arena")
    said = await settings.change(hall.gm, "timezone", "GMT-5", Directory())
    assert said == "Set timezone to UTC-05:00, where it is now Monday 07:00."
    assert await hall.read(lambda s: s.league.moment_of(s.today)) == datetime(2027, 1, 4, 5, tzinfo=UTC)


IN_CHICAGO = {
    "Friday 8pm EST": "08 19:00",
    "8pm (ET) on Friday": "08 19:00",
    "Friday 8pm CST": "08 20:00",
    "friday 20:00 UTC+2": "08 12:00",
    "Friday 8pm London time": "08 14:00",
    "tomorrow 8pm in New York": "05 19:00",
    "2027-01-08T20:00Z": "08 14:00",
    "2027-01-08T20:00:00-05:00": "08 19:00",
    "tomorrow afternoon 3:30": "05 15:30",
    "3:30 in the afternoon": "04 15:30",
    "this evening at 7": "04 19:00",
    "tomorrow morning at 9": "05 09:00",
    "tomorrow at 9 in the evening": "05 21:00",
    "Friday night 1:30": "09 01:30",
    "tonight at 12": "05 00:00",
    "1d2h": "05 14:00",
    "1h30m": "04 13:30",
    "in 1h30": "04 13:30",
    "in 1 day, 2 hours and 5 mins": "05 14:05",
    "in half an hour": "04 12:30",
    "2 hours from now": "04 14:00",
}


@pytest.mark.parametrize(("typed", "meant"), IN_CHICAGO.items())
def test_a_time_may_name_a_zone_a_part_of_the_day_or_several_units(typed, meant):
    assert f"{parse(typed, MONDAY_NOON).astimezone(MONDAY_NOON.tzinfo):%Y-%m-%d %H:%M}" == f"2027-01-{meant}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Friday 8pm IST", "More than one time zone"),
        ("Friday 8pm XYZ", "or as a time zone"),
        ("tomorrow morning 8pm", "not in the morning"),
        ("999999w", "more than 180 days"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_true_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed, MONDAY_NOON)
