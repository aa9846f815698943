"""An old wrestling league: a year is really played, and its history is copied into the years before."""

import sqlite3
from contextlib import closing, suppress

from bot.engine.errors import Refusal
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.store import schema
from bot.store.rows import Db
from tests.support.hall import opened

FIGHTERS, MATCHES, DAYS = 40, 1000, 364
HISTORY = ("actions", "ledger", "matches", "entrants", "steps")
FIRST_ID, STRIDE = 10**7, 10**5


async def _play(folder):
    async with opened(folder) as hall:
        for table in HISTORY:  # which leaves room for the copies
            insert = "INSERT INTO sqlite_sequence VALUES (?, ?)"
            await hall.office.database.write(lambda db, table=table, sql=insert: db.run(sql, table, FIRST_ID).close())
        await hall.found("wrestling")
        for number in range(FIGHTERS):
            await hall.enter(hall.player(10 + number), f"Fighter {number}", number % 8)
        fought = attempts = 0
        for day in range(1, DAYS + 1):
            while fought < MATCHES * day // DAYS:
                attempts += 1
                one, other = attempts % FIGHTERS, (attempts * 7 + 1 + attempts // FIGHTERS) % FIGHTERS
                with suppress(Refusal):
                    await booking.book(hall.gm, Booking(f"Fighter {one}", f"Fighter {other}"))
                    fought += 1
                await hall.wait(minutes=10)
            await hall.wait(days=1)
            await timers.heartbeat(Visit(hall.office))
            await hall.office.database.write(lambda db: db.run("DELETE FROM outbox").close())


def _earlier(column, copy, days):
    if column in ("id", "action_id", "match_id", "undone_by"):
        return f"{column} - {copy * STRIDE}"
    if column in ("at", "created_at", "began_at", "ended_at"):
        return f"{column} - {days * 86400}"
    return f"date({column}, '-{days} days')" if column in ("day", "ended_on") else "NULL" if column == "key" else column


def _age(source, target, copies):
    with closing(sqlite3.connect(source)) as played, closing(sqlite3.connect(target, isolation_level=None)) as db:
        played.backup(db)
        tables = schema.tables(Db(db))
        for copy in range(1, copies):
            for table in HISTORY:
                values = ", ".join(_earlier(column, copy, copy * DAYS) for column in tables[table])
                db.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE id > {FIRST_ID}")
        earned = "(SELECT balance FROM fighters WHERE id = row_id)"  # each copy adds this, also before an undo
        db.execute(
            f"""UPDATE overwritten SET old = old + ? * {earned} FROM journal WHERE tbl = 'fighters' AND col = ?
                AND (journal.action_id, journal.line) = (overwritten.action_id, overwritten.line)""",
            [copies - 1, tables["fighters"].index("balance")],
        )
        db.execute("UPDATE fighters SET balance = balance * ?", [copies])


async def build(folder, target, matches):
    """Write a league of so many thousand matches. The year that is in the folder already is used again."""
    if not (folder / "league.db").exists():
        await _play(folder)
    _age(folder / "league.db", target, matches // MATCHES)
