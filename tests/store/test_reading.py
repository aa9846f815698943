import threading

from bot.store.database import Database

COUNT_TO = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT max(i) FROM n"


async def test_a_quick_read_stays_on_the_event_loop_and_a_slow_one_leaves_it(tmp_path):
    async def count_to(number):
        return await database.read(lambda db: (db.value(COUNT_TO, number), threading.get_ident() == loop))

    loop = threading.get_ident()
    async with Database(tmp_path / "league.db") as database:
        assert await count_to(3_000_000) == (3_000_000, False)
        assert await count_to(3) == (3, True)
