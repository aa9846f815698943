"""What each action overwrote, recorded by triggers, so that no feature needs undo code of its own."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from bot.store import dependence, packing, schema
from bot.store.rows import Db

_SHEET = "sheet"  # most of what the journal holds, so it is kept packed


@dataclass(slots=True)
class Change:
    """One row that was inserted, updated or deleted, with the values that it lost."""

    table: str
    row_id: int
    op: str
    old: dict[str, object] = field(default_factory=dict)


class Clash(Exception):
    """Restoring a row would break a constraint."""

    def __init__(self, change: Change, *, duplicate: bool, name: str) -> None:
        self.table, self.duplicate, self.name = change.table, duplicate, name


def install(db: Db) -> None:
    """Create this connection's triggers on every table of game state."""
    db.run("CREATE TEMP TABLE acting (action_id INTEGER)")
    for table, columns in schema.tables(db).items():
        if table in schema.BOOKKEEPING:
            continue
        for op, row in (("insert", "new"), ("update", "old"), ("delete", "old")):
            lines = ["SELECT NULL AS col, NULL AS was"]
            if op != "insert":
                changed = " WHERE old.{0} IS NOT new.{0}" if op == "update" else ""
                olds = {
                    name: f"packed_sheet(old.{name})" if name == _SHEET else f"old.{name}"
                    for name in columns
                    if name != "id"
                }
                lines += [f"SELECT '{name}', {old}{changed.format(name)}" for name, old in olds.items()]
            db.run(
                f"""CREATE TEMP TRIGGER journal_{table}_{op} AFTER {op} ON main.{table} BEGIN
                    INSERT INTO journal (action_id, tbl, row_id, op, col, old)
                    SELECT action_id, '{table}', {row}.id, '{op}', col, was
                    FROM acting CROSS JOIN ({" UNION ALL ".join(lines)});
                END"""
            )


def start(db: Db, action_id: int) -> None:
    """Record the changes that follow under this action."""
    db.run("INSERT INTO acting VALUES (?)", action_id)


def stop(db: Db) -> None:
    """Leave the changes that follow out of the journal."""
    db.run("DELETE FROM acting")


def covers(db: Db, action_id: int) -> bool:
    """Say whether an action's changes are still on record."""
    return bool(db.value("SELECT 1 FROM journal WHERE action_id = ? LIMIT 1", action_id))


def dependants(db: Db, action_id: int, *, ignoring: str = "") -> list[int]:
    """Return an action, and every later one that touched the same rows, or the rows of those, and so on.

    A match that was never fought passes nothing on through its fighters or its title, and what is `set_apart` is
    linked only by the columns that it changed. Actions of the weight `ignoring` count as if they had never been.
    """
    return dependence.chain(db, action_id, ignoring)


def set_apart(db: Db, action_id: int) -> None:
    """Make an action's updates so far no part of play: neither is undone with the other."""
    db.run("UPDATE journal SET op = ? WHERE action_id = ? AND op = 'update'", dependence.APART, action_id)


def about(db: Db, table: str, row_id: int) -> list[int]:
    """Return the actions on record that touched a row, oldest first."""
    sql = "SELECT DISTINCT action_id FROM journal WHERE tbl = ? AND row_id = ? AND col IS NULL ORDER BY action_id"
    return db.column(sql, table, row_id)


def revert(db: Db, action_ids: Collection[int]) -> list[Change]:
    """Put back what these actions changed, newest first, and drop them from the journal."""
    changes: list[Change] = []
    for action_id in sorted(action_ids):
        lines = db.run("SELECT tbl, row_id, op, col, old FROM journal WHERE action_id = ? ORDER BY id", action_id)
        for table, row_id, op, column, old in lines.fetchall():
            if column is None:
                changes.append(Change(table, row_id, op))
            else:
                changes[-1].old[column] = packing.unpacked(old) if column == _SHEET else old
        db.run("DELETE FROM journal WHERE action_id = ?", action_id)
    for change in reversed(changes):
        try:
            _restore(db, change)
        except sqlite3.IntegrityError as error:
            named = "name" in schema.tables(db)[change.table]
            name = named and db.value(f"SELECT name FROM {change.table} WHERE id = ?", change.row_id)
            duplicate = error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_UNIQUE
            raise Clash(change, duplicate=duplicate, name=str(change.old.get("name") or name or "")) from error
    return changes


def _restore(db: Db, change: Change) -> None:
    values = (*change.old.values(), change.row_id)
    if change.op == "insert":
        db.rewrite(f"DELETE FROM {change.table} WHERE id = ?", change.row_id)
    elif change.op == "delete":
        columns = ", ".join(change.old)
        db.rewrite(f"INSERT INTO {change.table} ({columns}, id) VALUES ({'?, ' * len(change.old)}?)", *values)
    elif change.old:
        assignments = ", ".join(f"{name} = ?" for name in change.old)
        db.rewrite(f"UPDATE {change.table} SET {assignments} WHERE id = ?", *values)


def forget_league(db: Db, league_id: int) -> None:
    """Make everything that a league has done so far final."""
    db.run("DELETE FROM journal WHERE action_id IN (SELECT id FROM actions WHERE league_id = ?)", league_id)


def prune(db: Db, before: datetime, limit: int) -> int:
    """Drop the oldest actions from before a moment, each one whole. Return how many lines went."""
    newest = db.value(
        """SELECT max(action_id) FROM (SELECT action_id FROM journal ORDER BY action_id LIMIT ?)
           JOIN actions ON actions.id = action_id WHERE at < ?""",
        limit,
        before,
    )
    return db.run("DELETE FROM journal WHERE action_id <= ?", newest).rowcount


def touched(db: Db, action_ids: Collection[int], table: str) -> set[int]:
    """Return the rows of one table that these actions were about."""
    sql = "SELECT row_id FROM journal WHERE action_id = ? AND tbl = ? AND col IS NULL"
    return {row_id for action_id in action_ids for row_id in db.column(sql, action_id, table)}
