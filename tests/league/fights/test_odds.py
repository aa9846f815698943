import asyncio

import pytest

from bot.engine.errors import Refusal
from bot.engine.simulation import tally
from bot.league.fights import odds, sparring
from bot.league.gm import adjusting
from bot.league.gm.adjusting import Adjustment
from tests.league.office import stock


@pytest.fixture(autouse=True)
async def few_bouts(hall, worker, monkeypatch):
    monkeypatch.setattr(odds, "MOST_BOUTS", 60)
    monkeypatch.setattr(odds, "SECONDS", 60)
    monkeypatch.setattr(hall.office, "worker", worker)


async def test_odds_follow_todays_sheets_and_count_past_meetings(hall):
    players = await stock(hall, "arena", 2, odds_cooldown=0, death="off")
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    await hall.wait(days=20)
    even = await odds.forecast(hall.red, "ash", "BIRCH")
    await adjusting.adjust(hall.gm, Adjustment("Ash", "wounds_lost", "+6"))
    hurt = await odds.forecast(hall.red, "Ash", "Birch")
    assert hurt.tally.wins[0] < even.tally.wins[0]
    assert (even.tally.bouts, even.endings.total(), even.bout.history.record.fights) == (60, 60, 1)


@pytest.mark.parametrize(
    ("game", "field", "secret"), [("schools", "disposition", "aggressive"), ("wrestling", "stratagem", "ambush")]
)
async def test_what_a_sheet_does_not_show_does_not_move_the_odds(hall, game, field, secret):
    await stock(hall, game, 2, odds_cooldown=0)
    before = await odds.forecast(hall.red, "Ash", "Birch")
    plant = f"UPDATE fighters SET sheet = json_set(sheet, '$.{field}', '{secret}') WHERE name = 'Ash'"
    await hall.office.database.write(lambda db: db.run(plant))
    after = await odds.forecast(hall.red, "Ash", "Birch")
    assert getattr(await hall.sheet("Ash"), field) == secret != getattr(after.bout.entrants[0].sheet, field)
    assert after.endings == before.endings


@pytest.mark.parametrize("seconds", [0, 60])
async def test_odds_add_up_to_the_same_however_they_are_sliced(hall, worker, monkeypatch, seconds):
    async def here(job, *args):
        return job(*args)

    monkeypatch.setattr(worker, "run", here)
    monkeypatch.setattr(sparring, "SLICE", seconds)
    monkeypatch.setattr(odds, "MOST_BOUTS", 20)
    monkeypatch.setattr(odds, "SECONDS", 60)
    await hall.found("arena")
    found = await odds.forecast(hall.player(1), *(each.name for each in hall.game.builder.house[:2]))
    assert found.tally == tally(hall.game, found.bout, sparring.SEED, range(20))
    assert found.endings.total() == 20


async def test_a_game_without_dice_gets_no_chances(hall):
    await stock(hall, "duel", 2)
    found = await odds.forecast(hall.red, "Ash", "Birch")
    assert found.tally.bouts == 0
    assert {outcome.winner for outcome in found.foregone} in ({0, 1}, {None})


async def test_the_cooldown_is_per_player_and_a_typo_does_not_start_it(hall):
    await stock(hall, "arena", 2)
    with pytest.raises(Refusal, match="Did you mean Birch"):
        await odds.forecast(hall.red, "Ash", "Birsh")
    await odds.forecast(hall.red, "Ash", "Birch")
    await hall.wait(seconds=5)
    with pytest.raises(Refusal, match="15 seconds"):
        await odds.forecast(hall.red, "Ash", "Birch")
    await odds.forecast(hall.blue, "Ash", "Birch")
    await hall.set(odds="off")
    with pytest.raises(Refusal, match="turned off"):
        await odds.forecast(hall.green, "Ash", "Birch")


async def test_many_askers_keep_one_slice_in_the_workers_queue(hall, worker, monkeypatch):
    await stock(hall, "arena", 2)
    run, queue, depths = worker.run, [], []

    async def counting(job, *args):
        queue.append(job)
        depths.append(len(queue))
        try:
            return await run(job, *args)
        finally:
            queue.pop()

    monkeypatch.setattr(worker, "run", counting)
    await asyncio.gather(*(odds.forecast(hall.player(50 + n), "Ash", "Birch") for n in range(5)))
    assert set(depths) == {1}
