"""Empty databases, without paying in each test for the migrations or the writer's two hundred triggers."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.store import schema
from bot.store.database import Database, connect
from bot.store.rows import Db
from bot.store.writer import Writer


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


class _Borrower(Writer):
    async def close(self):
        await self.call(lambda _: setattr(self, "_connection", None))
        await self.stop()


class Wiped(Database):
    """The file and the writer's connection that the last test had, with every row deleted."""

    def __init__(self, path, connection):
        super().__init__(path)
        self._writer = _Borrower(lambda: connection)

    async def write(self, work, **options):
        """Never wait for the disk, which only a power cut could show."""
        return await super().write(work, **options | {"durable": False})

    def _prepare(self, connection):
        if not Db(connection).value("SELECT count(*) FROM sqlite_temp_master"):
            super()._prepare(connection)
        with closing(connect(self.path)) as plain:  # with no journal, and no foreign keys
            tables = Db(plain).column("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name != 'leagues'")
            wipe = "".join(f"DELETE FROM {name};" for name in tables)
            plain.executescript(f"PRAGMA synchronous = OFF; BEGIN; {wipe} COMMIT")
