"""The one connection that writes, on a thread of its own."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from typing import TypeVar

import aiosqlite

from bot.store.readers import GLANCE

T = TypeVar("T")


class Writer(aiosqlite.Connection):
    """Runs a whole transaction as one job on aiosqlite's thread.

    The thread's queue is the write lock: no two transactions interleave, none can await Discord, and a cancelled
    caller cannot leave one half done.
    """

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._given = self._done = 0

    async def call(self, job: Callable[[sqlite3.Connection], T], worked: threading.Event | None = None) -> T:
        """Run a job. If the writer is idle, the event loop stands still for a glance, or until `worked` is set.

        SQLite lets go of the GIL several times in a statement, and two busy threads would trade it each time.
        """
        connection, idle = self._conn, self._given == self._done

        def counted() -> T:
            try:
                return job(connection)
            finally:
                self._done += 1

        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._given += 1
        self._tx.put_nowait((result, counted))
        if idle and worked:
            worked.wait(GLANCE)
        return await result
