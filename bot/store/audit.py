"""Checks and backups that an operator can run while the bot is up."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.engine.errors import Refusal
from bot.store import schema
from bot.store.rows import Db


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise Refusal(f"There is no database at {path}. Set UNDERCARD_DATABASE, or start the bot once to create it.")
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            if not schema.version(connection):
                raise Refusal(f"{path} is not an Undercard database.")
            yield connection
    except sqlite3.DatabaseError as error:
        raise Refusal(f"SQLite stopped on {path}: {error}.") from error


def backup(path: Path, target: Path) -> None:
    """Copy the database to a new file. A copy that fails leaves nothing behind."""
    if target.exists():
        raise Refusal(f"{target} already exists. Choose a new name, so that no backup is overwritten.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}. Create it first.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        with _reading(path) as connection:
            try:
                schema.copy(connection, partial)
            except sqlite3.OperationalError as error:
                raise Refusal(f"Cannot write {target}: {error}. Check its folder's permissions and space.") from error
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{partial}-journal").unlink(missing_ok=True)


def check(path: Path) -> list[str]:
    """Return everything that is wrong with a database file."""
    with _reading(path) as connection:
        connection.execute("BEGIN")
        return faults(Db(connection))


def faults(db: Db) -> list[str]:
    """Return damaged pages, broken references, and balances that differ from the ledger."""
    found = [line for line in db.column("PRAGMA integrity_check") if line != "ok"]
    broken = db.run("PRAGMA foreign_key_check")
    found += [f"{table} {row} refers to a missing row of {parent}" for table, row, parent, _ in broken]
    for table in (table for table, columns in schema.tables(db).items() if "balance" in columns):
        unequal = db.run(
            f"""SELECT id, sum(balance), sum(amount) FROM (
                    SELECT id, balance, 0 AS amount FROM {table}
                    UNION ALL SELECT holder_id, 0, amount FROM ledger WHERE holder = ?)
                GROUP BY id HAVING sum(balance) != sum(amount)""",
            table,
        )
        found += [f"{table} {row} has a balance of {has}, but its ledger adds up to {due}" for row, has, due in unequal]
    return found
