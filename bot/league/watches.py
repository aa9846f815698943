"""Timers that wait for a state of affairs rather than for a time, and so need no shared row to be written."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from bot.league.office import Visit
from bot.league.session import Action
from bot.league.timers import TIMERS, Timer
from bot.league.usecase import commit, perform
from bot.store.rows import Db, Row

R = TypeVar("R", bound=Row)


def when_listed(
    name: str, shape: type[R], listing: Callable[[Db, datetime], list[int]]
) -> Callable[[Callable[[Action, R], None]], Callable[[Action, R], None]]:
    """Declare the action to take on each row that a query lists, again and again until it no longer does."""

    def declare(handle: Callable[[Action, R], None]) -> Callable[[Action, R], None]:
        async def fire(visit: Visit, row_id: int) -> None:
            def work(db: Db) -> None:
                if row_id in listing(db, visit.office.now()):
                    perform(db, visit, lambda act: handle(act, act.record(shape, row_id)))

            await commit(visit, work)

        TIMERS[name] = Timer(name, lambda db, now, limit: listing(db, now)[:limit], fire)
        return handle

    return declare
