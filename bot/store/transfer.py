"""One league's rows, lifted out of a database and put into another under new ids.

Nothing here names a table of game state: what there is, and how it is linked, is read from the schema.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from types import NoneType
from typing import TypeAlias

from bot.engine.errors import Refusal
from bot.engine.names import fold
from bot.store import packing, schema
from bot.store.rows import Db, R, Row, slots

Cell: TypeAlias = int | float | str | bytes | None
Record: TypeAlias = dict[str, Cell]
Tables: TypeAlias = dict[str, list[Record]]

CARRIED = frozenset({"actions", "ledger", "portraits", "worlds", "picks", "laurels", "namesakes"})
"""The bookkeeping that goes with a league. The rest is about this installation, or about Discord's messages."""

LOOSE_LINKS: Mapping[str, tuple[str, int | None]] = {
    "league_id": ("leagues", None),
    "action_id": ("actions", 0),
    "last_action": ("actions", 0),
    "undone_by": ("actions", None),
    "portrait_id": ("portraits", None),
    "run_in_id": ("fighters", None),
    "fighter_id": ("fighters", None),
    "school_id": ("schools", None),
    "match_id": ("matches", None),
    "pairing_id": ("pairings", None),
    "tournament_id": ("tournaments", None),
    "season_id": ("seasons", 0),
    "rumble_id": ("rumbles", None),
    "dealt_id": ("fighters", None),
}
"""References that have no foreign key: by column, the table and what stands for a row that is not there."""

_BATCH = 200
_TYPES: Mapping[str, tuple[type, ...]] = {"INTEGER": (int,), "REAL": (int, float), "TEXT": (str,), "BLOB": (bytes,)}


class Misfit(ValueError):
    """Rows do not fit the schema."""


def carried(db: Db) -> list[str]:
    """List the tables that hold a league."""
    return [table for table in schema.tables(db) if table in CARRIED or table not in schema.BOOKKEEPING]


def foreign_keys(db: Db, table: str) -> dict[str, str]:
    """Return the table to which each of a table's references leads."""
    return dict(db.run('SELECT "from", "table" FROM pragma_foreign_key_list(?)', table).fetchall())


def records(db: Db, sql: str, *params: object) -> list[Record]:
    """Return the rows of a query, by column."""
    cursor = db.run(sql, *params)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, values, strict=True)) for values in cursor]


def lift(db: Db, league_id: int | None = None) -> Tables:
    """Return every row of one league or, with none, of a database that holds just one."""
    found = {}
    for table in carried(db):
        where = f"{'id' if table == 'leagues' else 'league_id'} = ?" if league_id else "? IS NULL"
        rows = records(db, f"SELECT * FROM {table} WHERE {where} ORDER BY id", league_id)
        found[table] = [packing.unpack(table, row) for row in rows]
    return found


def version(db: Db) -> int:
    """Return the format of a database's rows."""
    return int(db.value("PRAGMA user_version"))


def _insert(db: Db, table: str, record: Record) -> None:
    db.run(f"INSERT INTO {table} ({', '.join(record)}) VALUES ({slots(record)})", *record.values())


def _fitting(table: str, declared: Mapping[str, str], rows: Iterable[tuple[str, Record]]) -> Iterator[tuple[Cell, ...]]:
    """Yield each row's values in the table's order. Most rows have a pattern of types that has passed already."""
    in_order, passed = itemgetter(*declared), set()
    for _, row in rows:
        if row.keys() != declared.keys() or row["id"] is None:
            raise Misfit(f"a row of {table} has the wrong columns")
        if (kinds := tuple(map(type, values := in_order(row)))) not in passed:
            for (column, wanted), kind in zip(declared.items(), kinds, strict=True):
                if kind is not NoneType and kind not in _TYPES.get(wanted, (kind,)):
                    raise Misfit(f"{table}.{column} holds a value of the wrong type")
            passed.add(kinds)
        yield values


