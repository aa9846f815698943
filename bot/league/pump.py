"""Background work that runs when nudged, rather than in a task that waits for ever."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)

log = logging.getLogger(__name__)


class Pump(Generic[K]):
    """Runs `work(key)` once at a time for each key. A nudge that comes meanwhile runs it once more."""

    def __init__(self, work: Callable[[K], Awaitable[None]]) -> None:
        self._work = work
        self._tasks: dict[K, asyncio.Task[None]] = {}
        self._nudged: set[K] = set()
        self._closed = False

    def nudge(self, key: K) -> None:
        """Have the work done soon."""
        self._nudged.add(key)
        if key not in self._tasks and not self._closed:
            self._tasks[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: K) -> None:
        try:
            while key in self._nudged:
                self._nudged.discard(key)
                await self._work(key)
        except Exception:
            log.exception("Background work failed, and will be tried again: %s", key)
        finally:
            del self._tasks[key]

    async def close(self) -> None:
        """Cancel what is running, and start nothing more."""
        self._closed = True
        running = list(self._tasks.values())
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
