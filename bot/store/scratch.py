"""A throwaway copy of one league, on which long work can write without holding up anyone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import journal, schema
from bot.store.database import connect
from bot.store.rows import Db

_WHOSE = {
    "leagues": "id = ?1",
    "meta": "?1",
    "journal": "action_id IN (SELECT id FROM main.actions WHERE league_id = ?1)",
    "overwritten": "action_id IN (SELECT id FROM main.actions WHERE league_id = ?1)",
}
"""Any other table is copied by its `league_id`. One with none is about users, and is left empty."""


def _fill(db: Db, league_id: int) -> None:
    definitions = "SELECT sql FROM source.sqlite_master WHERE type = ? AND name NOT LIKE 'sqlite_%' ORDER BY rowid"
    for sql in db.column(definitions, "table"):
        db.run(sql)
    for table, columns in schema.tables(db).items():
        if whose := "league_id = ?1" if "league_id" in columns else _WHOSE.get(table):
            db.run(f"INSERT INTO main.{table} SELECT * FROM source.{table} WHERE {whose}", league_id)
    for sql in [*db.column(definitions, "index"), *db.column(definitions, "trigger")]:
        db.run(sql)
    db.run("DELETE FROM main.sqlite_sequence")
    db.run("INSERT INTO main.sqlite_sequence SELECT * FROM source.sqlite_sequence")
    db.run(f"PRAGMA main.user_version = {db.value('PRAGMA source.user_version')}")


@contextmanager
def copy_of(path: Path, league_id: int) -> Iterator[Db]:
    """Open a transaction on one snapshot of a league. SQLite keeps what outgrows its cache in a temporary file."""
    with closing(connect("")) as connection:
        db = Db(connection)
        db.run("ATTACH ? AS source", str(path))
        db.run("BEGIN")
        _fill(db, league_id)
        db.run("COMMIT")
        db.run("DETACH source")
        db.run("PRAGMA foreign_keys = ON")
        journal.install(db)
        db.run("BEGIN")
        yield db
