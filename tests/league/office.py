"""Steps that the tests of shows, tournaments and the digest share."""

from bot.league.gm import undo
from bot.league.players import roleplay
from bot.store.campaign import EstateRow
from bot.store.schools import School

NAMES = ("Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir")


def _add_school(db, school):
    """Add a school without beginning the campaign's weeks."""
    db.add(school)
    db.add(EstateRow(league_id=school.league_id, school_id=school.id, founded=1, heard=1))


async def stock(hall, game, count, **settings):
    """Found a league of fighters with a player each. Return the players by their fighters' names."""
    await hall.found(game, **settings)
    players = {name: hall.player(10 + number) for number, name in enumerate(NAMES[:count])}
    for name, who in players.items():
        if hall.game.campaign:
            school = School(
                league_id=hall.league.id, name=name, key=name.lower(), colour="#aa0000", owner_id=who.user_id
            )
            await hall.office.database.write(lambda db, school=school: _add_school(db, school))
        await hall.enter(who, name)
    await hall.wait()
    return players


async def promo(hall, who, words):
    fighter_id, kind, _ = await roleplay.form(who, None, "")
    await roleplay.post(who, fighter_id, kind, {"post": words})


async def take_back(hall, words):
    """Undo the latest action whose summary has these words."""
    found = await hall.value("SELECT max(id) FROM actions WHERE instr(summary, ?) AND weight != 'final'", words)
    await undo.undo(hall.gm, found, (await undo.preview(hall.gm, found)).digest)
    await hall.wait()


async def undo_result(hall, match_id):
    await take_back(hall, f". (match #{match_id})")


async def column(hall, sql):
    return await hall.read(lambda s: s.db.column(sql))


async def phases(hall):
    return await column(hall, "SELECT status || iif(paused, ', paused', '') FROM matches ORDER BY id")
