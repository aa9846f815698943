"""A timer is the `due_at` column of the row that waits."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.store.rows import Db, Row

RUNNING = "(SELECT paused_at IS NULL FROM leagues WHERE leagues.id = league_id)"
"""The condition that holds back the timers of a paused league."""


class Among(NamedTuple):
    """What is wanted of a listing: whether it has one row, or its first so many. By default, all of it."""

    row_id: int | None = None
    limit: int = -1

    def ids(self, db: Db, sql: str, *params: object) -> list[int]:
        """Run a query of ids. SQLite takes the narrowing into it, so a backlog is not listed again for each row."""
        if self.row_id is None:
            return db.column(f"{sql} LIMIT ?", *params, self.limit)
        return db.column(f"SELECT id FROM ({sql}) WHERE id = ?", *params, self.row_id)


ALL = Among()


def due(db: Db, shape: type[Row], now: datetime, limit: int) -> list[int]:
    """Return the rows whose time has come, the longest overdue first."""
    sql = f"SELECT id FROM {shape.table} WHERE due_at <= ? AND {RUNNING} ORDER BY due_at, id LIMIT ?"
    return db.column(sql, now, limit)


def is_due(db: Db, shape: type[Row], row_id: int, now: datetime) -> bool:
    """Say whether a row's time has come."""
    return bool(db.value(f"SELECT 1 FROM {shape.table} WHERE id = ? AND due_at <= ? AND {RUNNING}", row_id, now))


def postpone(db: Db, shape: type[Row], columns: tuple[str, ...], gap: timedelta, league_id: int | None) -> None:
    """Move these instants on every waiting row, in one league or in all that are running."""
    moved = ", ".join(f"{name} = {name} + ?1" for name in columns)
    scope = f"(league_id = ?2 OR ?2 IS NULL AND {RUNNING})"
    sql = f"UPDATE {shape.table} SET {moved} WHERE due_at IS NOT NULL AND {scope}"
    db.rewrite(sql, int(gap.total_seconds()), league_id)


def shift(db: Db, shape: type[Row], column: str, gap: timedelta, status: str | None = None) -> None:
    """Move an instant in all running leagues: on every row that has it, or on those of one status."""
    wanted = "status = ?2" if status else "?2 IS NULL"
    sql = f"UPDATE {shape.table} SET {column} = {column} + ?1 WHERE {column} IS NOT NULL AND {wanted} AND {RUNNING}"
    db.rewrite(sql, int(gap.total_seconds()), status)


def take_days(db: Db, shape: type[Row], gap: timedelta) -> None:
    """Lower a table's `day_offset` in all running leagues, and in the journal, so that no undo brings the days back."""
    running = (
        f"SELECT id FROM {shape.table} WHERE {RUNNING if 'league_id' in shape.model_fields else 'paused_at IS NULL'}"
    )
    db.rewrite(f"UPDATE {shape.table} SET day_offset = day_offset - ? WHERE id IN ({running})", gap.days)
    sql = f"""UPDATE overwritten SET old = old - ? WHERE col = 'day_offset'
              AND (action_id, line) IN (SELECT action_id, line FROM journal WHERE tbl = ? AND row_id IN ({running}))"""
    db.run(sql, gap.days, shape.table)


def bring_back(db: Db, now: datetime, by: timedelta) -> None:
    """Move the bookkeeping that a clock's being set back has left in the future."""
    for table, column in (("outbox", "due_at"), ("posts", "retry_at"), ("absences", "since"), ("absences", "until")):
        db.rewrite(f"UPDATE {table} SET {column} = {column} - ? WHERE {column} > ?", int(by.total_seconds()), now)
