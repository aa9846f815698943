"""Firing timers as they fall due."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta

from bot.engine.errors import Refusal
from bot.league.core.background import Pump
from bot.league.core.context import Office, Stall, Visit
from bot.league.core.feature import WIRING
from bot.store.database import DiskFull
from bot.store.rows import Db

log = logging.getLogger(__name__)

BATCH = 50
BUSY = 0.5  # the share of a core above which a backlog gives way to the players
LONGEST_REST = 0.2  # seconds, so that it still moves in a rush
RETRY = timedelta(minutes=1)  # doubled with each failure
LONGEST_RETRY = timedelta(hours=6)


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
        now, stalls = self._office.now(), self._office.stalls.copy()
        # A wait beyond the longest is the work of a clock that was set back.
        resting = {key for key, stall in stalls.items() if now < stall.retry_at <= now + LONGEST_RETRY}
        ids = WIRING.timers[name].due(db, now, BATCH + len(resting))
        return [row_id for row_id in ids if (name, row_id) not in resting]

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
            office.stalls.pop((name, row_id), None)
        except DiskFull:
            raise
        except Exception as error:
            self._back_off(name, row_id, error)

    def _back_off(self, name: str, row_id: int, error: Exception) -> None:
        # Only a refusal's words are meant for people. Any other's could quote sealed orders.
        cause = (
            str(error) if isinstance(error, Refusal) else f"Something went wrong on my side ({type(error).__name__})."
        )
        now = self._office.now()
        stall = self._office.stalls.setdefault((name, row_id), Stall("", secrets.token_hex(4), now))
        wait = min(RETRY * 2 ** min(stall.attempts, 16), LONGEST_RETRY)
        words = "Reference %s: the timer of %s %d failed, and will be tried again in %s"
        log.error(words, stall.reference, name, row_id, wait, exc_info=error if cause != stall.cause else None)
        stall.cause, stall.retry_at, stall.attempts = cause, now + wait, stall.attempts + 1
