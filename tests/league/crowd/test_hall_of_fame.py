"""Honours belong to whoever won them, whatever becomes of their name."""

import sqlite3
from contextlib import closing

import pytest

from bot.league.campaign import founding, running
from bot.league.crowd import annals, seasons
from bot.league.fights import departures
from bot.league.fights.written import Written
from bot.league.players import editing
from bot.league.shows import written_results
from bot.store import schema
from tests.league.campaign import yard
from tests.league.campaign.test_season import buy
from tests.league.crowd.stands import take_back
from tests.league.moving.movers import abroad, emigrate


@pytest.fixture
async def pit(hall):
    await hall.found("wrestling")
    for who, name in ((hall.red, "Ada"), (hall.blue, "Bo")):
        await hall.enter(who, name)
    await crown(hall, "Ada")
    return hall


async def end_the_season(hall):
    await seasons.end(hall.gm, await hall.value("SELECT max(id) FROM seasons"))


async def crown(pit, winner):
    await seasons.start(pit.gm)
    await written_results.record(pit.gm, Written(winner, "Bo"))
    await end_the_season(pit)
    await pit.wait(hours=1)


async def crowns(who, league_id=1):
    return [(name, kinds.count("champion")) for name, kinds in (await annals.hall_of_fame(who, league_id)).honoured]


async def succeed_ada(pit):
    await departures.retire(pit.red, (await pit.fighter("Ada")).id)
    await pit.enter(pit.green, "Ada")
    await crown(pit, "Ada")


def kept_again_by_the_migration(hall):
    """Return whose each laurel is, and whose the migration finds it to be."""
    whose = "SELECT kind, fighter_id, school_id FROM laurels ORDER BY id"
    with closing(sqlite3.connect(hall.office.database.path)) as today, closing(sqlite3.connect(":memory:")) as older:
        today.backup(older)
        known = older.execute(whose).fetchall()
        older.executescript(
            "ALTER TABLE laurels DROP fighter_id; ALTER TABLE laurels DROP school_id; DROP INDEX outbox_fights_by_due"
        )
        older.executescript(schema.migrations()[6])
        return known, older.execute(whose).fetchall()


async def test_a_renamed_champion_keeps_one_line_under_the_present_name(pit):
    await editing.edit(pit.red, (await pit.fighter("Ada")).id, editing.PROFILE, {"name": "Ada Prime"})
    renaming = await pit.value("SELECT max(id) FROM actions")
    assert await crowns(pit.blue) == [("Ada Prime", 1)]
    await take_back(pit, renaming)
    assert await crowns(pit.blue) == [("Ada", 1)]
    await editing.edit(pit.red, (await pit.fighter("Ada")).id, editing.PROFILE, {"name": "Ada Prime"})
    await crown(pit, "Ada Prime")
    assert await crowns(pit.blue) == [("Ada Prime", 2)]
    assert [champion for _, champion in (await annals.hall_of_fame(pit.blue, 1)).past] == ["Ada Prime", "Ada"]


async def test_taking_over_a_name_takes_none_of_its_honours_here_or_after_a_move(pit):
    await succeed_ada(pit)
    await emigrate(pit)
    assert await crowns(pit.blue) == await crowns(abroad(pit.blue), 2) == [("Ada (retired)", 1), ("Ada", 1)]
    sql = "SELECT count(*) FROM laurels JOIN fighters ON fighters.id = fighter_id WHERE fighters.league_id = ?"
    assert await pit.value(sql, 1) == await pit.value(sql, 2) == 6


async def test_older_laurels_go_to_who_had_the_name_then(pit):
    await succeed_ada(pit)
    known, found = kept_again_by_the_migration(pit)
    assert found == known
    assert len({fighter_id for kind, fighter_id, _ in found if kind == "champion"}) == 2


async def test_a_new_school_inherits_nothing_from_a_closed_one(hall):
    await yard.begin(hall)
    for player in (hall.red, hall.green):
        if player is hall.green:
            await running.leave(hall.red, (await yard.school(hall, "Oak")).key)
            await founding.found(player, "Oak", "red")
            await hall.enter(player, "Cassia")
            await seasons.start(hall.gm)
        await buy(hall, player, "feast")
        await yard.play(hall)
        await end_the_season(hall)
    await emigrate(hall)
    assert await crowns(hall.blue) == await crowns(abroad(hall.blue), 2) == [("Oak (closed)", 1), ("Oak", 1)]
    sql = "SELECT count(*) FROM laurels JOIN schools ON schools.id = school_id WHERE schools.league_id = ?"
    assert await hall.value(sql, 1) == await hall.value(sql, 2) == 6
    known, found = kept_again_by_the_migration(hall)
    assert found == known
