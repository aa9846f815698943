"""Typed rows, and the transaction that reads and writes them."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date, datetime
from functools import cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel

from bot.store.packing import PACKED, pack, unpack

sqlite3.register_adapter(datetime, lambda moment: int(moment.timestamp()))
sqlite3.register_adapter(date, date.isoformat)

_BATCH = 50
_NAME = itemgetter(0)  # of a column, in a cursor's description


class Row(BaseModel):
    """One row of `table`, with a field for each column. Its id is 0 until it is added."""

    table: ClassVar[str]
    id: int = 0


R = TypeVar("R", bound=Row)


@cache
def _columns(shape: type[Row]) -> list[str]:
    return [name for name in shape.model_fields if name != "id"]


@cache
def _cheapest(shape: type[Row]) -> list[str]:
    return [name for name in _columns(shape) if name not in PACKED.get(shape.table, ())][-1:]


@cache
def _insert(shape: type[Row]) -> str:
    columns = _columns(shape)
    return f"INSERT INTO {shape.table} ({', '.join(columns)}, id) VALUES ({'?, ' * len(columns)}?)"


def slots(values: Collection[object]) -> str:
    """Return the placeholders for `IN (...)`, one for each of the values."""
    return ", ".join("?" * len(values))


class Db:
    """One open transaction.

    It hands out one object per row, however often the row is asked for, so that no save can overwrite another.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._rows: dict[tuple[str, int], Any] = {}
        self._stored: dict[tuple[str, int], dict[str, Any]] = {}  # each row's values as they are in the table

    def run(self, sql: str, *params: object) -> sqlite3.Cursor:
        """Execute a statement."""
        return self._connection.execute(sql, params)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Execute a statement once for each row of values."""
        self._connection.executemany(sql, rows)

    def insert_many(self, table: str, columns: Collection[str], rows: Iterable[Sequence[object]]) -> None:
        """Insert rows, many to a statement, since most of what one costs is in starting and ending it."""
        rest = iter(rows)
        while batch := list(islice(rest, _BATCH)):
            values = ", ".join([f"({slots(columns)})"] * len(batch))
            self.run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES {values}", *chain.from_iterable(batch))

    def rationed(self, statements: int) -> "Db":
        """Return the same transaction, which raises `RationSpent` after so many statements."""
        return _Rationed(self._connection, statements)

    def look_through(self, wrap: Callable[[sqlite3.Connection], Any]) -> None:
        """Run the rest of a read on a stand-in for the connection, which needs only `execute`."""
        self._connection = wrap(self._connection)
        self.forget()

    def expect(self, statements: int) -> None:
        """Say that work worth about so many statements is to come, so that a ration which cannot cover it ends now."""

    def rewrite(self, sql: str, *params: object) -> sqlite3.Cursor:
        """Execute a statement that changes rows behind their objects, which must then be read again."""
        self.forget()
        return self.run(sql, *params)

    def forget(self) -> None:
        """Let go of the rows that were handed out, which must then be read again."""
        self._rows.clear()
        self._stored.clear()

    def column(self, sql: str, *params: object) -> list[Any]:
        """Return the first column of a query."""
        return [row[0] for row in self.run(sql, *params)]

    def value(self, sql: str, *params: object) -> Any:
        """Return the first value of a query, or None."""
        rows = self.run(sql, *params).fetchall()
        return rows[0][0] if rows else None

    def all(self, shape: type[R], sql: str, *params: object) -> list[R]:
        """Return the rows of a query that selects every column of one table."""
        cursor = self.run(sql, *params)
        found, table = [], shape.table
        for values in cursor.fetchall():
            if (row := self._rows.get((table, values[0]))) is None:
                cells = unpack(table, dict(zip(map(_NAME, cursor.description), values, strict=True)))
                self._keep(row := shape.__pydantic_validator__.validate_python(cells))
            found.append(row)
        return found

    def _keep(self, row: Row) -> None:
        key = (row.table, row.id)
        self._rows[key], self._stored[key] = row, vars(row).copy()

    def as_stored(self, row: R) -> R:
        """Return a copy of a row without the changes that have yet to be saved."""
        return row.model_copy(update=self._stored.get((row.table, row.id)))

    def one(self, shape: type[R], sql: str, *params: object) -> R | None:
        """Return the first row of a query, or None."""
        rows = self.all(shape, sql, *params)
        return rows[0] if rows else None

    def find(self, shape: type[R], row_id: int | None) -> R | None:
        """Return a row by id, or None."""
        if row_id is None:
            return None
        known: R | None = self._rows.get((shape.table, row_id))
        return known or self.one(shape, f"SELECT * FROM {shape.table} WHERE id = ?", row_id)

    def get(self, shape: type[R], row_id: int | None) -> R:
        """Return a row that must exist."""
        if row := self.find(shape, row_id):
            return row
        raise LookupError(f"{shape.table} has no row {row_id}")

    def add(self, row: R) -> R:
        """Insert a row and give it its id."""
        columns, insert = _columns(type(row)), _insert(type(row))
        cells = pack(row.table, {name: getattr(row, name) for name in columns})
        row.id = self.run(insert, *cells.values(), row.id or None).lastrowid or 0
        self._keep(row)
        return row

    def save(self, *rows: Row) -> None:
        """Write rows back. Saving an unchanged row still ties the action to it, for undo.

        Only what has changed is set, since SQLite rewrites the index of every column that an update names.
        """
        for row in rows:
            values, columns = vars(row), _columns(type(row))
            if stored := self._stored.get((row.table, row.id)):
                columns = [name for name in columns if values[name] != stored[name]] or _cheapest(type(row))
                stored.update(values)
            update = f"UPDATE {row.table} SET {' = ?, '.join(columns)} = ? WHERE id = ?"
            self.run(update, *pack(row.table, {name: values[name] for name in columns}).values(), row.id)

    def save_columns(self, rows: Sequence[Row], *columns: str) -> None:
        """Write some plain columns of many rows of one table back, in one statement."""
        self.expect(len(rows))
        changes = [{name: getattr(row, name) for name in columns} for row in rows]
        for row, values in zip(rows, changes, strict=True):
            self._stored[row.table, row.id].update(values)
        if rows:
            update = f"UPDATE {rows[0].table} SET {' = ?, '.join(columns)} = ? WHERE id = ?"
            self.run_many(update, ((*values.values(), row.id) for row, values in zip(rows, changes, strict=True)))

    def remove(self, *rows: Row) -> None:
        """Delete rows."""
        for row in rows:
            self.run(f"DELETE FROM {row.table} WHERE id = ?", row.id)
            self._rows.pop((row.table, row.id), None)
            self._stored.pop((row.table, row.id), None)


class RationSpent(Exception):
    """A transaction has run more statements than it was allowed."""


class _Rationed(Db):
    def __init__(self, connection: sqlite3.Connection, statements: int) -> None:
        super().__init__(connection)
        self._left = statements

    def expect(self, statements: int) -> None:
        if statements > self._left:
            raise RationSpent

    def run(self, sql: str, *params: object) -> sqlite3.Cursor:
        if (left := self._left - 1) < 0:
            raise RationSpent
        self._left = left
        return super().run(sql, *params)
