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
    reads = [database.read(lambda _, n=n: done.append(n), urgent=n == "reply") for n in (1, 2, 3, "reply")]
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
