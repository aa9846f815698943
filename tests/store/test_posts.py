from datetime import UTC, datetime

from bot.store import posts
from bot.store.database import Database
from bot.store.posts import Posted

PLACE = {"action_id": None, "lane": "", "match_id": None, "kind": "", "channel_id": 1, "digest": 1}


async def test_leagues_that_always_have_a_stale_post_do_not_take_every_turn(tmp_path):
    def served(db):
        for league_id in range(1, 62):
            db.add(Posted(league_id=league_id, message_id=league_id, stale=league_id < 61, **PLACE))
        return {each for _ in range(2000) for each in posts.leagues_due(db, datetime.now(UTC), [2], 3)}

    async with Database(tmp_path / "league.db") as database:
        assert await database.write(served) == {1, *range(3, 61)}
