"""Decorators that turn a plain function of a session into one transaction, awaited with a visit."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.league.core.context import Visit
from bot.league.core.session import Action, Session
from bot.store.rows import Db

P = ParamSpec("P")
T = TypeVar("T")

UseCase: TypeAlias = Callable[Concatenate[Visit, P], Coroutine[Any, Any, T]]


def lookup(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Read from one snapshot."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        database, urgent = visit.office.database, bool(visit.user_id)
        return await database.read(lambda db: case(Session(db, visit), *args, **kwargs), urgent=urgent)

    return run


def chore(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Write bookkeeping that is no part of any game, such as a draft or a delivery, off the record."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await visit.office.database.write(lambda db: case(Session(db, visit), *args, **kwargs), durable=False)

    return run


def action(case: Callable[Concatenate[Action, P], T]) -> UseCase[P, T]:
    """Change game state, on the record and undoably."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await commit(visit, lambda db: perform(db, visit, lambda act: case(act, *args, **kwargs)))

    return run


def rehearsal(case: Callable[Concatenate[Action, P], T]) -> UseCase[P, T]:
    """Really do it, to show what it would do, and then roll it back."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await visit.office.database.write(lambda db: case(Action(db, visit), *args, **kwargs), keep=False)

    return run


def perform(db: Db, visit: Visit, work: Callable[[Action], T]) -> T:
    """Run work as one action of an open transaction."""
    act = Action(db, visit)
    result = work(act)
    act.close()
    return result


async def commit(visit: Visit, work: Callable[[Db], T]) -> T:
    """Write durably, then wake whatever delivers posts and fires timers."""
    result = await visit.office.database.write(work)
    for listener in visit.office.listeners:
        listener()
    return result
