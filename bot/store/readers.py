"""Reads, which wait for neither the writer nor each other."""

import asyncio
import math
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

READERS = 4
GLANCE = 0.02  # seconds that the event loop gives to one job on the database, before it goes on without it
QUIET_TURN, LONGEST_WAIT = 0.0005, 0.05  # seconds
_STEPS = 1000  # of SQLite's machine, between two looks at the clock


def _read_only(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.executescript("PRAGMA temp_store = MEMORY; PRAGMA query_only = ON")
    return connection


class _Reader:
    """A connection with a thread of its own."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection, self.thread = connection, ThreadPoolExecutor(1, "reader")


class Readers:
    """Most reads cost less than handing them to a thread would, so the event loop has a connection of its own.

    A read that outlasts a glance there, for its size or for a slow disk, is stopped and begun again on a thread.
    """

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        self._all = [_Reader(_read_only(connect())) for _ in range(READERS)]
        self._idle: asyncio.LifoQueue[_Reader] = asyncio.LifoQueue()  # the last one used has the warmest cache
        self._patient = asyncio.Lock()
        for reader in self._all:
            self._idle.put_nowait(reader)
        self._connect, self._until = connect, math.inf
        self._at_hand = self._stoppable()
        self._last_served: object = None

    def _stoppable(self) -> sqlite3.Connection:
        connection = _read_only(self._connect())
        connection.set_progress_handler(self._out_of_time, _STEPS)
        return connection

    async def call(self, job: Callable[[sqlite3.Connection], T], *, urgent: bool, brief: bool = False) -> T:
        """Run a job. One that is not `urgent` lets a rush go first. A `brief` one must not block, and may run twice."""
        if not urgent:
            await self.lull()
        elif asyncio.current_task() is self._last_served:
            await asyncio.sleep(0)  # or a task that reads again and again would keep the loop to itself
        if brief:
            self._last_served, self._until = asyncio.current_task(), time.perf_counter() + GLANCE
            try:
                return job(self._at_hand)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                    raise
            # Python 3.11 takes a query that was stopped between rows to be in use for ever, and compiles it each time.
            spent, self._at_hand = self._at_hand, self._stoppable()
            spent.close()
        reader = await self._idle.get()
        try:
            return await asyncio.wrap_future(reader.thread.submit(job, reader.connection))
        finally:
            self._idle.put_nowait(reader)

    def _out_of_time(self) -> bool:
        if late := time.perf_counter() > self._until:
            self._until = math.inf  # so that the job can be rolled back
        return late

    async def lull(self) -> None:
        """Wait, in single file, for a turn of the event loop in which it had little to do, but not for long."""
        async with self._patient:
            until = time.perf_counter() + LONGEST_WAIT
            while (began := time.perf_counter()) < until:
                await asyncio.sleep(0)
                if time.perf_counter() - began < QUIET_TURN:
                    return

    def close(self) -> None:
        """Finish what is in hand, and disconnect."""
        self._at_hand.close()
        for reader in self._all:
            reader.thread.shutdown()
            reader.connection.close()
