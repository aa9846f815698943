"""An empty database, migrated once in each process rather than once in each test."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.store import schema
from bot.store.database import Database, connect


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        with closing(connect(path := Path(folder) / "blank.db")) as connection:
            schema.migrate(connection, path)
        return path.read_bytes()


def database_in(folder):
    """Return the folder's database, which is made if it is not there."""
    if not (path := folder / "league.db").exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_migrated())
    return Database(path)
