from datetime import date, timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league.crowd import annals, picks, seasons, tipsters
from bot.league.crowd.picks import On
from bot.league.crowd.points import tallies
from bot.league.crowd.seasons import SeasonFinale, SeasonOpens
from bot.league.fights import challenges
from bot.league.fights.challenges import Challenge
from bot.league.fights.written import Written
from bot.league.gm import calendar
from bot.league.moving import spreadsheets
from bot.league.shows import fight_night, written_results
from bot.store.matches import Result
from bot.store.seasons import Fought, Showing
from tests.league.crowd.stands import take_back
from tests.league.moving.movers import abroad, emigrate

HOUSE = 100  # and up


def scored(*wins):
    """Score wins, each given as its day, its winner and its loser."""

    def match(day, winner, loser):
        seats = [Showing(winner, 0, Result.WIN, 0, False), Showing(loser, 1, Result.LOSS, 0, loser >= HOUSE)]
        return Fought(0, date(2027, 1, 1) + timedelta(day), False, seats)

    return [(who, tally.points, tally.best_run) for who, tally in tallies(match(*each) for each in wins).items()]


def test_a_foe_gives_points_once_a_week():
    assert scored((0, 1, 2), (1, 1, 2), (6, 1, 2), (7, 1, 2), (7, 2, 1)) == [(1, 6, 2), (2, 3, 1)]


def test_no_number_of_wins_over_the_house_outranks_one_over_a_player():
    farming = [(day, 1, HOUSE + day % 5) for day in range(50)]
    assert scored(*farming, (51, 2, 3)) == [(2, 3, 1), (1, 3, 3), (3, 0, 0)]


@pytest.fixture
async def pit(hall):
    await hall.found("wrestling")
    for who, name in ((hall.red, "Ada"), (hall.blue, "Bo"), (hall.green, "Cy")):
        await hall.enter(who, name)
    return hall


async def beat(pit, winner, loser):
    await written_results.record(pit.gm, Written(winner, loser))
    return await pit.value("SELECT max(id) FROM actions")


async def lines(who, number=None):
    return [(each.holder, each.points) for each in (await annals.view(who, number)).table]


async def test_a_season_ends_with_a_champion_and_awards_and_the_next_starts_afresh(pit):
    await beat(pit, "Cy", "Ada")  # in the same second, but before it
    await seasons.start(pit.gm, "Spring", 2)
    await beat(pit, "Ada", "Bo")
    await pit.wait(days=8)
    await pit.enter(pit.player(9), "Di")
    for pair in (("Ada", "Bo"), ("Ada", "Cy"), ("Di", "Ada")):
        await beat(pit, *pair)
    await pit.wait(days=5, hours=11)
    assert await pit.notices(SeasonFinale) == []
    await pit.wait(hours=1)
    spring = await annals.view(pit.red, 1)
    assert (spring.champion.holder, annals.dates(spring.season)) == ("Ada", "4 January 2027 to 17 January 2027")
    assert await lines(pit.red, 1) == [("Ada", 9), ("Di", 3), ("Cy", 0), ("Bo", 0)]
    assert [(each.kind, each.holder, each.detail) for each in spring.awards[1:]] == [
        ("upset", "Di", "Beat Ada"),
        ("streak", "Ada", "3 wins in a row"),
        ("newcomer", "Di", "1–0 since their debut"),
    ]
    assert (spring.awards[0].kind, spring.awards[0].holder) == ("fight", "Ada vs Di")
    now = await annals.view(pit.red)
    assert (now.season.name, now.season.last_day, now.table) == ("Season 2", date(2027, 1, 31), [])
    assert (await pit.fighter("Ada")).wins == 3
    assert (await annals.hall_of_fame(pit.red, 1)).honoured == [
        ("Ada", ["champion", "streak"]),
        ("Di", ["upset", "newcomer"]),
    ]