def _fill(db: Db, rows: Iterable[tuple[str, Record]]) -> None:
    types = {table: dict(db.run("SELECT name, type FROM pragma_table_info(?)", table)) for table in carried(db)}
    db.run("BEGIN")
    for table, run in groupby(rows, itemgetter(0)):
        if not (declared := types.get(table)):
            raise Misfit(f"it has an unknown table, {table[:40]}")
        sql = f"INSERT INTO {table} ({', '.join(declared)}) VALUES ({slots(declared)})"
        db.run_many(sql, _fitting(table, declared, run))
    db.run("COMMIT")


@contextmanager
def staged(tables: Tables | Iterable[tuple[str, Record]], written_as: int) -> Iterator[Db]:
    """Open rows in a scratch database of their own format, and take it through every later migration.

    So a migration needs no second version for exports, and the schema's constraints check each row. The rows can come
    one by one, each with its table's name, and SQLite keeps what outgrows its cache in a temporary file.
    """
    scripts = schema.migrations()
    rows = ((table, row) for table in tables for row in tables[table]) if isinstance(tables, dict) else tables
    with closing(sqlite3.connect("", isolation_level=None)) as connection:
        connection.create_function("folded", 1, fold, deterministic=True)
        try:
            connection.executescript("\n".join(text for number, text in scripts.items() if number <= written_as))
            _fill(Db(connection), rows)
            connection.executescript("\n".join(text for number, text in scripts.items() if number > written_as))
        except (sqlite3.DatabaseError, OverflowError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                raise Refusal("I have no room to open that file. Ask whoever runs me to free some disk.") from error
            raise Misfit(str(error)) from error
        yield Db(connection)


def one_by_one(db: Db, shape: type[Row]) -> Iterator[Row]:
    """Read a table as typed rows, keeping only a few in memory, along with whatever was read for them."""
    ids = db.column(f"SELECT id FROM {shape.table} ORDER BY id")
    for start in range(0, len(ids), _BATCH):
        db.forget()
        yield from db.all(shape, f"SELECT * FROM {shape.table} WHERE id >= ? ORDER BY id LIMIT ?", ids[start], _BATCH)


def columns_of(db: Db, table: str, *columns: str) -> list[Record]:
    """Return some columns of all of a table's rows."""
    return records(db, f"SELECT {', '.join(columns)} FROM {table} ORDER BY id")


def every(db: Db, shape: type[Row]) -> list[Row]:
    """Read a whole table as typed rows."""
    return db.all(shape, f"SELECT * FROM {shape.table} ORDER BY id")


def of_league(db: Db, shape: type[R], league_id: int) -> list[R]:
    """Read one league's rows of a table."""
    return db.all(shape, f"SELECT * FROM {shape.table} WHERE league_id = ? ORDER BY id", league_id)


def waiting(db: Db, table: str, league_id: int) -> list[int]:
    """Return one league's rows of a table that have a timer."""
    return db.column(f"SELECT id FROM {table} WHERE league_id = ? AND due_at IS NOT NULL ORDER BY id", league_id)


def fresh_ids(db: Db, tables: Tables) -> dict[str, dict[Cell, int]]:
    """Choose an id for each row that no row here has ever had. They keep their order."""
    used = "SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0)"
    return {
        table: {row["id"]: number for number, row in enumerate(rows, db.value(used, table) + 1)}
        for table, rows in tables.items()
    }


def put(db: Db, tables: Tables, ids: Mapping[str, Mapping[Cell, int]]) -> None:
    """Add rows of the current format under their new ids."""
    db.run("PRAGMA defer_foreign_keys = ON")
    for table, rows in tables.items():
        links = {**LOOSE_LINKS, **{column: (parent, None) for column, parent in foreign_keys(db, table).items()}}
        links["id"] = (table, None)
        for row in rows:
            if table == "ledger":
                links["holder_id"] = (str(row["holder"]), None)
            moved = {name: ids[parent].get(row[name], gone) for name, (parent, gone) in links.items() if name in row}
            _insert(db, table, packing.pack(table, row | moved))
