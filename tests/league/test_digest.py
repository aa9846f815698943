from datetime import date

from bot.league import digest
from bot.league.digest import WeeklyDigest
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.league.gm import calendar, moderation, titles
from bot.league.tournaments import entries
from tests.league.office import phases, promo, stock, take_back, undo_result


async def win(hall, winner, loser, title=""):
    await booking.book(hall.gm, Booking(winner, loser, title=title))
    await hall.wait()
    await moderation.end(hall.gm, await hall.value("SELECT max(id) FROM matches"), winner)


async def test_a_digest_tells_its_own_week_and_what_is_coming(hall):
    players = await stock(hall, "duel", 3)
    await titles.create(hall.gm, "The Ford", "world")
    await win(hall, "Ash", "Birch", "The Ford")
    await win(hall, "Birch", "Cedar")
    await hall.wait(days=7)
    await win(hall, "Cedar", "Ash", "The Ford")
    await win(hall, "Cedar", "Birch")
    await win(hall, "Cedar", "Birch")
    await promo(hall, players["Cedar"], "Count them.")
    await entries.create(hall.gm, entries.Plan("Cup"))
    await calendar.advance(hall.gm, 7)
    await hall.wait()

    _, notice = await hall.notices(WeeklyDigest)
    assert (notice.since, notice.until) == (date(2027, 1, 11), date(2027, 1, 18))
    week = await digest.compose(hall.red, notice)
    assert week.results == ["Cedar beats Ash by ruling.", *["Cedar beats Birch by ruling."] * 2]
    assert week.honours == ["Cedar won The Ford."]
    assert week.upsets == ["Cedar (No. 3) beat Ash (No. 1)."]
    assert (week.movers[0].fighter.name, week.movers[0].moved) == ("Cedar", 2)
    assert [(fighter.name, fighter.streak) for fighter in week.streaks] == [("Cedar", 3)]
    assert week.quotes == [("Cedar", "Count them.")]
    assert [text for text, _ in week.coming] == ["Cup: sign-up closes, with 0 in so far"]


async def test_an_empty_week_and_a_league_that_wants_none_are_silent(hall):
    await stock(hall, "duel", 2)
    await hall.wait(days=7)
    await hall.set(digest="off")
    await win(hall, "Ash", "Birch")
    await hall.wait(days=7)
    assert await hall.notices(WeeklyDigest) == []


async def test_it_comes_once_as_monday_begins_in_the_leagues_zone_and_no_undo_involves_it(hall):
    await stock(hall, "duel", 2, timezone="Tokyo")
    await win(hall, "Ash", "Birch")
    await hall.wait(days=6, hours=2)
    assert len(await hall.notices(WeeklyDigest)) == 0
    await hall.wait(hours=1)
    await undo_result(hall, 1)
    assert await phases(hall) == ["live, paused"]
    assert len(await hall.notices(WeeklyDigest)) == 1


async def test_it_follows_a_calendar_that_an_undo_put_back(hall):
    await stock(hall, "duel", 2)
    await calendar.advance(hall.gm, 60)
    await hall.wait()
    await take_back(hall, "Advanced the calendar")
    await win(hall, "Ash", "Birch")
    await hall.wait(days=7)
    assert [notice.since for notice in await hall.notices(WeeklyDigest)] == [date(2027, 1, 4)]


async def test_it_reads_the_same_after_later_weeks_have_been_played(hall):
    players = await stock(hall, "duel", 3)
    await titles.create(hall.gm, "The Ford", "world")
    for title in ("The Ford", "", ""):
        await win(hall, "Birch", "Ash", title)
    await titles.vacate(hall.gm, 1)
    await hall.wait(days=7)
    (notice,) = await hall.notices(WeeklyDigest)
    for title in ("The Ford", "", "", ""):
        await win(hall, "Ash", "Birch", title)
    await promo(hall, players["Ash"], "Later words.")
    await entries.create(hall.gm, entries.Plan("Cup"))

    week = await digest.compose(hall.red, notice)
    assert week.honours == ["Birch won The Ford.", "The Ford is vacant, after the reign of Birch."]
    assert [(fighter.name, fighter.streak) for fighter in week.streaks] == [("Birch", 3), ("Ash", -3)]
    assert (week.leader.fighter.name, week.quotes, week.coming) == ("Birch", [], ())
