from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.engine.errors import Refusal
from bot.league.core.times import parse

NEW_YORK = ZoneInfo("America/New_York")
MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=NEW_YORK)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Friday 8pm", "01-08 20:00"),
        ("  FRI,  8 P.M. ", "01-08 20:00"),
        ("monday 8pm", "01-04 20:00"),
        ("next Monday 8pm", "01-11 20:00"),
        ("9am", "01-05 09:00"),
        ("tonight 8:30", "01-04 20:30"),
        ("tomorrow at noon", "01-05 12:00"),
        ("4 January 8pm", "01-04 20:00"),
        ("March 14th, 8.30pm", "03-14 20:30"),
        ("13.02 20h00", "02-13 20:00"),
        ("02/13 8pm", "02-13 20:00"),
        ("02/02 8pm", "02-02 20:00"),
        ("2027-02-01T20:00", "02-01 20:00"),
        ("in 1 hour 30 minutes", "01-04 13:30"),
        ("in 3 days at 8pm", "01-07 20:00"),
        ("<t:1799200000:F>", "01-05 20:46"),
    ],
)
def test_a_time_is_read_in_the_leagues_zone(typed, meant):
    assert f"{parse(typed, MONDAY_NOON).astimezone(NEW_YORK):%Y-%m-%d %H:%M}" == f"2027-{meant}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/02", "ambiguous"),
        ("1.2.2027 20:00", "ambiguous"),
        ("today 9am", "already passed"),
        ("2026-12-01 8pm", "already passed"),
        ("3 January 8pm", "passed this year"),
        ("9999-12-31 23:00", "more than 180 days"),
        ("friday at 8", "no time of day"),
        ("25:00", "no such time"),
        ("march 2027 8pm", "which day"),
        ("31 feb 8pm", "cannot read"),
        ("Sat 8 Jan 8pm", "is a Friday"),
        ("tomorrow 8pm XYZ", "time zone"),
        ("14 March 2:30", "clocks skip"),
        ("8pm " * 30, "up to 80"),
    ],
)
def test_a_doubtful_time_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed, MONDAY_NOON)
