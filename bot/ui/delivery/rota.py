"""Work that is in no hurry: it is looked for less often than letters are, and done a few jobs at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Collection

from bot.league.core.background import Pump
from bot.league.core.context import Visit
from bot.league.core.usecase import UseCase

LEISURE = 3  # times the gap between looks at the outbox
IN_HAND = 4  # jobs that one look fetches, for each that may run at once


class Rota:
    """Runs `work` for each id that `due` returns, which is told the ids to leave out and how many are wanted."""

    def __init__(
        self,
        visit: Visit,
        due: UseCase[[Collection[int], int], list[int]],
        work: Callable[[int], Awaitable[None]],
        at_once: int,
    ) -> None:
        self._visit, self._due, self._work = visit, due, work
        self._most, self._hands = at_once * IN_HAND, asyncio.Semaphore(at_once)
        self._watch, self._jobs = Pump[None](self._look, visit.office.gap * LEISURE), Pump(self._do)

    def nudge(self) -> None:
        """Look for work, in the background."""
        self._watch.nudge(None)

    async def close(self) -> None:
        """Stop. What is due stays so until the next start."""
        await self._watch.close()
        await self._jobs.close()

    async def _look(self, _: None) -> None:
        if room := self._most - len(self._jobs.busy):
            for key in await self._due(self._visit, list(self._jobs.busy), room):
                self._jobs.nudge(key)

    async def _do(self, key: int) -> None:
        async with self._hands:
            await self._work(key)
        self.nudge()
