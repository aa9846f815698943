"""Firing timers as they fall due."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from bot.league.core.background import Pump
from bot.league.core.context import Office, Visit
from bot.league.core.feature import WIRING
from bot.store.database import DiskFull
from bot.store.rows import Db

log = logging.getLogger(__name__)

BATCH = 50
BUSY = 0.5  # the share of a core above which a backlog gives way to the players
LONGEST_REST = 0.2  # seconds, so that it still moves in a rush
RETRY = timedelta(minutes=1)


@asynccontextmanager
async def _giving_way() -> AsyncIterator[None]:
    """Rest after the block until the whole process, counted from its start, has been no more than `BUSY`."""
    began, used = time.monotonic(), time.process_time()
    yield
    while (passed := time.monotonic() - began) < LONGEST_REST:
        if (rest := (time.process_time() - used) / BUSY - passed) <= 0:
            return
        await asyncio.sleep(min(rest, LONGEST_REST - passed))


class Scheduler:
    """Fires each kind of timer one action at a time, so that a night's upkeep never holds up a fight or a click."""

    def __init__(self, office: Office) -> None:
        self._office = office
        self._failed: dict[tuple[str, int], datetime] = {}
        self._watch = Pump[None](self._nudge_due)
        self._kinds = Pump(self._fire_all)
        self._backlog = asyncio.Lock()  # all kinds that are behind share one slow lane

    def nudge(self) -> None:
        """Look for timers that are due, in the background."""
        self._watch.nudge(None)

    async def run_due(self) -> None:
        """Fire everything that is due, and what that makes due, and return when all is done."""
        while names := await self._names_due(WIRING.timers):
            for name in names:
                for row_id in await self._ids_due(name):
                    await self._fire(name, row_id, self._office)

    async def close(self) -> None:
        """Stop."""
        await self._watch.close()
        await self._kinds.close()

    def _due(self, db: Db, name: str) -> list[int]:
        now = self._office.now()
        ids = WIRING.timers[name].due(db, now, BATCH + len(self._failed))
        return [row_id for row_id in ids if self._failed.get((name, row_id), now) <= now]

    async def _names_due(self, names: Collection[str]) -> list[str]:
        return await self._office.database.read(lambda db: [name for name in names if self._due(db, name)])

    async def _nudge_due(self, _: None) -> None:
        busy = list(self._kinds.busy)  # these look again for themselves
        for name in [*busy, *await self._names_due([name for name in WIRING.timers if name not in busy])]:
            self._kinds.nudge(name)

    async def _ids_due(self, name: str) -> list[int]:
        return await self._office.database.read(lambda db: self._due(db, name))

    async def _fire_all(self, name: str) -> None:
        ids = await self._ids_due(name)
        if len(ids) >= BATCH:
            unheard = replace(self._office, listeners=[])  # they hear of the whole batch, with its last action
            while len(ids) > 1:
                async with self._backlog, _giving_way():
                    await self._fire(name, ids.pop(0), unheard)
        for row_id in ids:
            await self._fire(name, row_id, self._office)

    async def _fire(self, name: str, row_id: int, office: Office) -> None:
        try:
            await WIRING.timers[name].fire(Visit(office), row_id)
            self._failed.pop((name, row_id), None)
        except DiskFull:
            raise
        except Exception:
            log.exception("The timer of %s %d failed, and will be tried again in a minute", name, row_id)
            self._failed[name, row_id] = office.now() + RETRY
