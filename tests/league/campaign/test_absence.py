"""A week and the Away switch of /me."""

from datetime import timedelta

from bot.league.campaign import views
from bot.league.fights import departures
from bot.league.gm import calendar
from bot.league.players import home
from tests.league.campaign.test_weeks import take_back
from tests.league.campaign.yard import begin, ready, week

NOBODY = "No school is waited for, so the next Ready closes the week"


async def readiness(hall):
    lines = [text for text, _ in await hall.read(lambda s: list(views.on_the_calendar(s)))]
    return [text for text in lines if text.startswith(("Ready", "Away", "Waiting", "No school"))]


async def test_a_week_stays_open_when_all_are_away_and_nobody_is_ready(hall):
    await begin(hall)
    await home.set_away(hall.blue, away=True)
    assert await readiness(hall) == ["Ready: nobody yet", "Away: Elm", "Waiting for: Oak"]
    await home.set_away(hall.red, away=True)
    await hall.wait()
    assert (await week(hall)).number == 1
    assert await readiness(hall) == ["Ready: nobody yet", "Away: Oak and Elm", NOBODY]


async def test_a_week_that_an_absence_closed_is_undone_to_the_desk(hall):
    await begin(hall)
    await ready(hall, hall.red)
    await home.set_away(hall.blue, away=True)
    await home.set_away(hall.blue, away=True)
    await hall.wait()
    assert (await week(hall)).number == 2
    await take_back(hall)
    assert ((await week(hall)).number, (await week(hall)).held) == (1, True)
    assert await readiness(hall) == ["Ready: Oak", "Away: Elm"]


async def test_a_player_who_goes_and_comes_back_in_a_pause_gets_a_day(hall):
    await begin(hall)
    await ready(hall, hall.red)
    await calendar.pause(hall.gm)
    await home.set_away(hall.blue, away=True)
    await home.set_away(hall.blue, away=False)
    await calendar.resume(hall.gm)
    await hall.wait()
    assert ((await week(hall)).number, (await week(hall)).deadline) == (1, hall.clock.now + timedelta(days=1))


async def test_retiring_a_last_gladiator_leaves_time_to_make_another(hall):
    await begin(hall)
    await ready(hall, hall.red)
    await departures.retire(hall.blue, (await hall.fighter("Solène")).id)
    await hall.wait()
    assert await readiness(hall) == ["Ready: Oak", NOBODY]
