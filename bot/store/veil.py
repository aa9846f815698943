"""The database as it would be without the results that are still to be told, worked out from the journal."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from bot.store import schema, shorthand
from bot.store.outbox import Letter
from bot.store.rows import Db, slots
from bot.store.shorthand import Op

RowKey: TypeAlias = tuple[str, int]

_BY_ACTION = {"actions": "id", "ledger": "action_id", "inbox": "action_id"}
"""The bookkeeping that users can read, by the column that says which action wrote a row."""


@dataclass(frozen=True, slots=True)
class Veil:
    """The actions that are not to be seen yet, and the rows that they touched."""

    actions: frozenset[int]
    rows: frozenset[RowKey]


def untold(db: Db, now: datetime, league_ids: Collection[int]) -> list[Letter]:
    """Return the letters that are still to tell a result. One that a GM simply declared is no secret."""
    sql = f"""SELECT o.* FROM outbox AS o INDEXED BY outbox_untold CROSS JOIN main.actions AS a ON a.id = o.action_id
              WHERE o.league_id IN ({slots(league_ids)}) AND untold_until > ? AND (a.weight NOT IN ('ruling', 'final')
                  OR EXISTS (SELECT 1 FROM outbox WHERE lane = o.lane AND action_id = a.id AND kind = 'Story'))
              ORDER BY o.id"""
    return db.all(Letter, sql, *league_ids, now) if league_ids else []


def leagues_telling(db: Db, guild_id: int) -> list[int]:
    """Return a guild's leagues that may have something untold. This is all that a lookup pays when none has."""
    sql = """SELECT id FROM leagues WHERE guild_id = ?
             AND EXISTS (SELECT 1 FROM outbox WHERE league_id = leagues.id AND untold_until IS NOT NULL)"""
    return db.column(sql, guild_id)


def lift(db: Db, lane: str) -> None:
    """Stop hiding what a lane was to tell."""
    db.rewrite("UPDATE outbox SET untold_until = NULL WHERE lane = ?", lane)


def touched(db: Db, action_id: int) -> set[RowKey]:
    """Return the rows that an action was about."""
    return set(db.run("SELECT tbl, row_id FROM journal WHERE action_id = ?", action_id))


def over(db: Db, letters: Sequence[Letter]) -> Veil:
    """Cover the actions of these letters, what timers have queued behind them, and all that touched the same rows."""
    hidden, rows = {letter.action_id or 0 for letter in letters}, set[RowKey]()
    for lane, first in {letter.lane: letter.id for letter in reversed(letters)}.items():
        sql = """SELECT DISTINCT a.id FROM outbox AS o CROSS JOIN actions AS a ON a.id = o.action_id
                 WHERE lane = ? AND o.id > ? AND a.user_id IS NULL"""
        hidden.update(db.column(sql, lane, first))
    for league_id in {letter.league_id for letter in letters}:
        later: dict[int, set[RowKey]] = defaultdict(set)
        sql = """SELECT a.id, tbl, row_id FROM actions AS a CROSS JOIN journal ON action_id = a.id
                 WHERE league_id = ? AND a.id >= ?"""
        for action_id, table, row_id in db.run(sql, league_id, min(hidden)):
            later[action_id].add((table, row_id))
        for action_id in sorted(later):
            if action_id in hidden or not rows.isdisjoint(later[action_id]):
                hidden.add(action_id)
                rows |= later[action_id]
    return Veil(frozenset(hidden), frozenset(rows))


class _Past:
    """One table before some actions. Its old values stay in the journal, and are known by their lines there."""

    def __init__(self, columns: Sequence[str]) -> None:
        self.columns = columns
        self.inserted: set[int] = set()
        self.deleted: set[int] = set()
        self.lines: dict[str, dict[int, str]] = defaultdict(dict)  # as conditions, by column and row

    def note(self, action_id: int, line: int, row_id: int, op: int, key: int | str | None) -> None:
        """Take in the next line of the journal, with one of the columns that it overwrote."""
        if op == Op.INSERT:
            self.inserted.add(row_id)
        elif key is not None and row_id not in self.inserted:
            column = shorthand.name_of(self.columns, key)
            self.lines[column].setdefault(row_id, f"action_id = {action_id} AND line = {line} AND col = {key!r}")
            if op == Op.DELETE:
                self.deleted.add(row_id)

    def _old(self, column: str, row_id: int) -> str:
        return f"(SELECT {_old_value(column)} FROM main.overwritten WHERE {self.lines[column][row_id]})"

    def _cell(self, column: str) -> str:
        cases = " ".join(f"WHEN {row_id} THEN {self._old(column, row_id)}" for row_id in self.lines.get(column, ()))
        return f"CASE id {cases} ELSE {column} END AS {column}" if cases else column

    def query(self, table: str) -> str:
        """Select the table as it was. SQLite folds this into any query, which keeps the unchanged columns' indexes."""
        columns = self.columns
        kept = f"SELECT {', '.join(map(self._cell, columns))} FROM main.{table} WHERE id NOT IN ({_ids(self.inserted)})"
        gone = ", ".join(
            f"({', '.join(str(row_id) if name == 'id' else self._old(name, row_id) for name in columns)})"
            for row_id in self.deleted
        )
        return f"{kept} UNION ALL SELECT * FROM (VALUES {gone})" if gone else kept


def _old_value(column: str) -> str:
    return "unpacked(old)" if column == "sheet" else "old"


def _ids(ids: Collection[int]) -> str:
    return ", ".join(map(str, sorted(ids)))


def draw(db: Db, veil: Veil) -> None:
    """Shadow the tables of a reader with temporary views, which go when its transaction is rolled back."""
    pasts: dict[str, _Past] = {}
    hidden = _ids(veil.actions)
    sql = f"""SELECT tbl, action_id, line, row_id, op, col FROM journal LEFT JOIN overwritten USING (action_id, line)
              WHERE action_id IN ({hidden}) ORDER BY action_id, line"""
    for table, *line in db.run(sql).fetchall():
        if table not in pasts:
            pasts[table] = _Past(schema.columns_of(db, table))
        pasts[table].note(*line)
    views = {table: f"SELECT * FROM main.{table} WHERE {by} NOT IN ({hidden})" for table, by in _BY_ACTION.items()}
    for table, past in pasts.items():
        views[table] = past.query(table)
    db.run("PRAGMA query_only = OFF")
    try:
        for table, query in views.items():
            db.run(f"CREATE TEMP VIEW {table} AS {query}")
    finally:
        db.run("PRAGMA query_only = ON")
    db.forget()
