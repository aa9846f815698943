"""Reading tables as they were before some actions, by heading each query with a `WITH` that takes their names.

Temporary views would do the same, but they change the schema, for which SQLite reads all of it again and compiles
every statement afresh. A shadow's text holds no ids, which are bound, so it too is compiled only once.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bot.store import shorthand
from bot.store.rows import Db
from bot.store.shorthand import Op

_BY_ACTION = {"actions": "id", "ledger": "action_id", "inbox": "action_id"}
"""The bookkeeping that users can read, by the column that says which action wrote a row."""

# Since 3.35, SQLite copies out a common table that is used twice, unless it is told not to.
_AS = "AS NOT MATERIALIZED" if sqlite3.sqlite_version_info >= (3, 35) else "AS"
_OPENING = re.compile(r"\s*(?:(WITH(?:\s+RECURSIVE)?)\b|(?=SELECT\b))", re.IGNORECASE)
_WORD = re.compile(r"\w+|(?<!\()\*")
_PLACEHOLDER = re.compile(r"'[^']*'|\?(\d*)")

_Bind: TypeAlias = Callable[[object], str]
"""Takes a value, and returns the placeholder that will hold it as JSON."""


class _Query(NamedTuple):
    """A query with a gap for more common tables, and with every placeholder numbered, so that more can precede it."""

    head: str
    tail: str
    words: frozenset[str]  # with a star, if it selects one


@lru_cache(maxsize=256)
def _parse(sql: str) -> _Query | None:
    if not (opening := _OPENING.match(sql)):
        return None
    highest = 0

    def numbered(found: re.Match[str]) -> str:
        nonlocal highest
        if found[1] is None:
            return found[0]
        number = int(found[1] or highest + 1)
        highest = max(highest, number)
        return f"?{number}"

    rest = _PLACEHOLDER.sub(numbered, sql[opening.end() :])
    return _Query(opening[1] or "WITH", f",{rest}" if opening[1] else rest, frozenset(_WORD.findall(sql.lower())))


def _absent(column: str, ids: Collection[int], bind: _Bind) -> str:
    return f" WHERE {column} NOT IN (SELECT value FROM json_each({bind(list(ids))}))" if ids else ""


def _old(column: str, key: int | str, lines: str, row_id: str) -> str:
    """Select what a column lost. `lines` is the placeholder that gives each row's line of the journal."""
    action_id, line = (f"""json_extract({lines}, '$."' || {row_id} || '"[{part}]')""" for part in (0, 1))
    value = "unpacked(old)" if column == "sheet" else "old"
    return f"(SELECT {value} FROM main.overwritten WHERE action_id = {action_id} AND line = {line} AND col = {key!r})"


class _Past:
    """One table before some actions. Its old values stay in the journal, and are known by their lines there."""

    def __init__(self, columns: Sequence[str]) -> None:
        self.columns = columns
        self.inserted: set[int] = set()
        self.deleted: set[int] = set()
        self.lines: dict[int | str, dict[int, tuple[int, int]]] = defaultdict(dict)  # by column and row

    def note(self, action_id: int, line: int, row_id: int, op: int, key: int | str | None) -> None:
        """Take in the next line of the journal, with one of the columns that it overwrote."""
        if op == Op.INSERT:
            self.inserted.add(row_id)
        elif key is not None and row_id not in self.inserted:
            self.lines[key].setdefault(row_id, (action_id, line))
            if op == Op.DELETE:
                self.deleted.add(row_id)

    def select(self, table: str, words: Collection[str], bind: _Bind) -> str:
        """Select the columns that a query names as they were, or return nothing if the table itself will do.

        SQLite folds this into the query, which keeps the unchanged columns' indexes.
        """
        columns = self.columns
        wanted = columns if "*" in words else [name for name in columns if name == "id" or name in words]
        keys = {shorthand.name_of(columns, key): key for key in self.lines}
        lines = {name: bind(self.lines[keys[name]]) for name in wanted if name in keys}
        if not (lines or self.inserted or self.deleted):
            return ""
        cells = (
            f"""CASE WHEN instr({lines[name]}, '"' || id || '"') THEN {_old(name, keys[name], lines[name], "id")}
                ELSE {name} END AS {name}"""
            if name in lines
            else name
            for name in wanted
        )
        kept = f"SELECT {', '.join(cells)} FROM main.{table}{_absent('id', self.inserted, bind)}"
        if not self.deleted:
            return kept
        cells = ("value" if name == "id" else _old(name, keys[name], lines[name], "value") for name in wanted)
        return f"{kept} UNION ALL SELECT {', '.join(cells)} FROM json_each({bind(list(self.deleted))})"


class _Shadowed:
    """Stands in for a reader's connection."""

    def __init__(self, connection: sqlite3.Connection, actions: Collection[int]) -> None:
        self._connection, self._actions = connection, actions
        self._as_json = json.dumps(list(actions))
        sql = "SELECT DISTINCT tbl FROM journal WHERE action_id IN (SELECT value FROM json_each(?))"
        self._tables = {*_BY_ACTION, *(table for (table,) in connection.execute(sql, [self._as_json]))}
        self._pasts: dict[str, _Past] = {}  # each is read when a query first names its table

    def _past(self, table: str) -> _Past:
        described = self._connection.execute(f"SELECT * FROM main.{table} LIMIT 0").description
        past = _Past([column[0] for column in described])
        sql = """SELECT action_id, line, row_id, op, col FROM journal LEFT JOIN overwritten USING (action_id, line)
                 WHERE action_id IN (SELECT value FROM json_each(?)) AND tbl = ? ORDER BY action_id, line"""
        for line in self._connection.execute(sql, [self._as_json, table]).fetchall():
            past.note(*line)
        return past

    def _select(self, table: str, words: Collection[str], bind: _Bind) -> str:
        if table in _BY_ACTION:
            return f"SELECT * FROM main.{table}{_absent(_BY_ACTION[table], self._actions, bind)}"
        if table not in self._pasts:
            self._pasts[table] = self._past(table)
        return self._pasts[table].select(table, words, bind)

    def execute(self, sql: str, params: Sequence[object] = ()) -> sqlite3.Cursor:
        """Run a statement, with a shadow for each changed table that it names."""
        if not (query := _parse(sql)):
            return self._connection.execute(sql, params)
        values = list(params)

        def bind(value: object) -> str:
            values.append(json.dumps(value))
            return f"?{len(values)}"

        shadows = [
            f"{table} {_AS} ({select})"
            for table in sorted(query.words & self._tables)
            if (select := self._select(table, query.words, bind))
        ]
        return self._connection.execute(f"{query.head} {', '.join(shadows)} {query.tail}" if shadows else sql, values)


def cast(db: Db, actions: Collection[int]) -> None:
    """Make the rest of a read-only transaction see the tables without some actions."""
    db.look_through(lambda connection: _Shadowed(connection, actions))
