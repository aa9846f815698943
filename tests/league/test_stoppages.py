"""Long downtime, and a clock that jumps, cost players nothing."""

from datetime import timedelta

import pytest

from bot.league import purge
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.gm import calendar, desk, titles, undo
from bot.league.shows import planning
from bot.store.shows import Show
from tests.league.campaign.yard import Inline, begin, week
from tests.support.hall import GUILD


async def leap(hall, **span):
    """Move the clock between two heartbeats, and run on."""
    system = Visit(hall.office)
    await timers.heartbeat(system)
    hall.clock.now += timedelta(**span)
    await timers.wake_up(system)
    await timers.heartbeat(system)
    await hall.wait()


async def league(hall, game):
    hall.office.worker = Inline()
    if game == "schools":
        await begin(hall)
    else:
        await hall.found(game)
        await hall.enter(hall.red, "Ash")
        await hall.enter(hall.blue, "Birch", 1)
    await hall.wait()


async def state(hall):
    tables = ("SELECT sheet, balance FROM fighters", "SELECT balance FROM schools", "SELECT number, phase FROM weeks")
    return await hall.read(lambda s: (s.today, [s.db.run(sql).fetchall() for sql in tables]))


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel", "schools"])
@pytest.mark.parametrize("leaps", [[30], [365, -365], [-365, 365]])
async def test_no_day_passes_for_anyone(hall, game, leaps):
    await league(hall, game)
    before = await state(hall)
    for days in leaps:
        await leap(hall, days=days, seconds=20)
        assert await state(hall) == before


@pytest.mark.parametrize("leaps", [[30], [365, -365], [-365]])
async def test_upkeep_then_comes_in_its_week_and_once(hall, leaps):
    await league(hall, "wrestling")
    charges = "SELECT count(*) FROM ledger WHERE amount < 0"
    left, before = (await hall.fighter("Ash")).due_at - hall.clock.now, await hall.value(charges)
    for days in leaps:
        await leap(hall, days=days)
    assert (await hall.fighter("Ash")).due_at - hall.clock.now == left
    await hall.wait(days=7)
    assert await hall.value(charges) == before + 2


async def test_a_clock_that_is_put_right_brings_back_the_turn_and_the_posts(hall):
    await league(hall, "duel")
    deadline = (await hall.fight(hall.red, "Birch", hall.blue)).deadline
    await leap(hall, days=365, hours=13)
    await calendar.advance(hall.gm, 1)
    await leap(hall, days=-365, hours=-13)
    assert (await hall.match(1)).deadline == deadline
    assert await hall.value("SELECT day_offset FROM leagues") == 1
    assert await hall.value("SELECT max(due_at) FROM outbox") <= hall.clock.now.timestamp() + 600


async def test_a_week_keeps_its_time_and_still_follows_a_gms_skip(hall):
    await league(hall, "schools")
    deadline = (await week(hall)).deadline
    await leap(hall, days=365)
    await leap(hall, days=-400)
    await calendar.advance(hall.gm, 1)
    assert (await week(hall)).deadline == deadline - timedelta(days=36)


async def test_a_champion_is_not_idle_and_a_show_keeps_its_notice_and_its_hour(hall):
    await league(hall, "wrestling")
    await titles.create(hall.gm, "The Belt", "world")
    await titles.award(hall.gm, "The Belt", "Ash")
    await planning.create(hall.gm, "Mayhem", "tv", when := hall.clock.now + timedelta(days=2))
    await leap(hall, days=30, hours=5)
    assert (await desk.overview(hall.gm))[1] == []
    assert (await hall.read(lambda s: s.db.get(Show, 1))).due_at == when + timedelta(days=30)


async def test_undoing_a_skip_does_not_bring_the_lost_days_back(hall):
    await league(hall, "duel")
    before = await state(hall)
    await calendar.advance(hall.gm, 2)
    await leap(hall, days=20)
    shown = await undo.preview(hall.gm, None)
    await undo.undo(hall.gm, shown.target.id, shown.digest)
    assert await state(hall) == before


async def test_a_paused_league_is_not_made_up_to_twice(hall):
    await league(hall, "wrestling")
    before = await state(hall)
    await calendar.pause(hall.gm)
    await leap(hall, days=30)
    await calendar.resume(hall.gm)
    assert await state(hall) == before


async def test_nothing_is_erased_by_a_clock_until_it_has_held_for_a_day(hall):
    await league(hall, "duel")
    await purge.removed(Visit(hall.office), GUILD)
    lines = await hall.value("SELECT count(*) FROM journal")
    await leap(hall, days=365)
    assert await hall.value("SELECT count(*) FROM journal") == lines > 0
    await hall.wait(days=1)
    assert await hall.value("SELECT count(*) FROM leagues") == 0
