"""Background work that runs when nudged, rather than in a task that waits for ever."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Hashable
from typing import Generic, TypeVar

from bot.store.database import DiskFull

K = TypeVar("K", bound=Hashable)

log = logging.getLogger(__name__)

BURST = 10


class Limiter:
    """Lets a `burst` through at once, and after that one every `gap` seconds, in the order that they came."""

    def __init__(self, gap: float, burst: int) -> None:
        self._gap, self._credit = gap, gap * (burst - 1)
        self._queue, self._booked_until = asyncio.Lock(), 0.0

    async def wait(self) -> None:
        """Return when it is the caller's turn."""
        if not self._gap:
            return  # without reading the clock, since the demo's nudges come from both sides of a simulated one
        async with self._queue:
            if (early := self._booked_until - self._credit - time.monotonic()) > 0:
                await asyncio.sleep(early)
            self._booked_until = max(self._booked_until, time.monotonic()) + self._gap


class Pump(Generic[K]):
    """Runs `work(key)` once at a time for each key. A nudge that comes meanwhile runs it once more.

    After a burst, runs begin at least `gap` seconds apart, so that many nudges share one.
    """

    def __init__(self, work: Callable[[K], Awaitable[None]], gap: float = 0) -> None:
        self._work, self._turns = work, Limiter(gap, BURST)
        self._tasks: dict[K, asyncio.Task[None]] = {}
        self._nudged: set[K] = set()
        self._closed = False

    @property
    def busy(self) -> Collection[K]:
        """The keys that are being worked on."""
        return self._tasks.keys()

    def nudge(self, key: K) -> None:
        """Have the work done soon."""
        self._nudged.add(key)
        if key not in self._tasks and not self._closed:
            self._tasks[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: K) -> None:
        try:
            while key in self._nudged and not self._closed:
                await self._turns.wait()
                self._nudged.discard(key)
                await self._work(key)
        except DiskFull:
            pass  # the operator has been told, and the next nudge tries again
        except Exception:
            log.exception("Background work failed, and will be tried again: %s", key)
        finally:
            del self._tasks[key]

    async def close(self, grace: float = 0) -> None:
        """Start nothing more, and cancel what is still running after `grace` seconds."""
        self._closed = True
        running = list(self._tasks.values())
        if running and grace:
            await asyncio.wait(running, timeout=grace)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