async def test_a_season_waits_out_a_pause_and_a_dead_league_hears_nothing(pit):
    await seasons.start(pit.gm, weeks=1)
    await pit.wait(days=7)
    assert (await annals.view(pit.red)).season.last_day == date(2027, 1, 17)
    await beat(pit, "Ada", "Bo")
    await calendar.pause(pit.gm)
    await pit.wait(days=30)
    await calendar.resume(pit.gm)
    await pit.wait(days=6)
    assert await pit.notices(SeasonFinale) == []
    await calendar.advance(pit.gm, 1)
    await pit.wait()
    assert len(await pit.notices(SeasonFinale)) == 1


async def test_a_finished_season_follows_the_undoing_of_a_result_and_of_its_own_end(pit):
    await seasons.start(pit.gm, weeks=1)
    await beat(pit, "Cy", "Bo")
    await pit.enter(pit.player(9), "Di")
    await beat(pit, "Ada", "Di")
    mistake = await beat(pit, "Ada", "Bo")
    await pit.office.database.write(lambda db: db.run("DELETE FROM outbox"))
    await pit.wait(days=7)
    ended = await pit.value("SELECT max(id) FROM actions WHERE summary LIKE 'Ada won Season 1%'")
    assert (await take_back(pit, mistake)).dependants == []
    assert (await annals.view(pit.red, 1)).champion.holder == "Cy"
    await take_back(pit, ended)
    await pit.wait(days=2)
    assert ((await annals.view(pit.red)).season.number, await pit.value("SELECT count(*) FROM laurels")) == (1, 0)
    await pit.wait(days=1)
    assert (await annals.view(pit.red)).past[0][1] == "Cy"


@pytest.mark.parametrize(("older", "opened"), [(False, 1), (True, 0)])
async def test_fight_night_starts_a_season_unless_the_league_is_older_than_seasons(pit, older, opened):
    await pit.office.database.write(lambda db: db.run("UPDATE leagues SET predates_seasons = ?", older))
    await fight_night.start(pit.gm)
    assert len(await pit.notices(SeasonOpens)) == opened


async def test_only_a_gm_starts_or_ends_a_season_and_only_one_runs(pit):
    for who, weeks, words in ((pit.red, 1, "Only a GM"), (pit.gm, 0, "from 1 to 104"), (pit.gm, 105, "from 1 to 104")):
        with pytest.raises(Refusal, match=words):
            await seasons.start(who, weeks=weeks)
    await seasons.start(pit.gm)
    with pytest.raises(Refusal, match="still being played"):
        await seasons.start(pit.gm)
    with pytest.raises(Refusal, match="Only a GM"):
        await seasons.end(pit.red, 1)
    assert await seasons.end(pit.gm, 1) == "Ended the season. Season 1 had no champion."
    await seasons.start(pit.gm)
    with pytest.raises(Refusal, match="Season 1 is over already"):
        await seasons.end(pit.gm, 1)


async def test_seasons_and_picks_move_with_their_league(pit):
    await seasons.start(pit.gm)
    ada = await pit.fighter("Ada")
    for match_id in (1, 2, 3):
        await challenges.issue(pit.red, Challenge("Bo"))
        for fan, fighter_id in ((pit.player(10), ada.id), (pit.player(11), ada.id + 1)):
            await picks.pick(fan, On.MATCH, match_id, fighter_id)
        if match_id == 1:
            await challenges.accept(pit.blue, 1, {})
            await pit.wait()
        elif match_id == 2:
            await take_back(pit)
    await seasons.end(pit.gm, 1)
    await emigrate(pit)
    here, there = [await annals.view(who) for who in (pit.red, abroad(pit.red))]
    assert there.poster == here.poster
    assert (there.awards[0].match_id, there.awards[-1].detail) == (4, "20 points, 1 of 1 right")
    assert (await tipsters.leaders(abroad(pit.red))).rows == (await tipsters.leaders(pit.red)).rows
    assert await pit.value("SELECT group_concat(match_id) FROM picks WHERE league_id = 2") == "4,4,5,5"
    sheets = await spreadsheets.standings(pit.gm, 1)
    assert [row[4] for row in sheets["Seasons"][1:]] == ["Champion", "Fight of the season", "Best tipster", 1, 2]
    assert [row[2:] for row in sheets["Picks"][1:]] == [(20, 1, 1), (0, 0, 1)]
