import asyncio
import sqlite3
import threading

import pytest

from bot.store.database import Database
from bot.store.people import Absence


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "league.db") as database:
        yield database


async def test_a_read_that_hangs_holds_up_neither_the_event_loop_nor_other_reads(database):
    disk = threading.Event()
    hung = asyncio.create_task(database.read(lambda _: disk.wait(30)))
    await asyncio.sleep(0)
    assert await database.read(lambda db: db.value("SELECT 3")) == 3
    assert not hung.done()
    disk.set()
    assert await hung


async def test_a_read_cannot_write(database):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await database.read(lambda db: db.run("DELETE FROM users"))


async def test_a_read_for_a_reply_goes_before_background_ones_which_still_get_their_turn(database):
    done = []
    reads = [database.read(lambda _, n=n: done.append(n), urgent=n == "reply", brief=True) for n in (1, 2, 3, "reply")]
    await asyncio.gather(*reads)
    assert done.index("reply") <= 1
    assert [each for each in done if each != "reply"] == [1, 2, 3]


async def test_a_value_that_is_changed_and_changed_back_is_saved_both_times(database):
    def work(db):
        spell, seen = db.add(Absence(user_id=1, since=0)), []
        for user_id in (2, 1):
            spell.user_id = user_id
            db.save(spell)
            seen.append(db.value("SELECT user_id FROM absences"))
        return seen

    assert await database.write(work) == [2, 1]


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"


async def test_a_brief_read_that_proves_long_leaves_the_event_loop_and_begins_again(database):
    loop_thread, threads = threading.get_ident(), []

    def work(db):
        threads.append(threading.get_ident() == loop_thread)
        return db.value(ENDLESS if threads[-1] else "SELECT 3")

    assert await database.read(work, brief=True) == 3
    assert threads == [True, False]
    assert await database.read(lambda db: db.value("SELECT 4"), brief=True) == 4


async def test_a_query_that_was_stopped_between_rows_is_not_compiled_anew_at_every_use(database):
    counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i != ?) SELECT i FROM n"
    loop_thread, compiled = threading.get_ident(), []
    await database.read(lambda db: db.column(counting, int(threading.get_ident() != loop_thread)), brief=True)

    def work(db):
        db._connection.set_authorizer(lambda *asked: compiled.append(asked) or sqlite3.SQLITE_OK)
        db.column(counting, 2)
        compiled.clear()
        return db.column(counting, 3), list(compiled)

    assert await database.read(work, brief=True) == ([1, 2, 3], [])


async def test_a_task_that_reads_without_a_break_lets_others_run(database):
    other = asyncio.create_task(asyncio.sleep(0))
    for _ in range(5):
        await database.read(lambda db: db.value("SELECT 1"), brief=True)
    assert other.done()


async def test_a_write_that_hangs_holds_up_neither_the_event_loop_nor_reads(database):
    disk = threading.Event()
    hung = asyncio.create_task(database.write(lambda _: disk.wait(30)))
    await asyncio.sleep(0)
    assert await database.read(lambda db: db.value("SELECT 3"), brief=True) == 3
    assert not hung.done()
    disk.set()
    assert await hung
