"""The shape of the database: migrations, backups, and what tables there are."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.engine.errors import Refusal
from bot.store.rows import Db

BOOKKEEPING = frozenset(
    {"meta", "actions", "journal", "ledger", "outbox", "placements", "users", "absences", "inbox", "drafts"}
    | {"portraits", "worlds", "departures", "digests", "posts", "subjects", "picks", "laurels"}
    | {"worn_roles", "role_rounds", "namesakes", "overwritten"}
)
"""Tables that undo leaves alone. Every other table is game state, and is journalled."""


def migrations() -> dict[int, str]:
    """Return the script for each format version, in order."""
    files = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return {int(file.name[:3]): file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")}


def version(connection: sqlite3.Connection) -> int:
    """Return a database's format version, refusing one that a newer release wrote."""
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if found > max(migrations()):
        raise Refusal(f"This database is from a newer Undercard (format {found}). Upgrade, or restore a backup.")
    return found


def copy(connection: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy as one file, even while another process writes."""
    with closing(sqlite3.connect(target)) as other:
        connection.backup(other)
        other.execute("PRAGMA journal_mode = DELETE")


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Bring a database up to date, one atomic step at a time, after saving a copy beside it."""
    current = version(connection)
    pending = {number: script for number, script in migrations().items() if number > current}
    if current and pending:
        copy(connection, path.with_name(f"{path.name}.format-{current}.backup"))
    for number, script in pending.items():
        # The journal describes the old columns, so undo stops here.
        connection.executescript(f"BEGIN; {script}\nDELETE FROM journal; PRAGMA user_version = {number}; COMMIT;")


def tables(db: Db) -> dict[str, list[str]]:
    """Return each table's columns, in the order in which the tables were made."""
    names = db.column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY rowid")
    return {name: columns_of(db, name) for name in names}


def columns_of(db: Db, table: str) -> list[str]:
    """Return one table's columns, in order."""
    return db.column("SELECT name FROM pragma_table_info(?)", table)


def recall(db: Db, key: str) -> int | str | None:
    """Read a fact about the installation, such as its last heartbeat."""
    found: int | str | None = db.value("SELECT value FROM meta WHERE key = ?", key)
    return found


def remember(db: Db, key: str, value: int | str) -> None:
    """Write a fact about the installation."""
    db.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
