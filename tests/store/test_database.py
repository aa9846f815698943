import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.engine.errors import Refusal
from bot.store import audit, schema
from bot.store.database import Database


def peek(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
async def path(tmp_path):
    async with Database(tmp_path / "league.db") as database:
        await database.write(lambda db: db.run("INSERT INTO journal VALUES (1, 1, 'fighters', 1, 1)"))
    return database.path


@pytest.fixture
def release(monkeypatch):
    """Return what adds one more migration, and the number of today's format."""
    shipped = schema.migrations()
    return lambda script: monkeypatch.setattr(schema, "migrations", lambda: shipped | {999: script}), max(shipped)


async def test_a_migration_follows_a_backup_and_ends_the_reach_of_undo(path, release):
    add, today = release
    add("CREATE TABLE novelty (id INTEGER PRIMARY KEY);")
    async with Database(path):
        pass
    assert peek(path, "PRAGMA user_version") == [(999,)]
    assert peek(path, "SELECT * FROM journal") == []
    assert peek(f"{path}.format-{today}.backup", "SELECT count(*) FROM journal") == [(1,)]


async def test_a_migration_that_fails_leaves_the_database_as_it_was(path, release):
    add, today = release
    add("CREATE TABLE novelty (id INTEGER PRIMARY KEY); DROP TABLE nothing;")
    with pytest.raises(Refusal, match="Cannot open"):
        await Database(path).open()
    assert peek(path, "PRAGMA user_version") == [(today,)]
    assert peek(path, "SELECT name FROM sqlite_master WHERE name = 'novelty'") == []


async def test_a_database_from_a_newer_release_is_refused(path):
    peek(path, "PRAGMA user_version = 999")
    with pytest.raises(Refusal, match="newer Undercard"):
        await Database(path).open()


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("My league's history. " * 50)
    with pytest.raises(Refusal, match="not a database"):
        await Database(path).open()
    assert path.read_text() == "My league's history. " * 50


@pytest.mark.parametrize("keep", [True, False])
async def test_a_job_that_reads_and_then_writes_waits_for_a_lock_that_is_held_for_a_moment(path, keep):
    def work(db):
        db.value("SELECT count(*) FROM journal")
        return db.run("DELETE FROM journal").rowcount

    async with Database(path) as database:
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            asyncio.get_running_loop().call_later(0.1, other.rollback)
            assert await database.write(work, keep=keep) == 1
    assert peek(path, "SELECT count(*) FROM journal") == [(0 if keep else 1,)]


async def test_a_failed_transaction_leaves_nothing(path):
    def half(db):
        db.run("DELETE FROM journal")
        raise Refusal("No.")

    async with Database(path) as database:
        with pytest.raises(Refusal):
            await database.write(half)
        assert await database.read(lambda db: db.value("SELECT count(*) FROM journal")) == 1


async def test_every_table_of_game_state_follows_the_rules_of_undo(path):
    for name, sql in peek(path, "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"):
        if name in schema.BOOKKEEPING:
            assert "REFERENCES" not in sql, name
        else:
            assert "id INTEGER PRIMARY KEY AUTOINCREMENT" in sql, name
            assert "CASCADE" not in sql, name
            assert "league_id INTEGER NOT NULL" in sql or name == "leagues", name


async def test_the_check_finds_a_balance_that_differs_from_its_ledger(hall):
    await hall.found("arena")
    fighter = await hall.enter(hall.red, "Brakka")

    def cheat(db):
        db.run("UPDATE fighters SET balance = balance + 1 WHERE id = ?", fighter.id)
        return audit.faults(db)

    (fault,) = await hall.office.database.write(cheat, keep=False)
    assert f"balance of {fighter.balance + 1}, but its ledger adds up to {fighter.balance}" in fault
