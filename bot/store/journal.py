"""What each action overwrote, recorded by triggers, so that no feature needs undo code of its own."""

import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial

from bot.store import dependence, packing, schema, shorthand
from bot.store.rows import Db
from bot.store.shorthand import Op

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
        self.table, self.row_id, self.duplicate, self.name = change.table, change.row_id, duplicate, name


def _trigger(table: str, columns: Sequence[str], op: str) -> str:
    """Write the trigger for one kind of change. An update of nothing is recorded only as a row's first touch.

    The action is read by subqueries, since a join with `acting` would make SQLite build a table for each insert.
    """
    row = "new" if op == "insert" else "old"
    lost = {name: f"old.{name} IS NOT new.{name}" if op == "update" else "1" for name in columns if name != "id"}
    known = f"""SELECT 1 FROM journal INDEXED BY journal_by_row
                WHERE row_id = old.id AND action_id = acting.action_id AND tbl = '{table}'"""
    worth_a_line = " OR ".join([*lost.values(), f"NOT EXISTS ({known})"]) if op == "update" else "1"
    action = "(SELECT action_id FROM acting)"
    latest = f"(SELECT max(line) FROM journal WHERE action_id = {action})"
    olds = " UNION ALL ".join(
        f"SELECT {shorthand.key_of(columns, name)} AS col, "
        f"{'packed_sheet' if name == _SHEET else ''}(old.{name}) AS was WHERE {changed}"
        for name, changed in lost.items()
    )
    values = f"INSERT INTO overwritten SELECT {action}, {latest}, col, was FROM ({olds});"
    return f"""CREATE TEMP TRIGGER journal_{table}_{op} AFTER {op} ON main.{table}
    WHEN EXISTS (SELECT 1 FROM acting WHERE {worth_a_line}) BEGIN
        INSERT INTO journal VALUES ({action}, coalesce({latest}, 0) + 1, '{table}', {row}.id, {Op[op.upper()]});
        {values if lost and op != "insert" else ""}
    END"""


def install(db: Db) -> None:
    """Create this connection's triggers on every table of game state."""
    db.run("CREATE TEMP TABLE acting (action_id INTEGER)")
    for table, columns in schema.tables(db).items():
        if table not in schema.BOOKKEEPING:
            for op in ("insert", "update", "delete"):
                db.run(_trigger(table, columns, op))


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
    db.run("UPDATE journal SET op = ? WHERE action_id = ? AND op = ?", Op.APART, action_id, Op.UPDATE)


def about(db: Db, table: str, row_id: int) -> list[int]:
    """Return the actions on record that touched a row, oldest first."""
    sql = "SELECT DISTINCT action_id FROM journal WHERE tbl = ? AND row_id = ? ORDER BY action_id"
    return db.column(sql, table, row_id)


def revert(db: Db, action_ids: Collection[int]) -> list[Change]:
    """Put back what these actions changed, newest first, and drop them from the journal."""
    changes: list[Change] = []
    columns = cache(partial(schema.columns_of, db))
    for action_id in sorted(action_ids):
        sql = "SELECT line, tbl, row_id, op FROM journal WHERE action_id = ? ORDER BY line"
        lines = {line: Change(table, row_id, Op(op).name.lower()) for line, table, row_id, op in db.run(sql, action_id)}
        for line, key, old in db.run("SELECT line, col, old FROM overwritten WHERE action_id = ?", action_id):
            column = shorthand.name_of(columns(lines[line].table), key)
            lines[line].old[column] = packing.unpacked(old) if column == _SHEET else old
        changes += lines.values()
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
    sql = "SELECT row_id FROM journal WHERE action_id = ? AND tbl = ?"
    return {row_id for action_id in action_ids for row_id in db.column(sql, action_id, table)}
