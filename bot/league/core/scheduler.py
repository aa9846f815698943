"""Firing timers as they fall due."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import takewhile

from bot.engine.errors import Refusal
from bot.league.core.background import Pump
from bot.league.core.context import Office, Stall, Visit
from bot.league.core.feature import WIRING
from bot.league.core.usecase import commit
from bot.store.database import DiskFull
from bot.store.rows import Db

log = logging.getLogger(__name__)

BATCH = 50
SITTING = 0.015  # seconds of processor time, after which a backlog commits and lets others write
BUSY, LONGEST_REST = 0.6, 0.2  # unused, and kept for programs that import them
RETRY = timedelta(minutes=1)  # doubled with each failure
LONGEST_RETRY = timedelta(hours=6)


class Scheduler:
    """Fires each kind of timer in short transactions, so that a night's upkeep never holds up a fight or a click."""

    def __init__(self, office: Office) -> None:
        self._office = office
        self._watch = Pump[None](self._nudge_due, office.gap)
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
        return await self._office.database.read(lambda db: [name for name in names if self._due(db, name)], brief=True)

    async def _nudge_due(self, _: None) -> None:
        busy = list(self._kinds.busy)  # these look again for themselves
        for name in [*busy, *await self._names_due([name for name in WIRING.timers if name not in busy])]:
            self._kinds.nudge(name)

    async def _ids_due(self, name: str) -> list[int]:
        return await self._office.database.read(lambda db: self._due(db, name), brief=True)

    async def _fire_all(self, name: str) -> None:
        ids = await self._ids_due(name)
        if len(ids) >= BATCH:
            unheard = replace(self._office, listeners=[])  # the last action syncs the whole batch, and tells them
            while len(ids) > 1:
                async with self._backlog:
                    await self._office.database.lull()
                    del ids[: await self._fire_some(name, ids[:-1], unheard)]
        for row_id in ids:
            await self._fire(name, row_id, self._office)

    async def _fire_some(self, name: str, ids: list[int], office: Office) -> int:
        """Fire the first few in one transaction, each as an action of its own. Return how many were dealt with."""
        visit, tried = Visit(office), list[int]()

        def sitting(db: Db, fire: Callable[[Db, Visit, int], None]) -> None:
            until = time.thread_time() + SITTING
            for row_id in takewhile(lambda _: not tried or time.thread_time() < until, ids):
                tried.append(row_id)
                fire(db, visit, row_id)
                db.forget()

        if within := WIRING.timers[name].within:
            try:
                await commit(visit, partial(sitting, fire=within), f"the timer of {name}", durable=False)
            except DiskFull:
                raise
            except Exception as error:  # nothing was kept, so each is tried alone, and only the faulty one backs off
                log.warning("A batch of %s failed (%s), so each is tried alone", name, type(error).__name__)
            else:
                for row_id in tried:
                    office.stalls.pop((name, row_id), None)
                return len(tried)
        for row_id in (alone := tried or ids[:1]):
            await self._fire(name, row_id, office)
        return len(alone)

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
