"""Adding an exported league's rows in three steps, of which the long one in the middle needs no database."""

from collections.abc import Mapping
from operator import itemgetter
from typing import TypeAlias

from bot.store import packing
from bot.store.rows import Db
from bot.store.transfer import LOOSE_LINKS, Cell, Tables, carried, foreign_keys

Links: TypeAlias = Mapping[str, Mapping[str, tuple[str, int | None]]]


def reserve_ids(db: Db, tables: Tables) -> dict[str, int]:
    """Set aside an id for each row, which no other will be given. Return the first of each table's."""
    firsts = {}
    for table, rows in tables.items():
        if (used := db.value("SELECT seq FROM sqlite_sequence WHERE name = ?", table)) is None:
            db.run("INSERT INTO sqlite_sequence VALUES (?, 0)", table)
        db.run("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?", len(rows), table)
        firsts[table] = (used or 0) + 1
    return firsts


def links_of(db: Db) -> Links:
    """Return, by table and column, the table that a reference leads to and what stands for a row that is not there."""
    keys = {table: {**foreign_keys(db, table), "id": table} for table in carried(db)}
    return {table: {**LOOSE_LINKS, **{name: (to, None) for name, to in own.items()}} for table, own in keys.items()}


def relink(tables: Tables, ids: Mapping[str, Mapping[Cell, int]], links: Links) -> None:
    """Make rows ready for `insert`, in place: under their new ids, and packed. It needs no database."""
    for table, rows in tables.items():
        own = [(name, ids[to], gone) for name, (to, gone) in links[table].items() if rows and name in rows[0]]
        for row in rows:
            for name, moved, gone in own:
                row[name] = moved.get(row[name], gone)
            if table == "ledger":
                row["holder_id"] = ids[str(row["holder"])].get(row["holder_id"])
            elif table == "steps":
                row |= {name: packing.primed(cell) for name, cell in row.items() if isinstance(cell, bytes)}
            packing.pack(table, row)


def insert(db: Db, tables: Tables) -> None:
    """Add rows that have been relinked."""
    db.run("PRAGMA defer_foreign_keys = ON")
    for table, rows in tables.items():
        if rows:
            db.insert_many(table, rows[0], map(itemgetter(*rows[0]), rows))
