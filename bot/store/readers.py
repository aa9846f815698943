"""Reads, which wait for neither the writer nor each other."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

READERS = 4
GLANCE = 0.02  # seconds for which the event loop stands still for a read
QUIET_TURN, LONGEST_WAIT = 0.0005, 0.05  # seconds


class _Reader:
    """A connection with a thread of its own."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection, self.thread = connection, ThreadPoolExecutor(1, "reader")


class Readers:
    """Most reads cost less than sharing the GIL with the event loop would, so the loop waits for each.

    It goes on without one that outlasts a glance, whether for its size or for a slow disk.
    """

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        self._all = [_Reader(connect()) for _ in range(READERS)]
        self._idle: asyncio.LifoQueue[_Reader] = asyncio.LifoQueue()  # the last one used has the warmest cache
        self._patient = asyncio.Lock()
        for reader in self._all:
            reader.connection.executescript("PRAGMA temp_store = MEMORY; PRAGMA query_only = ON")
            self._idle.put_nowait(reader)

    async def call(self, job: Callable[[sqlite3.Connection], T], *, urgent: bool) -> T:
        """Run a job. One that is not `urgent` lets a rush go first."""
        await (asyncio.sleep(0) if urgent else self._lull())
        reader = await self._idle.get()
        try:
            running = reader.thread.submit(job, reader.connection)
            with suppress(TimeoutError):
                return running.result(GLANCE)
            return await asyncio.wrap_future(running)
        finally:
            self._idle.put_nowait(reader)

    async def _lull(self) -> None:
        """Wait, in single file, for a turn of the event loop in which it had little to do, but not for long."""
        async with self._patient:
            until = time.perf_counter() + LONGEST_WAIT
            while (began := time.perf_counter()) < until:
                await asyncio.sleep(0)
                if time.perf_counter() - began < QUIET_TURN:
                    return

    def close(self) -> None:
        """Finish what is in hand, and disconnect."""
        for reader in self._all:
            reader.thread.shutdown()
            reader.connection.close()
