"""Fighters whom the release stored get a free rebuild where their game has been rebalanced since."""

from dataclasses import replace

from bot.games.wrestling.talent import finisher_bonus
from bot.league.core.scheduler import Scheduler
from bot.league.players import creation, home
from bot.store.fighters import Fighter
from tests.games.wrestling.ring import bout_of, built
from tests.release.kept import MATCHES, reopened, select

TOLD = """SELECT game, count(*) FROM inbox JOIN leagues ON leagues.id = league_id
          WHERE text LIKE '%one free rebuild%' GROUP BY game ORDER BY game"""
PLAYED = """SELECT game, count(*) FROM fighters JOIN leagues ON leagues.id = league_id
            WHERE owner_id AND status NOT IN ('dead', 'retired') AND game IN ('arena', 'wrestling')
            GROUP BY game ORDER BY game"""


async def test_each_player_is_told_once_and_rebuilds_once_with_the_career_whole(tmp_path):
    async with reopened(tmp_path, MATCHES) as hall:
        for _ in range(2):
            await Scheduler(hall.office).run_due()
        assert await select(hall, TOLD) == await select(hall, PLAYED) != []
        player = hall.player(1000)
        charges = [each for league in (await home.home(player)).memberships for each in league.charges]
        games = dict(await select(hall, "SELECT id, game FROM leagues"))
        before = next(each.fighter for each in charges if games[each.fighter.league_id] == "arena")
        assert before.may_rebuild
        await creation.start_rebuild(player, before.id)
        await creation.start_from(player, before.league_id, "Pilgrim")
        await creation.confirm(player, before.league_id)
        after = await hall.read(lambda s: s.db.get(Fighter, before.id))
        assert (after.record, after.balance, after.may_rebuild) == (before.record, before.balance, False)
        assert '"weapon":"Quarterstaff"' in after.sheet


def test_a_released_match_shows_the_finisher_bonus_of_its_day():
    bout = bout_of(built(technique=2), built(technique=3))
    assert [finisher_bonus(bout, seat) for seat in (0, 1)] == [1, 1]
    assert [finisher_bonus(replace(bout, edition=1), seat) for seat in (0, 1)] == [0, 1]
