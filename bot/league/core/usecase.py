"""Decorators that turn a plain function of a session into one transaction, awaited with a visit."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.engine.errors import Refusal
from bot.league.core.context import Visit
from bot.league.core.session import Action, Session
from bot.store.leagues import LeagueRow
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
        return await _as_a_member(visit, lambda act: case(act, *args, **kwargs))

    return run


class _Unproven(Exception):
    """An action from a DM has reached a league, so it is rolled back until Discord has vouched for the user."""

    def __init__(self, league: LeagueRow) -> None:
        super().__init__(league.id)
        self.league = league


async def _as_a_member(visit: Visit, work: Callable[[Action], T], proven: frozenset[int] = frozenset()) -> T:
    """Commit an action. One that comes by DM is kept only if the user is still in the league's guild."""

    def checked(act: Action) -> T:
        result = work(act)
        if visit.belongs and (league := act.db.find(LeagueRow, act.entry.league_id)) and league.guild_id not in proven:
            raise _Unproven(league)
        return result

    try:
        return await commit(visit, lambda db: perform(db, visit, checked))
    except _Unproven as doubt:
        league = doubt.league
    if not (visit.belongs and await visit.belongs(league.guild_id)):
        raise Refusal(f"You are no longer in the server of {league.name}, so you cannot play in it.")
    return await _as_a_member(visit, work, proven | {league.guild_id})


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
    if visit.office.check_clock:
        await visit.office.check_clock()
    result = await visit.office.database.write(work)
    for listener in visit.office.listeners:
        listener()
    return result
