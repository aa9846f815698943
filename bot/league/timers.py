"""Everything that waits for a time: how it is declared, fired, and moved after a stoppage."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypeVar

from bot.league.office import Office, Visit
from bot.league.pump import Pump
from bot.league.session import Action, Session
from bot.league.usecase import chore, commit, perform
from bot.store import journal, outbox, people, schema, timers
from bot.store.database import DiskFull
from bot.store.rows import Db, Row

R = TypeVar("R", bound=Row)

log = logging.getLogger(__name__)

BATCH = 50
REST = 2  # in a backlog, times as long as an action took, which leaves most of the processor to the players
RETRY = timedelta(minutes=1)
BRIEF_STOP = timedelta(minutes=2)
UNDO_REACH = timedelta(days=30)
KEEP_NOTES = timedelta(days=120)


@dataclass(frozen=True, slots=True)
class Timer:
    """`due` lists up to a number of ids whose time has come, and `fire` deals with one, checking again as it does."""

    name: str
    due: Callable[[Db, datetime, int], list[int]]
    fire: Callable[[Visit, int], Awaitable[None]]


TIMERS: dict[str, Timer] = {}
DEADLINES: dict[type[Row], tuple[str, ...]] = {}
"""The instants that move by the length of a pause or of downtime, by the row that holds them."""
REDATERS: list[Callable[[Action], None]] = []
"""What sets the timers that follow the league's date again, after that date or its zone has been changed."""


def when_due(
    shape: type[R], *, deadlines: tuple[str, ...] = ()
) -> Callable[[Callable[[Action, R], None]], Callable[[Action, R], None]]:
    """Declare the action to take when a row's `due_at` comes. It must move or clear `due_at`."""

    def declare(handle: Callable[[Action, R], None]) -> Callable[[Action, R], None]:
        async def fire(visit: Visit, row_id: int) -> None:
            def work(db: Db) -> None:
                # Checking inside the transaction that clears `due_at` is what makes a timer fire only once.
                if timers.is_due(db, shape, row_id, visit.office.now()):
                    perform(db, visit, lambda act: handle(act, act.record(shape, row_id)))

            await commit(visit, work)

        TIMERS[shape.table] = Timer(shape.table, lambda db, now, limit: timers.due(db, shape, now, limit), fire)
        if deadlines:
            DEADLINES[shape] = deadlines
        return handle

    return declare


def postpone(db: Db, gap: timedelta, league_id: int | None = None) -> None:
    """Move every deadline, in one league or in all that are running."""
    for shape, columns in DEADLINES.items():
        timers.postpone(db, shape, columns, gap, league_id)


@chore
def wake_up(s: Session) -> timedelta:
    """Make up for the time since the last heartbeat, so that nobody loses by it. Return that time."""
    last = schema.recall(s.db, "heartbeat")
    gap = timedelta(seconds=s.now.timestamp() - int(last) if last else 0)
    if gap > BRIEF_STOP:
        postpone(s.db, gap)
    outbox.retry(s.db, s.now, None)
    schema.remember(s.db, "heartbeat", int(s.now.timestamp()))
    return gap


@chore
def heartbeat(s: Session) -> None:
    """Note that the bot is up, and sweep away a little of what has expired."""
    schema.remember(s.db, "heartbeat", int(s.now.timestamp()))
    journal.prune(s.db, s.now - UNDO_REACH, limit=5000)
    people.prune(s.db, s.now - KEEP_NOTES)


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
        while names := await self._names_due():
            for name in names:
                for row_id in await self._ids_due(name):
                    await self._fire(name, row_id, self._office)

    async def close(self) -> None:
        """Stop."""
        await self._watch.close()
        await self._kinds.close()

    def _due(self, db: Db, name: str) -> list[int]:
        now = self._office.now()
        ids = TIMERS[name].due(db, now, BATCH + len(self._failed))
        return [row_id for row_id in ids if self._failed.get((name, row_id), now) <= now]

    async def _names_due(self) -> list[str]:
        return await self._office.database.read(lambda db: [name for name in TIMERS if self._due(db, name)])

    async def _nudge_due(self, _: None) -> None:
        for name in await self._names_due():
            self._kinds.nudge(name)

    async def _ids_due(self, name: str) -> list[int]:
        return await self._office.database.read(lambda db: self._due(db, name))

    async def _fire_all(self, name: str) -> None:
        ids = await self._ids_due(name)
        if len(ids) >= BATCH:
            unheard = replace(self._office, listeners=[])  # they hear of the whole batch, with its last action
            while len(ids) > 1:
                async with self._backlog:
                    began = time.perf_counter()
                    await self._fire(name, ids.pop(0), unheard)
                    await asyncio.sleep(min((time.perf_counter() - began) * REST, 1))
        for row_id in ids:
            await self._fire(name, row_id, self._office)

    async def _fire(self, name: str, row_id: int, office: Office) -> None:
        try:
            await TIMERS[name].fire(Visit(office), row_id)
            self._failed.pop((name, row_id), None)
        except DiskFull:
            raise
        except Exception:
            log.exception("The timer of %s %d failed, and will be tried again in a minute", name, row_id)
            self._failed[name, row_id] = office.now() + RETRY
