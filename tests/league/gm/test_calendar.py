from datetime import UTC, datetime, timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.core.notices import Announcement
from bot.league.fights import challenges
from bot.league.fights.challenges import Challenge
from bot.league.gm import adjusting, calendar, moderation, undo
from bot.league.gm.adjusting import Adjustment


@pytest.fixture
async def pit(hall):
    await hall.found("arena", random_events="off")
    await hall.enter(hall.red, "Brakka")
    await hall.enter(hall.blue, "Solène")
    return hall


async def wound(hall, wounds):
    await adjusting.adjust(hall.gm, Adjustment("Brakka", "wounds_lost", str(wounds)))


async def wounds(hall):
    return (await hall.sheet("Brakka")).wounds_lost


async def take_back(hall, action=None):
    shown = await undo.preview(hall.gm, action)
    return await undo.undo(hall.gm, shown.target.id, shown.digest)


async def test_a_fighter_with_nothing_due_has_no_timer(pit):
    assert (await pit.fighter("Brakka")).due_at is None
    await wound(pit, 1)
    assert (await pit.fighter("Brakka")).due_at == datetime(2027, 1, 5, tzinfo=UTC)
    await pit.wait(days=1)
    assert (await pit.fighter("Brakka")).due_at is None


async def test_after_downtime_each_day_heals_once(pit):
    await wound(pit, 12)
    await timers.heartbeat(Visit(pit.office))
    pit.clock.now = datetime(2027, 1, 7, 9, tzinfo=UTC)
    await timers.wake_up(Visit(pit.office))
    await pit.wait()
    await pit.wait(hours=1)
    assert await wounds(pit) == 6


@pytest.mark.parametrize("eve", [datetime(2027, 3, 13, 17, tzinfo=UTC), datetime(2027, 11, 6, 16, tzinfo=UTC)])
async def test_upkeep_runs_once_per_local_date_when_the_clocks_change(pit, eve):
    await pit.set(timezone="America/New_York")
    pit.clock.now = eve  # noon in New York
    await wound(pit, 12)
    healed_at = []
    for _ in range(2 * 48):
        before = await wounds(pit)
        await pit.wait(minutes=30)
        if await wounds(pit) != before:
            healed_at.append(await pit.read(lambda s: f"{s.now.astimezone(s.league.zone):%H:%M}"))
    assert healed_at == ["00:00", "00:00"]
    assert await wounds(pit) == 8


async def test_moving_the_time_zone_back_does_not_repeat_a_day(pit):
    await pit.set(timezone="Pacific/Auckland")
    await wound(pit, 12)
    await pit.wait(hours=24)
    await pit.set(timezone="Pacific/Honolulu")
    await pit.wait(hours=24)
    assert await wounds(pit) == 10


async def test_a_pause_stops_the_date_and_the_deadlines(pit):
    await wound(pit, 12)
    await challenges.issue(pit.red, Challenge("Solène"))
    await pit.wait(days=1)
    await calendar.pause(pit.gm)
    with pytest.raises(Refusal, match="is paused"):
        await challenges.accept(pit.blue, 1, {})
    await pit.wait(days=10)
    await calendar.resume(pit.gm)
    await pit.wait(hours=47)
    assert await wounds(pit) == 6
    assert (await pit.match(1)).status == "proposed"
    await pit.wait(hours=1)
    assert (await pit.match(1)).status == "cancelled"


async def test_advancing_moves_the_date_but_no_deadline(pit):
    await challenges.issue(pit.red, Challenge("Solène"))
    await calendar.advance(pit.gm, 30)
    await pit.wait()
    assert (await pit.match(1)).status == "proposed"
    with pytest.raises(Refusal, match="1 to 90 days"):
        await calendar.advance(pit.gm, -1)


async def test_turning_events_on_brings_none_from_the_past(pit):
    await pit.wait(days=99)
    await pit.set(random_events="on")
    await pit.wait()
    assert await pit.value("SELECT count(*) FROM actions WHERE weight = 'upkeep'") == 0
    await pit.wait(days=6)
    assert await pit.value("SELECT count(*) FROM actions WHERE weight = 'upkeep'") == 2


async def test_undoing_an_advance_takes_its_healing_back(pit):
    await wound(pit, 12)
    await calendar.advance(pit.gm, 3)
    await pit.wait()
    await take_back(pit)
    await pit.wait()
    assert await wounds(pit) == 12
    await pit.wait(days=1)
    assert await wounds(pit) == 10


async def test_undoing_an_earlier_action_leaves_an_advance_standing(pit):
    await wound(pit, 12)
    wounding = await pit.value("SELECT max(id) FROM actions")
    await calendar.advance(pit.gm, 3)
    await pit.wait()
    assert (await take_back(pit, wounding)).dependants == []
    assert await pit.value("SELECT day_offset FROM leagues") == 3


async def test_a_restored_fighter_catches_up_with_the_same_dice_and_says_nothing_twice(pit):
    await pit.set(random_events="on")
    await adjusting.adjust(pit.gm, Adjustment("Brakka", "wins", "3"))
    adjustment = await pit.value("SELECT max(id) FROM actions")
    await pit.wait(days=28)
    before = await pit.fighter("Brakka")
    await take_back(pit, adjustment)
    told = await pit.notices(Announcement), await pit.value("SELECT count(*) FROM inbox")
    await pit.wait()
    after = await pit.fighter("Brakka")
    assert (after.wins, after.sheet, after.balance) == (0, before.sheet, before.balance)
    assert (await pit.notices(Announcement), await pit.value("SELECT count(*) FROM inbox")) == told


async def test_undoing_a_pause_or_a_resume_moves_a_deadline_by_the_time_spent_paused(pit):
    await challenges.issue(pit.red, Challenge("Solène"))
    due = (await pit.match(1)).due_at
    await calendar.pause(pit.gm)
    await pit.wait(days=7)
    await take_back(pit)
    assert (await pit.match(1)).due_at - due == timedelta(days=7)
    await calendar.pause(pit.gm)
    await pit.wait(days=7)
    await calendar.resume(pit.gm)
    await take_back(pit)
    await calendar.resume(pit.gm)
    assert (await pit.match(1)).due_at - due == timedelta(days=14)


@pytest.mark.parametrize(("days", "fights"), [(0, 1), (3, 0)])
async def test_undoing_a_resume_leaves_no_play_dated_after_the_pause(pit, days, fights):
    await calendar.pause(pit.gm)
    await calendar.resume(pit.gm)
    resumed = await pit.value("SELECT max(id) FROM actions")
    await pit.wait(days=days)
    await pit.fight(pit.red, "Solène", pit.blue)
    await take_back(pit, resumed)
    assert await pit.value("SELECT count(*) FROM matches") == fights


async def test_a_match_that_is_resumed_during_a_pause_begins_when_the_league_does(pit):
    await pit.fight(pit.red, "Solène", pit.blue)
    result = await pit.value("SELECT max(id) FROM actions")
    await calendar.pause(pit.gm)
    await pit.wait(days=5)
    await take_back(pit, result)
    await moderation.resume(pit.gm, 1)
    await calendar.resume(pit.gm)
    await pit.wait()
    assert (await pit.match(1)).status == "done"
