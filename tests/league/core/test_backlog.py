"""Many things falling due at once."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from bot.league.core import scheduler, timers
from bot.league.core.background import BURST, Pump
from bot.league.core.feature import WIRING
from bot.league.crowd import seasons
from tests.wire.process import until


async def test_a_backlog_keeps_each_action_apart_and_only_the_faulty_one_waits(hall, monkeypatch, caplog):
    await hall.found("wrestling")
    ids = [(await hall.enter(hall.player(10 + number), f"Wrestler {number}")).id for number in range(8)]
    timer = WIRING.timers["fighters"]

    def within(db, visit, row_id):
        timer.within(db, visit, row_id)
        assert row_id != ids[3]

    async def fire(visit, row_id):
        await visit.office.database.write(lambda db: within(db, visit, row_id))

    monkeypatch.setitem(WIRING.timers, "fighters", replace(timer, within=within, fire=fire))
    monkeypatch.setattr(scheduler, "BATCH", 8)
    hall.clock.now += timedelta(days=7)
    hall.scheduler.nudge()
    await until(lambda: hall.office.stalls and not hall.scheduler._kinds.busy, "the backlog")
    await hall.scheduler.close()

    kept_up = await hall.read(lambda s: s.db.column("SELECT fighter_ids FROM actions WHERE summary LIKE 'Upkeep%'"))
    assert sorted(map(int, kept_up)) == ids[:3] + ids[4:]
    assert list(hall.office.stalls) == [("fighters", ids[3])]
    assert caplog.text.count("the timer of fighters") == 1
    caplog.clear()


@pytest.mark.parametrize("name", ["digests", "seasons"])
async def test_a_week_or_a_season_is_listed_once_when_it_is_over_on_its_leagues_clock(hall, name):
    await hall.found("duel")
    await seasons.start(hall.gm)
    await hall.wait()

    def listed(db, offset, seconds_left):
        now = hall.office.now()
        db.run("UPDATE leagues SET day_offset = ?", offset)
        db.run(f"UPDATE {name} SET next_at = ?", now + timedelta(offset, seconds_left))
        return WIRING.timers[name].due(db, now, 50)

    for offset in (-30, -1, 0, 1, 30):
        for seconds_left, due in ((-40 * 86400, [1]), (0, [1]), (1, []), (7 * 86400, [])):
            assert await hall.office.database.write(partial(listed, offset=offset, seconds_left=seconds_left)) == due


async def test_one_heartbeat_drops_more_old_notices_than_one_job_may(hall, monkeypatch):
    await hall.found("wrestling")
    await hall.enter(hall.red, "Ash")
    await hall.wait(days=35)
    assert await hall.value("SELECT count(*) FROM inbox") > 4
    monkeypatch.setattr(timers, "_SWEPT", 2)
    hall.clock.now += timers.KEEP_NOTES + timedelta(1)
    await timers.heartbeat(hall.gm)
    assert await hall.value("SELECT count(*) FROM inbox") == 0


async def test_a_pump_with_a_gap_runs_a_burst_at_once_and_then_waits():
    runs = []

    async def work(key):
        runs.append(key)

    pump = Pump(work, gap=3600)
    for _ in range(3 * BURST):
        pump.nudge(None)
        await asyncio.sleep(0)
    await pump.close()
    assert len(runs) == BURST
