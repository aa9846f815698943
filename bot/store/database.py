"""The one SQLite file: its writer, its readers, and the lock that keeps other processes out."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from bot.engine.errors import Refusal
from bot.engine.names import fold
from bot.store import journal, packing, posts, schema
from bot.store.readers import Readers
from bot.store.rows import Db
from bot.store.writer import Writer

T = TypeVar("T")

log = logging.getLogger(__name__)

ALARM_SECONDS = 60
SLOW_SECONDS = 0.1  # of processor time, for which one job may keep every guild waiting
WAL_LIMIT = 64 * 2**20  # what the log shrinks back to, after a long backup has made it grow
_DAMAGED = "The bot's database is damaged, so nothing was saved. Tell whoever runs it."


class DiskFull(Refusal):
    """A write failed for want of space. It has been logged, and may simply be tried again."""


class Damaged(DiskFull):
    """SQLite has met a damaged page. Like a full disk it is the operator's to mend, but no write is tried again."""


def _packed_sheet(sheet: str | None) -> bytes | None:
    return None if sheet is None else packing.deflate(sheet.encode(), packing.SHEETS)


def _unpacked_sheet(packed: bytes | None) -> str | None:
    return None if packed is None else packing.inflate(packed).decode()


def connect(path: Path | str) -> sqlite3.Connection:
    """Open a connection, with the functions that the schema and the journal call."""
    connection = sqlite3.connect(path, isolation_level=None, cached_statements=512, check_same_thread=False)
    connection.create_function("folded", 1, fold, deterministic=True)
    connection.create_function("packed_sheet", 1, _packed_sheet, deterministic=True)
    connection.create_function("unpacked", 1, _unpacked_sheet, deterministic=True)
    return connection


def _transact(connection: sqlite3.Connection, work: Callable[[Db], T], *, writes: bool, keep: bool = False) -> T:
    # SQLite waits for the write lock only before a transaction's first read, and even a reader may hold it briefly.
    connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    try:
        result = work(Db(connection))
        if keep:
            connection.commit()
        return result
    finally:
        connection.rollback()


def name_of(job: object) -> str:
    """Name a function for the log, as `undo.preview`."""
    module, name = getattr(job, "__module__", ""), getattr(job, "__qualname__", "unnamed")
    return f"{module.rpartition('.')[2]}.{name.partition('.<locals>')[0]}"


class Database:
    """Open it with `async with`, or with `open` and `close`. `damage` tells the operator of any that it has met."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = Writer(lambda: connect(path))
        self._opened, self._quiet_until = AsyncExitStack(), 0.0
        self.damage = ""
        self.on_damage: Callable[[], object] = lambda: None

    async def open(self) -> None:
        """Take the lock, migrate and connect."""
        async with AsyncExitStack() as stack:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{self.path.resolve()}.lock", timeout=0))
                await stack.enter_async_context(self._writer)
                await self._writer.call(self._prepare)
            except Timeout:
                raise Refusal(f"Another Undercard is already running on {self.path}. Stop it first.") from None
            except (OSError, sqlite3.DatabaseError) as error:
                if getattr(error, "sqlite_errorname", "") == "SQLITE_CORRUPT":
                    raise Refusal(self._diagnosis(error)) from error
                raise Refusal(f"Cannot open the database {self.path}: {error}. Check UNDERCARD_DATABASE.") from error
            self._readers = stack.enter_context(closing(Readers(lambda: connect(self.path))))
            self._opened = stack.pop_all()

    def _diagnosis(self, error: Exception) -> str:
        return (
            f"The database {self.path} is damaged ({error}), so the bot has stopped. "
            "Run `undercard check`, then restore the newest of your backups that passes it."
        )

    def _refuse_if_damaged(self, error: sqlite3.DatabaseError) -> None:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            if not self.damage:
                self.damage = self._diagnosis(error)
                self.on_damage()
            raise Damaged(_DAMAGED) from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        schema.version(connection)
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        schema.migrate(connection, self.path)
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY")
        connection.execute(f"PRAGMA journal_size_limit = {WAL_LIMIT}")
        journal.install(Db(connection))
        posts.install(Db(connection))

    async def close(self) -> None:
        """Finish what is queued, disconnect and release the lock."""
        await self._opened.aclose()

    async def __aenter__(self) -> "Database":
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def lull(self) -> None:
        """Let a rush of replies go first, but not for long."""
        await self._readers.lull()

    async def read(self, work: Callable[[Db], T], *, urgent: bool = True, brief: bool = False) -> T:
        """Run `work` on one snapshot, without waiting for the writer. It is `urgent` if a reply depends on it.

        Work that is `brief` is tried on the event loop first, so it must not block, and may be run twice.
        """
        try:
            return await self._readers.call(partial(_transact, work=work, writes=False), urgent=urgent, brief=brief)
        except sqlite3.DatabaseError as error:
            self._refuse_if_damaged(error)
            raise

    async def write(self, work: Callable[[Db], T], *, durable: bool = True, keep: bool = True, name: str = "") -> T:
        """Run `work` as one transaction.

        One that is not `durable` survives a crash of the process but skips the wait for the disk. Without `keep`
        it is a rehearsal, and is rolled back. A slow one is logged by its `name`, or else by its function's.
        """
        worked = threading.Event()  # from then on the job only waits for the disk

        def watched(db: Db) -> T:
            try:
                return work(db)
            finally:
                worked.set()

        def job(connection: sqlite3.Connection) -> T:
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            began = time.thread_time()
            try:
                return _transact(connection, watched, writes=True, keep=keep)
            finally:
                if (spent := time.thread_time() - began) > SLOW_SECONDS:
                    log.warning(
                        "A slow job, %s, held up other writes for %.0f ms.", name or name_of(work), spent * 1000
                    )

        if self.damage:
            raise Damaged(_DAMAGED)
        try:
            return await self._writer.call(job, worked)
        except sqlite3.DatabaseError as error:
            self._refuse_if_damaged(error)
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + ALARM_SECONDS
                log.critical("Cannot write to %s: %s. Free some disk space.", self.path, error)
            raise DiskFull("The bot's disk is full or failing, so nothing was saved. Tell whoever runs it.") from error
