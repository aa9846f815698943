"""A week and the Away switch of /me."""

from datetime import timedelta

from bot.league.campaign import founding, views
from bot.league.fights import departures
from bot.league.gm import calendar
from bot.league.players import home
from tests.league.campaign.test_weeks import take_back
from tests.league.campaign.yard import begin, bury, ready, week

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


async def test_a_week_waits_for_a_school_until_its_last_gladiator_is_gone(hall):
    await begin(hall)
    await founding.recruit(hall.blue, "Pip", "Human")
    await ready(hall, hall.red)
    solene = (await hall.fighter("Solène")).id
    assert not any("closes" in line for line in (await departures.retirement(hall.blue, solene))[1])
    await departures.retire(hall.blue, solene)
    await hall.wait()
    assert await readiness(hall) == ["Ready: Oak", "Waiting for: Elm"]
    await bury(hall.gm, "Pip")
    await hall.wait()
    assert (await week(hall)).number == 2


async def test_undoing_the_last_awaited_schools_only_gladiator_closes_the_week(hall):
    await begin(hall)
    await founding.found(hall.player(9), "Ash", "blue")
    await hall.enter(hall.player(9), "Vex")
    made = await hall.value("SELECT max(id) FROM actions")
    await ready(hall, hall.red, hall.blue)
    assert (await week(hall)).number == 1
    await take_back(hall, made)
    await hall.wait()
    assert (await week(hall)).number == 2
