import pytest

from bot.league.fighters import roster
from bot.league.fights.written import Written
from bot.league.gm import calendar
from bot.league.moving import spreadsheets
from bot.league.shows import written_results
from tests.league.office import stock


async def ranked(hall):
    return [rank.fighter.name for rank in (await roster.rankings(hall.gm))[1]]


async def test_the_idle_drop_out_once_others_have_fought_on_and_return_with_a_fight(hall):
    await stock(hall, "duel", 5)
    await written_results.record(hall.gm, Written("Ash", "Birch"))
    await calendar.advance(hall.gm, 27)
    await written_results.record(hall.gm, Written("Cedar", "Dogwood"))
    assert await ranked(hall) == ["Ash", "Cedar", "Birch", "Dogwood", "Elm"]
    await calendar.advance(hall.gm, 1)
    assert await ranked(hall) == ["Cedar", "Dogwood"]
    exported = (await spreadsheets.standings(hall.gm, 1))["Roster"][1:]
    assert [row[0] for row in exported] == [1, 2, None, None, None]
    assert all(row[2] for row in exported)
    await written_results.record(hall.gm, Written("Ash", "Dogwood"))
    assert await ranked(hall) == ["Ash", "Cedar", "Dogwood"]
    await calendar.advance(hall.gm, 28)
    assert len(await ranked(hall)) == 5


@pytest.mark.parametrize("game", ["arena", "wrestling"])
async def test_only_the_first_win_over_the_weakest_house_fighter_gains_anything(hall, game):
    (who,) = (await stock(hall, game, 1)).values()
    gains = []
    while len(gains) < 3:
        before = (await roster.rankings(who))[1][0].standing.score
        if (await hall.fight(who, hall.game.builder.house[0].name)).winner == 0:
            gains.append((await roster.rankings(who))[1][0].standing.score > before)
        await hall.wait(days=15)
    assert gains == [True, False, False]


async def test_a_pause_does_not_count_towards_a_newcomers_idle_days(hall):
    await stock(hall, "duel", 3)
    await calendar.pause(hall.gm)
    await hall.wait(days=40)
    await calendar.resume(hall.gm)
    await written_results.record(hall.gm, Written("Ash", "Birch"))
    await hall.wait(days=27)
    assert await ranked(hall) == ["Ash", "Birch", "Cedar"]
    await written_results.record(hall.gm, Written("Ash", "Birch"))
    await hall.wait(days=1)
    assert await ranked(hall) == ["Ash", "Birch"]


async def test_results_of_one_second_keep_their_order_though_the_calendar_skips_between_them(hall):
    await stock(hall, "duel", 3)
    for pair in (("Birch", "Cedar"), ("Ash", "Birch")):
        await written_results.record(hall.gm, Written(*pair))
    await calendar.advance(hall.gm, 2)
    await written_results.record(hall.gm, Written("Birch", "Ash"))
    assert (await roster.sheet(hall.gm, "Ash")).form == ["win", "loss"]
